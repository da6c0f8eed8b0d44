package io.fedctl.karmada.health;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.CopyStatus;
import io.fedctl.karmada.model.FleetState;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** One binding's object on one cluster, as the member last reported it. {@link Readiness} says whether it runs. */
public record Copy(Binding binding, String cluster) {
    public CopyStatus status() {
        return binding.statusOn(cluster);
    }

    /** The replicas that it is meant to have. */
    public int size() {
        return binding.replicasOn(cluster);
    }

    /** Its ready replicas; empty if its kind does not count them, or it has not reported. */
    public OptionalInt counted() {
        return status().readyReplicas(binding.id().kind());
    }

    /** Its ready replicas, whatever its kind. */
    public int ready() {
        return Readiness.of(this).ready();
    }

    /** The ready replicas of a copy that is healthy and at rest. A rollout has more than it needs for a while. */
    public OptionalInt steady() {
        CopyStatus status = status();
        return status.isRollingOut() || !status.isHealthy()
                ? OptionalInt.empty()
                : status.readyReplicas(binding.id().kind());
    }

    /** Whether Karmada sends no change to it. */
    public boolean isSuspended() {
        return binding.dispatchSuspension().test(cluster);
    }

    /** Its {@code Ready} or {@code Available} condition, by which most custom kinds tell; empty if it has neither. */
    public Optional<Boolean> saysReady() {
        JsonNode conditions = status().own().path("conditions");
        return Stream.of("Ready", "Available")
                .map(type -> Resource.conditionIn(conditions, type))
                .filter(not(String::isEmpty))
                .findFirst()
                .map("True"::equals);
    }

    /** Why nothing that it reports can be relied on; empty if its cluster is up. */
    public Optional<Cause> whyDown(FleetState state) {
        if (!state.isReady(cluster)) {
            return Optional.of(
                    state.cluster(cluster).isEmpty() ? new Cause.Gone(cluster) : new Cause.NotReady(cluster));
        }
        boolean needsNodes = binding.role().runsPods() && (size() > 0 || binding.replicas() == 0);
        return state.cluster(cluster)
                .filter(member -> needsNodes && !member.hasReadyNodes())
                .map(member -> new Cause.NoReadyNode(cluster));
    }
}
