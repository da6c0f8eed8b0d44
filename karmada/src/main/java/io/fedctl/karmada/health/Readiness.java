package io.fedctl.karmada.health;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.karmada.model.BatchStatus;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.CopyStatus;
import io.fedctl.karmada.model.Kind;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The one verdict on whether a copy runs. It goes by the status that the member has reported, then by the copy's Work, which
 * shows an override of its size, and for a Job by the member's own count of its Pods.
 *
 * @param believesSmaller whether a copy that is complete at a smaller size passes, where its Work cannot be read
 */
public record Readiness(Copy copy, Reader reader, BooleanSupplier believesSmaller) {
    /** These are Unhealthy until Pods use them, and the Pods move later. */
    private static final Set<String> WAIT_FOR_PODS = Set.of("PodDisruptionBudget", "PersistentVolumeClaim");

    /** By its status alone. */
    public static Readiness of(Copy copy) {
        return new Readiness(copy, Reader.NONE, () -> false);
    }

    /** For a copy at rest. Without its Work, Karmada's word that it is complete must do. */
    public static Readiness of(Copy copy, Reader reader) {
        return new Readiness(copy, reader, () -> true);
    }

    /** Why it does not run with this many replicas, or with as many as an override gives it; empty if it does. */
    public Optional<Cause> shortfall(int wanted) {
        return byWork(wanted).or(() -> copy.binding().isJob() ? ofJob(wanted) : Optional.empty());
    }

    /** Why it does not run at its own size. Work that has ended need not, and a Job sets its own pace. */
    public Optional<Cause> shortfall() {
        return byWork(copy.size())
                .filter(why ->
                        !(why instanceof Cause.NotRunning && copy.binding().isFinished()));
    }

    /** What is wrong with it. One that has not reported yet gets the benefit of the doubt, unless nothing is sent there. */
    public Optional<Cause> trouble() {
        return copy.isSuspended()
                ? shortfall().map(Cause.Suspended::new)
                : shortfall().filter(why -> copy.status().isReported());
    }

    /** Its ready replicas. One that counts none is all ready or not at all, and is worth at least one. */
    int ready() {
        BatchStatus job = copy.binding().batchStatusOn(copy.cluster());
        return copy.binding().isJob() && !job.isFinished()
                ? job.pods()
                : copy.counted().orElseGet(() -> byStatus(copy.size()).isEmpty() ? Math.max(1, copy.size()) : 0);
    }

    /** Whether deleting it takes something away. */
    public boolean doesWork() {
        OptionalInt ready = copy.counted();
        return ready.isPresent()
                ? ready.getAsInt() > 0
                : copy.status().isApplied() && whyUseless().isEmpty();
    }

    /** Why a copy that stays cannot take over from one that goes, to follow its cluster's name. */
    public Optional<String> whyUseless() {
        Binding binding = copy.binding();
        CopyStatus status = copy.status();
        if (!binding.placed().has(copy.cluster())
                || !status.isReported()
                || binding.kind().onlyObserves()) {
            return Optional.empty();
        }
        if (status.refusal().isPresent()) {
            return status.refusal().map(message -> "has refused its copy (" + message + ")");
        }
        if (copy.size() == 0 && binding.replicas() > 0) {
            return Optional.empty();
        }
        if (copy.counted().isPresent()) {
            return doesWork() ? Optional.empty() : Optional.of("has no ready replica");
        }
        if (binding.kind().isSuspended(status.own())) {
            return Optional.of("has only a suspended copy");
        }
        boolean unhealthy =
                status.health().equals("Unhealthy") && byStatus(copy.size()).isPresent();
        return ownObjection()
                .filter(why -> status.own().isObject())
                .or(() -> unhealthy ? Optional.of("Karmada calls it Unhealthy") : Optional.empty())
                .map(why -> "has a copy that does not work (" + why + ")");
    }

