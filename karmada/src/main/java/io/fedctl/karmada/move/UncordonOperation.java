package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.Map;
import java.util.Set;

/** Takes back the moves that are emptying some clusters. What has already left stays away. */
public record UncordonOperation(Set<String> clusters) implements Operation {
    @Override
    public Move.Direction direction() {
        return Move.Direction.RESTORE;
    }

    @Override
    public Scope scope() {
        return Scope.ALL;
    }

    @Override
    public boolean onlyTakesBack() {
        return true;
    }

    /** An object that is still held there for workloads which are now staying belongs there again. */
    @Override
    public Intent intent(Binding binding, MovePolicy policy, FleetState state) {
        boolean wanted = FinishedWork.isPinned(binding)
                || clusters.stream()
                        .anyMatch(cluster -> binding.isHeldOn(cluster)
                                && (policy.data() != MovePolicy.Data.ITSELF
                                        || binding.placement().isEmpty()
                                        || new WorkloadsByCluster(state)
                                                .of(binding, cluster)
                                                .findAny()
                                                .isPresent()));
        Intent home = wanted
                ? new RestoreOperation(clusters, Scope.ALL, Map.of()).intent(binding, policy, state)
                : Intent.NONE;
        return home instanceof Intent.Blocked ? Intent.NONE : home;
    }

    /** A workload that a restore has left on its way home is that restore's to finish. */
    @Override
    public boolean follows(Binding binding, Move move, FleetState state) {
        return move.isAbout(clusters)
                && (move.direction() == Move.Direction.DRAIN || binding.servesOthers() || CopyRecord.isOn(binding));
    }

    @Override
    public boolean concerns(Binding binding) {
        return Copies.held(binding).hasAny(clusters);
    }
}
