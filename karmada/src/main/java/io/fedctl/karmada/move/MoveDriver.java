package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Cause;
import java.util.Optional;

/** Decides the next step of one move that an operation takes on, or back. */
record MoveDriver(MoveContext context, Operation operation, ActiveMove active) {
    Step next() {
        Move move = active.move();
        Optional<Cause> lacking = operation.lacksHook(move, context.options().hooks());
        if (lacking.isPresent()) {
            return new Step.Blocked(operation.setback(lacking.get()));
        }
        if (move.since().isEmpty()) {
            return Step.write(active.editor()
                    .record(move.with(move.progress()
                            .restarted(move.stage(), active.state().now()))));
        }
        if (operation.reverses(move)) {
            return new MovePhase.TurningBack(active, context.operator(), Optional.empty()).write();
        }
        if (!move.isGoingBack()) {
            context.follow(move);
        } else if (operation.began(move) && context.hasFollowed(move)) {
            context.fail(
                    active.binding(), move.setback().map(Move.Setback::cause).orElse(new Cause.TakenBackByOthers()));
        }
        Optional<Proposal> retry = context.failures().isEmpty()
                ? operation.retry(active.binding(), active.policy(), move, active.state())
                : Optional.empty();
        if (retry.isPresent()) {
            return retry.get().begin(active.binding(), context);
        }
        Step step = whyStranded()
                .<Step>map(Step.Blocked::new)
                .orElseGet(() -> MovePhases.of(active).next(context));
        return new MoveDeadline(context, operation, active).apply(step);
    }

    /** A workload whose old copy goes first must have a place to go to at that moment, whatever the gate saw earlier. */
    private Optional<Cause> whyStranded() {
        Move move = active.move();
        boolean aboutToStop = move.isOutward(Move.Direction.DRAIN)
                && !move.stage().isPlaced()
                && active.policy().stopsFirst();
        return aboutToStop && !operation.abandons(active.binding())
                ? active.destinations().whyStrandedOff(move.clusters())
                : Optional.empty();
    }
}
