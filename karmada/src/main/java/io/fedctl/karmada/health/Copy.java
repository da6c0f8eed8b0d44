package io.fedctl.karmada.health;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.BatchStatus;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.CopyStatus;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Reader;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One binding's object on one cluster, as the member last reported it. This is the one rule for "it runs". */
public record Copy(Binding binding, String cluster) {
    /** These are Unhealthy until Pods use them, and the Pods move later. */
    private static final Set<String> WAIT_FOR_PODS = Set.of("PodDisruptionBudget", "PersistentVolumeClaim");

    public CopyStatus status() {
        return binding.statusOn(cluster);
    }

    /** The replicas that it is meant to have. */
    public int size() {
        return binding.replicasOn(cluster);
    }

    /** Its ready replicas; empty if its kind does not count them, or it has not reported. */
    public OptionalInt counted() {
        CopyStatus status = status();
        JsonNode own = status.json().path("status");
        if (!own.isObject()) {
            return status.refusal().isPresent() ? OptionalInt.of(0) : OptionalInt.empty();
        }
        return own.has("numberReady")
                ? OptionalInt.of(own.path("numberReady").asInt())
                : status.readyReplicas(binding.id().kind());
    }

    /** Its ready replicas. One that counts none is all ready or not at all, and is worth at least one. */
    public int ready() {
        return counted().orElseGet(() -> shortfall(size()).isEmpty() ? Math.max(1, size()) : 0);
    }

    /** The ready replicas of a copy that is healthy and at rest. A rollout has more than it needs for a while. */
    public OptionalInt steady() {
        return status().isRollingOut() || !status().isHealthy() ? OptionalInt.empty() : counted();
    }

    /** Why it does not run with this many replicas; empty if it does. A larger copy need have no more of them ready. */
    public Optional<Cause> shortfall(int wanted) {
        CopyStatus status = status();
        if (!status.isReported()) {
            return Optional.of(new Cause.NoStatus(cluster));
        }
        if (!status.isApplied()) {
            return Optional.of(status.refusal()
                    .<Cause>map(message -> new Cause.Refused(cluster, message))
                    .orElse(new Cause.NotApplied(cluster)));
        }
        OptionalInt ready = counted();
        if (ready.orElse(wanted) < wanted) {
            return Optional.of(new Cause.TooFewReady(cluster, ready.getAsInt(), wanted));
        }
        boolean enough = ready.isPresent() && wanted > 0 && wanted < size();
        if (enough || WAIT_FOR_PODS.contains(binding.id().kind())) {
            return Optional.empty();
        }
        return status.isHealthy()
                ? ownObjection().filter(why -> !binding.isJob()).map(why -> new Cause.NotRunning(cluster, why))
                : Optional.of(new Cause.Unhealthy(cluster, status.health()));
    }

    /**
     * The same, where an override may have given it fewer replicas than its binding says.
     *
     * @param unverified whether a copy that is complete at a smaller size passes, where its Work cannot be read
     */
    public Optional<Cause> shortfall(int wanted, Reader reader, BooleanSupplier unverified) {
        Optional<Cause> reported = shortfall(wanted);
        int ready = steady().orElse(-1);
        if (reported.filter(Cause.TooFewReady.class::isInstance).isEmpty() || ready != status().replicas()) {
            return reported;
        }
        return reader.workOf(binding, cluster)
                .match(
                        work -> reported.filter(
                                why -> !work.overriddenReplicas().equals(OptionalInt.of(ready))),
                        () -> reported,
                        failure -> failure.isLasting()
                                ? reported.filter(why -> ready == 0
                                        || binding.dispatchSuspension().test(cluster)
                                        || !unverified.getAsBoolean())
                                : Optional.of(Cause.unread(cluster, failure)));
    }

    /** Why it does not run at its own size. Work that has ended need not. Without its Work, Karmada's word that it is complete must do. */
    public Optional<Cause> shortfall(Reader reader) {
        return shortfall(size(), reader, () -> true)
                .filter(why -> !(why instanceof Cause.NotRunning && binding.isFinished()));
    }

    /** Its {@code Ready} or {@code Available} condition, by which most custom kinds tell; empty if it has neither. */
    public Optional<Boolean> saysReady() {
        JsonNode conditions = status().json().at("/status/conditions");
        return Stream.of("Ready", "Available")
                .map(type -> Resource.conditionIn(conditions, type))
                .filter(not(String::isEmpty))
                .findFirst()
                .map("True"::equals);
    }

    /** Karmada calls much Healthy that does not run, and every kind that it has no interpreter for. */
    public Optional<String> ownObjection() {
        if (binding.kind().statesReadiness() || !binding.role().runsPods()) {
            return binding.kind().whyNotReady(status().json().path("status"));
        }
        return saysReady().filter(ready -> !ready).map(ready -> "its own condition says that it is not ready");
    }

    /** The same for a Job, which Karmada calls Healthy as soon as it exists. */
    public Optional<Cause> shortfall(BatchStatus job, int wanted) {
        if (job.isFinished()) {
            return job.hasFailed() ? Optional.of(new Cause.JobFailed(cluster)) : Optional.empty();
        }
        return job.pods() < wanted
                ? Optional.of(new Cause.TooFewReady(cluster, job.pods(), wanted))
                : Optional.empty();
    }

    /** Why nothing that it reports can be relied on; empty if its cluster is up. */
    public Optional<Cause> whyDown(FleetState state) {
        if (!state.isReady(cluster)) {
            return Optional.of(state.cluster(cluster).isEmpty() ? new Cause.Gone(cluster) : new Cause.NotReady(cluster));
        }
        boolean needsNodes = binding.role().runsPods() && (size() > 0 || binding.replicas() == 0);
        return state.cluster(cluster)
                .filter(member -> needsNodes && !member.hasReadyNodes())
                .map(member -> new Cause.NoReadyNode(cluster));
    }

    /** What is wrong with it. One that has not reported yet gets the benefit of the doubt, unless nothing is sent there. */
    public Optional<Cause> trouble(Reader reader) {
        return binding.dispatchSuspension().test(cluster)
                ? shortfall(reader).map(Cause.Suspended::new)
                : shortfall(reader).filter(why -> status().isReported());
    }
}