    /** Objects to ready replicas that its Work does not ask for, as an autoscaler in the member adds them. */
    public Optional<Cause> surplus() {
        Optional<Cause> surplus = Optional.of(new Cause.ScaledInMember(copy.cluster(), ready()));
        return reader.workOf(copy.binding(), copy.cluster())
                .match(
                        work -> surplus.filter(why -> work.replicas().orElse(0) < ready()),
                        () -> surplus,
                        failure -> Cause.unlessLasting(copy.cluster(), failure).or(() -> surplus));
    }

    /** Whether it is a Job whose Pods cannot be looked at. */
    public boolean isUnreadJob() {
        return copy.binding().isJob() && jobInMember().match(job -> false, () -> false, ReadFailure::isLasting);
    }

    /** A larger copy need have no more than the wanted replicas ready. */
    private Optional<Cause> byStatus(int wanted) {
        CopyStatus status = copy.status();
        String cluster = copy.cluster();
        if (!status.isReported()) {
            return Optional.of(new Cause.NoStatus(cluster));
        }
        if (!status.isApplied()) {
            return Optional.of(status.refusal()
                    .<Cause>map(message -> new Cause.Refused(cluster, message))
                    .orElse(new Cause.NotApplied(cluster)));
        }
        OptionalInt ready = copy.counted();
        if (ready.orElse(wanted) < wanted) {
            return Optional.of(new Cause.TooFewReady(cluster, ready.getAsInt(), wanted));
        }
        boolean enough = ready.isPresent() && wanted > 0 && wanted < copy.size();
        if (enough || WAIT_FOR_PODS.contains(copy.binding().id().kind())) {
            return Optional.empty();
        }
        return status.isHealthy()
                ? ownObjection().filter(why -> !copy.binding().isJob()).map(why -> new Cause.NotRunning(cluster, why))
                : Optional.of(new Cause.Unhealthy(cluster, status.health()));
    }

    /** Karmada calls much Healthy that does not run, and every kind that it has no interpreter for. */
    private Optional<String> ownObjection() {
        Kind kind = copy.binding().kind();
        return kind.statesReadiness() || !copy.binding().role().runsPods()
                ? kind.whyNotReady(copy.status().own())
                : copy.saysReady().filter(ready -> !ready).map(ready -> "its own condition says that it is not ready");
    }

    private Optional<Cause> byWork(int wanted) {
        Optional<Cause> reported = byStatus(wanted);
        if (!(reported.orElse(null) instanceof Cause.TooFewReady few)
                || copy.steady().orElse(-1) != copy.status().replicas()) {
            return reported;
        }
        return reader.workOf(copy.binding(), copy.cluster())
                .match(
                        work -> reported.filter(why -> work.overriddenReplicas().orElse(-1) != few.ready()),
                        () -> reported,
                        failure -> failure.isLasting()
                                ? reported.filter(why ->
                                        few.ready() == 0 || copy.isSuspended() || !believesSmaller.getAsBoolean())
                                : Optional.of(Cause.unread(copy.cluster(), failure)));
    }

    /** Karmada calls a Job Healthy as soon as it exists, and does not pass on whether its Pods are ready. */
    private Optional<Cause> ofJob(int wanted) {
        return ofJob(copy.binding().batchStatusOn(copy.cluster()), wanted)
                .or(() -> jobInMember()
                        .match(
                                job -> ofJob(job, wanted),
                                () -> Optional.of(new Cause.NotApplied(copy.cluster())),
                                failure -> Cause.unlessLasting(copy.cluster(), failure)));
    }

    private Optional<Cause> ofJob(BatchStatus job, int wanted) {
        if (job.isFinished()) {
            return job.hasFailed() ? Optional.of(new Cause.JobFailed(copy.cluster())) : Optional.empty();
        }
        return job.pods() < wanted
                ? Optional.of(new Cause.TooFewReady(copy.cluster(), job.pods(), wanted))
                : Optional.empty();
    }

    private Answer<BatchStatus> jobInMember() {
        Binding job = copy.binding();
        Workload.Id id = job.id();
        return reader.read(new Probe.InMember(
                        copy.cluster(), job.apiVersion(), id.kind(), id.namespace(), id.name(), Map.of()))
                .map(found -> new BatchStatus(job.groupKind(), found.get(0).at("status")));
    }
}
