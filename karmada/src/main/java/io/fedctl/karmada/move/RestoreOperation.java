package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Brings back what has left some clusters.
 *
 * @param remembered by binding key, the placements that the history has from before Karmada's own evictions
 */
public record RestoreOperation(Set<String> clusters, Scope scope, Map<String, Position> remembered)
        implements Operation {
    @Override
    public Move.Direction direction() {
        return Move.Direction.RESTORE;
    }

    @Override
    public Intent intent(Binding binding, MovePolicy policy, FleetState state) {
        if (FinishedWork.isPinned(binding)
                && binding.placed().hasAny(clusters)
                && binding.placed().clusters().stream().noneMatch(state::isCordoned)) {
            return new Intent.Tidy(FinishedWork.unpinned(binding), List.of());
        }
        return new RestoreTarget(binding, policy, this, state).intent();
    }

    @Override
    public boolean follows(Binding binding, Move move, FleetState state) {
        return move.isAbout(clusters)
                || MovedFrom.of(binding).hasLeft(clusters)
                || remembered.containsKey(binding.key());
    }

    /** A record that cannot be read may name any cluster. */
    @Override
    public boolean concerns(Binding binding) {
        return true;
    }

    /** A volume that is home, or whose workload is gone, leaves behind what it has elsewhere, except where it is still to return to. */
    @Override
    public boolean leavesBehind(Binding volume, Set<String> placed, String cluster, FleetState state) {
        if (placed.isEmpty() && !RetentionRules.hasPolicy(volume)) {
            return volume.requirers().isEmpty() && !state.isCordoned(cluster);
        }
        return !clusters.contains(cluster)
                && !state.isCordoned(cluster)
                && !Collections.disjoint(placed, clusters)
                && Stream.concat(Stream.of(volume), state.requirersOf(volume))
                        .flatMap(each -> MovedFrom.of(each).departures().stream())
                        .noneMatch(departure -> departure.home().placement().has(cluster));
    }

    /** Whether a binding has left one of the clusters and would come back to it, or is on its way back. */
    public boolean isAway(Binding binding, FleetState state) {
        if (Phase.of(binding) instanceof Phase.Moving moving && moving.move().isAbout(clusters)) {
            return moving.move().direction() == Move.Direction.RESTORE
                    || moving.move().empties();
        }
        Intent intent = intent(binding, MovePolicy.of(binding), state);
        return (intent instanceof Intent.Start || intent instanceof Intent.Blocked)
                && !binding.placed().clusters().containsAll(clusters);
    }
}
