package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Optional;

/** Turns a move round. Only its record changes; the way back is then a move like any other. */
final class Reversals {
    private Reversals() {}

    /** The write that turns it round, or why it cannot go back. */
    static Step of(MoveContext pass, Binding binding, Move move, Optional<Move.Setback> setback) {
        Destinations.Found found = new Destinations(binding, pass.state()).back(move);
        if (found instanceof Destinations.Hindered hindered) {
            return refused(setback, hindered.why());
        }
        Move.Leg leg = new Move.Leg(
                true, ((Destinations.Reachable) found).goal(), baseline(binding, move), pass.operator(), setback);
        Move back = move.setOut(leg, binding, pass.state().now());
        // The statuses that were stale for the way out are stale for the way back too.
        Move.Progress noted = move.progress();
        back = back.with(new Move.Progress(
                noted.stage() == Move.Stage.STOPPING ? noted.stage() : back.stage(),
                back.since(),
                noted.sizes(),
                noted.revisions(),
                noted.podLabels()));
        return Step.write(new BindingEditor(binding, pass.state()).record(back));
    }

    static Step refused(Optional<Move.Setback> setback, Cause why) {
        return new Step.Blocked(setback.map(
                        first -> first.timedOut() ? new Cause.Stuck(first.why(), why) : new Cause.StuckAtOnce(first.why(), why))
                .orElse(new Cause.NotTakenBack(why)));
    }

    /** The better of how it ran before the move, and how it runs where it is placed now. */
    static Baseline baseline(Binding binding, Move move) {
        Baseline now = Baseline.of(binding, binding.placed().clusters());
        return now.ready().total() > move.baseline().ready().total() ? now : move.baseline();
    }
}
