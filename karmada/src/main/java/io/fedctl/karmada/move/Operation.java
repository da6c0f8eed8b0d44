package io.fedctl.karmada.move;

import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one command wants of some clusters. */
public sealed interface Operation permits DrainOperation, RestoreOperation, UncordonOperation {
    Set<String> clusters();

    /** Which way it takes workloads. */
    Move.Direction direction();

    Scope scope();

    /** Whether it only takes back the moves that are under way, and so brings no workload home and consults no owner's rule. */
    default boolean onlyTakesBack() {
        return false;
    }

    /** Why a run with these hooks may not touch a move; empty if it may. */
    default Optional<Cause> lacksHook(Move move, Set<Hook.Point> hooks) {
        boolean back = move.isGoingBack() || reverses(move);
        Move.Direction command = reverses(move) ? direction() : move.heading();
        return move.needsReleaseHook(back) && !hooks.contains(Hook.Point.BEFORE_RELEASE)
                ? Optional.of(new Cause.LacksHook(command.toString(), Words.shell(List.copyOf(move.clusters()))))
                : Optional.empty();
    }

    /** What it wants of a binding in its scope, leaving aside any move that the binding has. */
    Intent intent(Binding binding, MovePolicy policy, FleetState state);

    /** The same, for any binding that has no move. */
    default Intent intent(Binding binding, MovePolicy policy, Phase phase, FleetState state) {
        if (policy.isLeftOut()) {
            return Intent.NONE;
        }
        if (phase instanceof Phase.Unreadable unreadable) {
            return concerns(binding) ? new Intent.Blocked(unreadable.why()) : Intent.NONE;
        }
        Intent intent = intent(binding, policy, state);
        if (intent instanceof Intent.Start && policy.behaviour() instanceof MovePolicy.Waits waits) {
            return new Intent.Later(waits.why());
        }
        return intent instanceof Intent.Start && policy.behaviour() instanceof MovePolicy.Forbidden forbidden
                ? new Intent.Blocked(forbidden.why())
                : intent;
    }

    /** Whether a move is one that a run of this operation began, whichever way it goes now. */
    default boolean began(Move move) {
        return move.direction() == direction() && move.isAbout(clusters());
    }

    /** Whether it began a move, which still goes its way. */
    default boolean leads(Move move) {
        return began(move) && move.heading() == direction();
    }

    /** Whether it takes a move on, or back. */
    default boolean drives(Binding binding, Move move, FleetState state) {
        return reverses(move) || follows(binding, move, state);
    }

    /** The new attempt at a move that an earlier run of it had to take back; empty if none is due. */
    default Optional<Proposal> retry(Binding binding, MovePolicy policy, Move move, FleetState state) {
        return began(move) && !leads(move) && intent(binding, policy, state) instanceof Intent.Start start
                ? Optional.of(start.proposal().get().resuming(move, binding))
                : Optional.empty();
    }

    /** What is said of a binding that it cannot move. */
    default Cause setback(Cause why) {
        return direction() == Move.Direction.DRAIN ? new Cause.NotMoved(why) : new Cause.CannotReturn(why);
    }

    /** Whether it sees a move through that it does not reverse. It does so for another run's too, if it must move the binding next. */
    boolean follows(Binding binding, Move move, FleetState state);

    /** Whether a binding whose records cannot be read may be its business. */
    boolean concerns(Binding binding);

    /** Whether a move goes against it. */
    default boolean reverses(Move move) {
        return move.isAbout(clusters()) && move.direction() != direction() && move.heading() != direction();
    }

    /** Whether {@code --delete-claims} is about a volume's copy on a cluster, once the volume is {@code placed} elsewhere. */
    default boolean leavesBehind(Binding volume, Set<String> placed, String cluster, FleetState state) {
        return false;
    }

    /** Why it moves only some workloads, and so switches no cluster's traffic; empty if it moves all. */
    default Optional<Cause> whyPartial(FleetState state) {
        return scope().equals(Scope.ALL) ? Optional.empty() : Optional.of(new Cause.LeftOut());
    }

    /** Whether the user has agreed that a workload goes even if nothing replaces it. */
    default boolean abandons(Binding binding) {
        return false;
    }
}
