package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A move that has yet to begin.
 *
 * @param unready the clusters where it did not run before an earlier move
 */
public record Proposal(
        Move.Direction direction,
        Set<String> clusters,
        Position origin,
        Goal goal,
        MovedFrom atOrigin,
        MovedFrom atGoal,
        Set<String> unready,
        Cause why) {

    Hook beforeMove(Binding binding) {
        return new Hook(
                Hook.Point.BEFORE_MOVE,
                binding.id(),
                direction,
                false,
                "",
                Set.copyOf(
                        origin.placement().without(goal.placement().clusters()).clusters()),
                Set.copyOf(goal.placement().clusters()));
    }

    /** The write that records the move, and changes nothing else. */
    Step begin(Binding binding, MoveContext context, Optional<CopyRecord> copy) {
        BindingEditor editor = new BindingEditor(binding, context.state())
                .record(toMove(binding, context))
                .record(atOrigin);
        copy.ifPresent(editor::record);
        return Step.write(editor);
    }

    /** No two moves are decided on the same version of a binding, so that names it. */
    Move toMove(Binding binding, MoveContext context) {
        Baseline baseline = Baseline.of(
                        binding,
                        Copies.own(binding)
                                .where(cluster -> origin.placement().has(cluster) || binding.isHeldOn(cluster))
                                .clusters())
                .alsoUnready(unready);
        return new Move(
                binding.resource().resourceVersion(),
                direction,
                new TreeSet<>(clusters),
                origin,
                atOrigin,
                atGoal,
                new Move.Leg(false, goal, baseline, context.operator(), Optional.empty()),
                Move.Progress.of(
                        binding,
                        Move.Stage.DEPENDENCIES_HELD,
                        Optional.of(context.state().now())),
                releaseHook(binding, context));
    }

    /** A move that takes the place of one on its way back must not forget that the hook was called. */
    private static Move.ReleaseHook releaseHook(Binding binding, MoveContext context) {
        if (Move.of(binding).filter(earlier -> earlier.needsReleaseHook(true)).isPresent()) {
            return Move.ReleaseHook.CALLED;
        }
        return !binding.servesOthers() && context.options().hooks().contains(Hook.Point.BEFORE_RELEASE)
                ? Move.ReleaseHook.REQUIRED
                : Move.ReleaseHook.NONE;
    }

    /** The same, for a binding that is part of the way back from an earlier attempt. */
    Proposal resuming(Move earlier, Binding binding) {
        return new Proposal(
                direction,
                clusters,
                earlier.origin(),
                goal,
                earlier.atOrigin(),
                direction == Move.Direction.DRAIN ? atGoalAfter(earlier, binding) : atGoal,
                unready,
                why);
    }

    /** It has still left the clusters of the earlier attempt, but for those that it is back on and does not leave again. */
    private MovedFrom atGoalAfter(Move earlier, Binding binding) {
        Set<String> left = earlier.clusters();
        MovedFrom away = earlier.atGoal()
                .without(
                        binding.placed().without(clusters).where(left::contains).clusters());
        for (MovedFrom.Departure own : atGoal.departures()) {
            if (!atOrigin.departures().contains(own) && !left.containsAll(own.left())) {
                away = away.and(own);
            }
        }
        return away;
    }
}
