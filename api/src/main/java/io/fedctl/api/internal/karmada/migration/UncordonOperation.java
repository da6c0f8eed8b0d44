package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import java.util.Map;
import java.util.Set;

/** Takes back the moves that are emptying some clusters. What has already left stays away. */
public record UncordonOperation(Set<String> clusters) implements Operation {
    /** An object that is still held there for workloads which are now staying belongs there again. */
    @Override
    public Step begin(Binding binding, FleetState scene) {
        boolean wanted = clusters.stream()
                .anyMatch(cluster ->
                        binding.isHeldOn(cluster) && (!binding.isClaim() || hasNeighbours(binding, cluster, scene)));
        Step home = wanted ? new RestoreOperation(clusters, Map.of()).begin(binding, scene) : Step.stay(binding);
        return home.action() == Step.Action.START ? home : Step.stay(binding);
    }

    @Override
    public boolean reverses(MoveInFlight move) {
        return !move.homeward();
    }

    /** A workload that a restore has left on its way home is that restore's to finish. */
    @Override
    public boolean follows(Binding binding, MoveInFlight move, FleetState scene) {
        return move.isAbout(clusters) && (!move.homeward() || Holds.outlastTheMoveOf(binding));
    }

    /** A claim is held after a whole drain too, and then waits for the restore that brings its workloads. */
    private static boolean hasNeighbours(Binding claim, String cluster, FleetState scene) {
        Usage anyone = (workload, object, where) -> true;
        return anyone.isNeeded(claim, cluster, scene.bindings());
    }
}
