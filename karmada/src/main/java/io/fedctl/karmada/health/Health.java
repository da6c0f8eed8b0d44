package io.fedctl.karmada.health;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether a workload runs as it is placed, by what its members report. */
public final class Health {
    private Health() {}

    /**
     * What is wrong with a workload, or with its copies on some clusters; empty if nothing is.
     *
     * @param strict whether a copy that has not reported yet counts as wrong
     */
    public static Optional<Cause> trouble(Binding binding, Predicate<String> on, FleetState state, boolean strict) {
        if (binding.resource().isTerminating()) {
            return Optional.empty();
        }
        if (isUnplaced(binding)) {
            Cause unplaced = binding.placed().isEmpty() ? new Cause.NotPlaced() : new Cause.NotPlacedInFull();
            return Optional.of(binding.schedulingFailure()
                    .<Cause>map(why -> new Cause.Because(unplaced, why))
                    .orElse(unplaced));
        }
        return binding.placement().clusters().stream()
                .filter(on)
                .map(cluster -> new Copy(binding, cluster))
                .flatMap(copy -> copy
                        .whyDown(state)
                        .or(() -> Readiness.of(copy, state.reader())
                                .shortfall()
                                .filter(why -> strict || !(why instanceof Cause.NoStatus)))
                        .stream())
                .findFirst();
    }

    /** The clusters whose copies tell whether a workload runs. One that is down counts only if the workload has no other. */
    public static Predicate<String> tellingClusters(Binding binding, FleetState state) {
        boolean allDown = binding.placement().clusters().stream().noneMatch(state::isReady);
        return cluster -> allDown || state.isReady(cluster);
    }

    /** Whether the scheduler owes it replicas, or any cluster at all. */
    public static boolean isUnplaced(Binding binding) {
        if (binding.replicas() > 0) {
            return binding.placed().total() < binding.replicas()
                    && binding.whySkipped().isEmpty();
        }
        return binding.placement().isEmpty() && binding.schedulingFailure().isPresent() && !waitsWhereHeld(binding);
    }

    /** An object that only serves others may wait where it is held. */
    public static boolean waitsWhereHeld(Binding binding) {
        return binding.servesOthers() && binding.leaving().stream().anyMatch(binding::isHeldOn);
    }
}
