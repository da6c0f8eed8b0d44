package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Cause;
import java.util.Optional;
import java.util.Set;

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
        boolean ended = hasEndedAtOrigin();
        if (!move.isGoingBack() && !move.stage().isPlaced() && ended) {
            return new MovePhase.TurningBack(active, context.operator(), Optional.empty()).write();
        }
        Optional<DataMove> data = CopyRecord.of(active.binding()).map(record -> new DataMove(context, active, record));
        Optional<Step> turn = turn(data);
        if (turn.isPresent()) {
            return data.map(each -> each.settle(turn.get())).orElse(turn.get());
        }
        if (!move.isGoingBack()) {
            context.note(new Attempts.Fact.Followed(move.id()));
        } else if (!ended && operation.began(move) && context.earlier().knows(new Attempts.Fact.Followed(move.id()))) {
            context.fail(
                    active.binding(), move.setback().map(Move.Setback::cause).orElse(new Cause.TakenBackByOthers()));
        }
        Optional<Proposal> retry =
                context.failures().isEmpty() && context.earlier().abort().isEmpty() && !ended
                        ? operation.retry(active.binding(), active.policy(), move, active.state())
                        : Optional.empty();
        if (retry.isPresent()) {
            return retry.get().begin(active.binding(), context, Optional.empty());
        }
        Step step = whyStranded()
                .or(() -> context.earlier()
                        .abort()
                        .filter(why -> operation.leads(move) && !active.policy().servesOthers()))
                .map(why -> why instanceof Cause.MoveFailed first ? new Cause.OthersFailed(first.workload()) : why)
                .<Step>map(Step.Blocked::new)
                .orElseGet(() -> data.map(each -> each.next(MovePhases.of(active)))
                        .orElseGet(() -> MovePhases.of(active).next(context)));
        Step timely = new MoveDeadline(context, operation, active).apply(step);
        return data.map(each -> each.settle(timely)).orElse(timely);
    }

    /** Work that has ended since its move was decided would run again wherever it is placed. */
    private boolean hasEndedAtOrigin() {
        Set<String> origin = active.move().origin().placement().clusters();
        return !origin.isEmpty()
                && origin.stream()
                        .allMatch(cluster ->
                                active.binding().batchStatusOn(cluster).isFinished());
    }

    /** The write that turns the move round, if the operation goes against it. A run that cannot copy heads for where the data is. */
    private Optional<Step> turn(Optional<DataMove> data) {
        Move move = active.move();
        boolean against =
                operation.reverses(move) || (data.isPresent() && operation.onlyTakesBack() && !move.isGoingBack());
        if (!context.options().copyData() && (against || data.isPresent()) && active.hasDataLeft()) {
            return data.filter(any -> move.isGoingBack())
                    .map(each -> active.turnOut(context.operator(), each.record()));
        }
        return against
                ? Optional.of(new MovePhase.TurningBack(active, context.operator(), Optional.empty()).write())
                : Optional.empty();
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
