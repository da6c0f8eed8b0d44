package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Ends a move that has waited too long: it goes back, unless that would be worse. */
record MoveDeadline(MoveContext pass, Operation operation, Binding binding, Move move) {
    /** How long a process must have watched a move, without a stall, before it calls that move unhealthy. */
    private static final Duration FAIR_LOOK = Duration.ofSeconds(10);

    /** What comes of a step that does not get the move any further. */
    Step apply(Step next, MoveSteps steps) {
        Step step = meetsUnmanagedCopy(next);
        boolean late = isOverdue();
        boolean hooksAreLate = pass.timer("hooks", move.id(), move.isGoingBack()).hasLasted(pass.options().moveTimeout());
        if (step instanceof Step.Write) {
            return step;
        }
        Cause why = step.cause().orElseThrow();
        // A proof and a hook start again with each process, so they get their time even if the move's own is up.
        boolean overdue = late
                && !(why instanceof Cause.Proving)
                && (hooksAreLate || !(why instanceof Cause.HookRunning || why instanceof Cause.HookFailed));
        boolean hopeless = step instanceof Step.Blocked || why instanceof Cause.DependencyNotHeld;
        if (isAbandoned() && !hopeless && !(why instanceof Cause.Probing) && steps.isSettled()) {
            ReleaseRule rule = new ReleaseRule(pass, binding, move, binding.placed());
            if (rule.objection()
                            .filter(not(Cause.Probing.class::isInstance))
                            .isPresent()
                    && (overdue || rule.isHopeless())) {
                return VolumeGuard.check(pass, binding, binding.placed())
                        .orElseGet(() -> steps.finish(binding.placed(), List.of(new Cause.Abandoned(why))));
            }
        }
        if ((!overdue && !hopeless) || why instanceof Cause.Probing || why instanceof Cause.HoldingDependencies) {
            return step;
        }
        pass.giveUpHooks(binding);
        return move.isGoingBack()
                ? Reversals.refused(move.setback(), why)
                : goBack(new Move.Setback(why.text(), !hopeless));
    }

    /** Karmada never takes over a copy that it once left behind, so waiting for that is of no use. */
    private Step meetsUnmanagedCopy(Step step) {
        return step instanceof Step.Wait wait
                        && wait.why() instanceof Cause.Refused
                        && binding.preservesResources()
                        && move.direction() == Move.Direction.RESTORE
                        && !move.isGoingBack()
                ? new Step.Blocked(new Cause.UnmanagedCopy(wait.why()))
                : step;
    }

    private Step goBack(Move.Setback why) {
        if (binding.role().runsPods()
                && !binding.purgesDirectly()
                && new ReleaseRule(pass, binding, move, move.origin().placement()).keepsNothingReady()) {
            return Reversals.refused(Optional.of(why), new Cause.OnlyNewCopyRuns());
        }
        // The scheduler would send it straight back to an open cluster, and so would it everything else.
        List<String> open = move.clusters().stream()
                .filter(cluster -> why.timedOut()
                        && move.direction() == Move.Direction.RESTORE
                        && operation instanceof RestoreOperation
                        && operation.clusters().contains(cluster)
                        && pass.state().cluster(cluster).isPresent()
                        && !pass.state().isCordoned(cluster))
                .toList();
        open.forEach(pass::cordon);
        return open.isEmpty()
                ? Reversals.of(pass, binding, move, Optional.of(why))
                : new Step.Wait(new Cause.Cordoning(open));
    }

    private boolean isAbandoned() {
        return operation.abandons(binding) && move.stage() == Move.Stage.LEAVING && move.isAbout(operation.clusters());
    }

    /** What a member has reported stops counting when it goes down or comes back, so that starts the look again too. */
    private boolean isOverdue() {
        Duration timeout = pass.options().moveTimeout();
        List<String> up = Copies.of(binding).clusters().stream()
                .filter(pass.state()::isReady)
                .toList();
        boolean watched = pass.timer("watched", move.id(), move.isGoingBack(), up).hasLasted(Collections.min(List.of(timeout, FAIR_LOOK)));
        return watched
                && pass.request().deadlineOf(move)
                        .filter(not(pass.state().now()::isBefore))
                        .isPresent();
    }
}
