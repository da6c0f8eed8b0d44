package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Ends a move that has waited too long: it goes back, unless that would be worse. */
record MoveDeadline(MoveContext context, Operation operation, ActiveMove active) {
    /** How long a process must have watched a move, without a stall, before it calls that move unhealthy. */
    private static final Duration FAIR_LOOK = Duration.ofSeconds(10);

    /** The step itself, or what comes of it if it does not get the move any further. */
    Step apply(Step next) {
        Move move = active.move();
        Step step = meetsUnmanagedCopy(next);
        boolean late = isOverdue();
        boolean hooksAreLate =
                context.timer("hooks", move.legId()).hasLasted(context.options().moveTimeout());
        Cause why = step.cause().orElse(null);
        if (why == null
                || why instanceof Cause.Probing
                || why instanceof Cause.LacksTraffic
                || why instanceof Cause.TrafficCannotReturn
                || why instanceof Cause.TrafficCannotLeave) {
            return step;
        }
        // A proof, a status's time to settle and a hook start again with each process, so they outlast the move's own
        // time.
        boolean overdue = late
                && !(why instanceof Cause.Proving || why instanceof Cause.StaleStatus || Parking.awaitsOthers(why))
                && (hooksAreLate || !(why instanceof Cause.HookRunning || why instanceof Cause.HookFailed));
        boolean hopeless = step instanceof Step.Blocked || why instanceof Cause.DependencyNotHeld;
        if (!hopeless && isAbandoned(overdue)) {
            return active.guardVolumes(context, active.placed())
                    .or(() -> context.traffic().before(move))
                    .orElseGet(() -> new Releasing(active, active.placed()).finish(List.of(new Cause.Abandoned(why))));
        }
        if ((!overdue && !hopeless) || why instanceof Cause.HoldingDependencies) {
            return step;
        }
        context.giveUpHooks(active.binding());
        return move.isGoingBack()
                ? MovePhase.TurningBack.refused(move.setback(), why)
                : goBack(new Move.Setback(why.text(), !hopeless));
    }

    /** Karmada never takes over a copy that it once left behind, so waiting for that is of no use. */
    private Step meetsUnmanagedCopy(Step step) {
        return step instanceof Step.Wait wait
                        && wait.why() instanceof Cause.Refused
                        && active.binding().preservesResources()
                        && active.move().isOutward(Move.Direction.RESTORE)
                ? new Step.Blocked(new Cause.UnmanagedCopy(wait.why()))
                : step;
    }

    private Step goBack(Move.Setback why) {
        Move move = active.move();
        boolean copies = context.options().copyData();
        if (!copies && active.hasDataLeft()) {
            return MovePhase.TurningBack.refused(Optional.of(why), new Cause.LacksMover());
        }
        if (active.binding().role().runsPods()
                && !active.binding().purgesDirectly()
                && !(copies && active.hasDataLeft())
                && new RollbackRelease(context, active, move.origin().placement()).keepsNothingReady()) {
            return MovePhase.TurningBack.refused(Optional.of(why), new Cause.OnlyNewCopyRuns());
        }
        // The scheduler would send it straight back to an open cluster, and so would it everything else.
        List<String> open = move.clusters().stream()
                .filter(cluster -> (why.timedOut() || context.earlier().abort().isPresent())
                        && move.direction() == Move.Direction.RESTORE
                        && operation instanceof RestoreOperation
                        && operation.clusters().contains(cluster)
                        && active.state().cluster(cluster).isPresent()
                        && !active.state().isCordoned(cluster))
                .toList();
        open.forEach(context::cordon);
        return open.isEmpty()
                ? new MovePhase.TurningBack(active, context.operator(), Optional.of(why)).write()
                : new Step.Wait(new Cause.Cordoning(open));
    }

    /** Whether the user has agreed that it goes even if nothing replaces it, and nothing does. */
    private boolean isAbandoned(boolean overdue) {
        Move move = active.move();
        if (!operation.abandons(active.binding())
                || move.stage() != Move.Stage.LEAVING
                || !move.isAbout(operation.clusters())
                || !MovePhase.Scheduling.isOver(context, active)) {
            return false;
        }
        ForwardRelease rule = new ForwardRelease(context, active, active.placed());
        return rule.objection().filter(why -> !(why instanceof Cause.Probing)).isPresent()
                && (overdue || rule.isHopeless());
    }

    /** What a member has reported stops counting when it goes down or comes back, so that starts the look again too. */
    private boolean isOverdue() {
        Set<String> up =
                Copies.of(active.binding()).where(active.state()::isReady).clusters();
        Duration look = Collections.min(List.of(context.options().moveTimeout(), FAIR_LOOK));
        return context.timer("watched", active.move().legId(), up).hasLasted(look)
                && context.deadlineOf(active.binding(), active.move())
                        .filter(not(active.state().now()::isBefore))
                        .isPresent();
    }
}
