package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a roll's driver is doing. The clusters' records say which {@link RollPhase} is due, and each has one handler:
 *
 * <ol>
 *   <li>{@link Idle} and {@link Choosing} read the records. Between steps they ask the {@link StepGate}, judge the next step and
 *       begin it. Clusters that an earlier driver went on without are tried again first.
 *   <li>{@link HandoverPhase} drains the step's clusters, and later restores them.
 *   <li>{@link CommandPhase} runs COMMAND, and later the check.
 *   <li>{@link WaitPhase} waits for Ready, and later through the soak.
 * </ol>
 *
 * A handler stores its phase as done on each cluster, and returns to {@link Idle}.
 */
public sealed interface RollReconciler extends Reconciler<RollReconciler>
        permits RollReconciler.Idle,
                RollReconciler.Choosing,
                RollReconciler.Resting,
                RollReconciler.Ended,
                HandoverPhase,
                CommandPhase,
                WaitPhase {
    Shift shift();

    @Override
    default RollReconciler stop(FedctlException cause, Consumer<Action> lastWrites) {
        boolean lost = cause instanceof Driver.LostException && !(cause instanceof Driver.ReplacedException);
        return new Ended(shift(), Optional.of(new Failure("", cause.getMessage(), lost)), Optional.empty());
    }

    @Override
    default boolean hasEnded() {
        return this instanceof Ended;
    }

    @Override
    default boolean watchesFleet() {
        return false;
    }

    /**
     * What stopped a roll.
     *
     * @param cluster empty if it is about none
     * @param overtaken whether another process drives the roll now, or has aborted it
     */
    record Failure(String cluster, String message, boolean overtaken) {}

    /** Tells which clusters the waits of a drain or a restore are about from now on. */
    record Moving(List<String> clusters) implements Notice {}

    /** Tells what a cluster waits for. */
    record Waits(String cluster, String what) implements Notice {}

    /**
     * Between two phases.
     *
     * @param deferredSince when the next step was first put off
     */
    record Idle(Shift shift, Optional<Instant> deferredSince) implements RollReconciler {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            if (context.alarm().isPresent()) {
                return shift.fail("", context.alarm().orElseThrow().text());
            }
            return new Choosing(shift, deferredSince, plan.forecast(fleet -> read(fleet, context.now())));
        }

        private Reading read(Inventory fleet, Instant now) {
            Roll roll = Roll.read(shift.request().reason(), fleet);
            roll.unfinished().forEach(name -> shift.driver().own(roll.cluster(name)));
            RollSteps steps =
                    roll.work().isPresent() ? shift.steps() : shift.steps().withoutUnselected(roll);
            if (roll.work().isPresent()
                    || !roll.toRetry().isEmpty()
                    || steps.next(roll).isEmpty()
                    || holdOn(roll, steps, now).isPresent()) {
                return new Reading(roll, steps, List.of(), Map.of());
            }
            RollPlanner planner = steps.planner(fleet, roll, shift.request().rules(), now);
            List<PlannedStep> planned = steps.allJudged() ? List.of(planner.next()) : planner.rest();
            // Planning a large fleet takes long enough for somebody to ask for a pause meanwhile.
            if (Roll.read(roll.reason(), fleet).pausedBy().isPresent()) {
                return new Reading(roll, steps, List.of(), Map.of());
            }
            return new Reading(
                    roll,
                    steps,
                    planned,
                    planned.get(0).clusters().stream()
                            .collect(toMap(name -> name, name -> Soak.unhealthy(name, planner.state()))));
        }
    }

    /** What keeps the next step from starting; empty if nothing does, or there is none. To try a cluster again begins no stage. */
    private static Optional<StepGate.Hold> holdOn(Roll roll, RollSteps steps, Instant now) {
        Optional<String> stage = roll.toRetry().isEmpty()
                ? steps.next(roll).map(name -> steps.request().rules().stageOf(roll.cluster(name)))
                : roll.latestStep().map(RollRecord::stage);
        return stage.flatMap(next -> steps.request().gate().hold(roll, next, now));
    }

    /**
     * The roll as it is stored now.
     *
     * @param planned between steps, the next one, and the later ones if they have yet to be judged
     * @param unhealthy by cluster of the next step, the bindings that do not run there
     */
    record Reading(Roll roll, RollSteps steps, List<PlannedStep> planned, Map<String, List<String>> unhealthy) {}

    /** The records are being read. */
    record Choosing(Shift shift, Optional<Instant> deferredSince, Action.Forecast<Reading> reading)
            implements RollReconciler {
        /** How long a refusal may rest on reports that lag the last restore. */
        private static final Duration REPORTS_LAG = Duration.ofMinutes(1);

        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            Reading read = context.valueOf(reading);
            Roll roll = read.roll();
            if (roll.work().isPresent()) {
                return handlerOf(roll.work().orElseThrow(), roll, context, plan);
            }
            Shift updated = shift.with(read.steps());
            Optional<StepGate.Hold> hold = holdOn(roll, read.steps(), context.now());
            if (hold.isPresent()) {
                return heldBy(hold.get(), updated, roll, context.now(), plan);
            }
            roll.toRetry().forEach(name -> plan.add(shift.driver().retry(name, context.now())));
            if (!read.planned().isEmpty()) {
                return defer(updated, read.planned(), context.now(), plan)
                        .orElseGet(() -> begin(updated, read, context.now(), plan));
            }
            if (!roll.toRetry().isEmpty() || read.steps().next(roll).isPresent()) {
                return updated.idle();
            }
            forgetUnselected(roll, plan);
            return new Ended(updated, Optional.empty(), Optional.empty());
        }

        /** The last write may remove the lease, which is on the first. What earlier drivers noted there is kept on another. */
        private void forgetUnselected(Roll roll, Plan.Builder plan) {
            List<String> unselected = roll.where(RollPhase.PENDING::equals);
            List<RollLog.Session> sessions = unselected.stream()
                    .flatMap(name -> roll.recordOf(name).stream())
                    .flatMap(record -> record.sessions().stream())
                    .filter(session -> session.term() < shift.driver().header().term())
                    .toList();
            roll.where(RollPhase.DONE::equals).stream()
                    .filter(name -> !sessions.isEmpty()
                            && roll.ofThisRun().contains(roll.records().get(name)))
                    .findFirst()
                    .ifPresent(heir ->
                            sessions.forEach(session -> plan.add(shift.driver().handOn(heir, session))));
            unselected.stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(name -> plan.add(new Action.StoreRecord(name, shift.driver()::forget, true)));
        }

        private static RollReconciler heldBy(
                StepGate.Hold hold, Shift shift, Roll roll, Instant now, Plan.Builder plan) {
            String next = roll.toRetry().stream()
                    .findFirst()
                    .or(() -> shift.steps().next(roll))
                    .orElseThrow();
            if (hold instanceof StepGate.Wait wait) {
                if (!roll.waitsUntil(now).equals(Optional.of(wait.until()))) {
                    plan.add(shift.driver().waitUntil(next, wait.until()));
                }
                plan.tell(new Waits(next, wait.what()));
                return new Resting(shift, now);
            }
            if (hold instanceof StepGate.Pause pause) {
                plan.add(shift.driver().pauseAfter(next, roll.lastStep()));
                return new Ended(shift, Optional.empty(), Optional.of(pause.why()));
            }
            return shift.fail(next, "the step of cluster " + next + " is not begun: " + ((StepGate.Never) hold).why());
        }

        private RollReconciler handlerOf(Roll.Work work, Roll roll, ReconcileContext context, Plan.Builder plan) {
            return switch (work.phase()) {
                case DRAINING -> HandoverPhase.drain(shift, work, roll, context, plan);
                case MAINTAINING, CHECKING -> CommandPhase.of(shift, work, roll);
                case AWAITING_READY, SOAKING -> WaitPhase.of(shift, work, roll, context.now());
                case RESTORING -> HandoverPhase.restore(shift, work, roll, context, plan);
                case PENDING, DONE -> throw new IllegalArgumentException(work.phase() + " has no work");
            };
        }

        /** While what stands in a step's way may pass, the roll only waits. */
        private Optional<RollReconciler> defer(
                Shift updated, List<PlannedStep> planned, Instant now, Plan.Builder plan) {
            boolean crowded = planned.stream().anyMatch(PlannedStep::isOverLimit);
            Duration patience = crowded ? shift.request().timeout() : REPORTS_LAG;
            Instant since = deferredSince.orElse(now);
            if (!(crowded || planned.stream().anyMatch(PlannedStep::isRefusedByReports))
                    || (!patience.isZero() && new Timer(since, now).hasLasted(patience))) {
                return Optional.empty();
            }
            String what = crowded
                    ? Words.some(planned.stream()
                                    .flatMap(each -> each.unavailable().stream())
                                    .distinct()
                                    .toList()) + " to be back in service"
                    : "the members to report after the last restore";
            planned.get(0).clusters().forEach(name -> plan.tell(new Waits(name, what)));
            plan.pause(Plan.Pause.A_SECOND);
            return Optional.of(new Idle(updated, Optional.of(since)));
        }

        private static RollReconciler begin(Shift shift, Reading read, Instant now, Plan.Builder plan) {
            PlannedStep step = read.planned().get(0);
            int number = read.roll().lastStep() + 1;
            Shift judged = shift.with(shift.steps().replanned(read.planned(), read.roll(), true));
            if (judged.steps().refusal().isPresent()) {
                String first = step.clusters().get(0);
                return judged.fail(first, "the step of cluster " + first + " is not begun");
            }
            int count = judged.steps().countWith(step, number, read.roll());
            for (String name : step.clusters()) {
                List<String> unhealthy = read.unhealthy().getOrDefault(name, List.of());
                plan.add(new Action.StoreRecord(
                        name, each -> shift.driver().begin(each, number, count, step.stage(), unhealthy, now), true));
            }
            return judged.idle();
        }
    }

    /** The window is closed. That may last for days, so the clusters are read only now and then, for a pause. */
    record Resting(Shift shift, Instant since) implements RollReconciler {
        private static final Duration BETWEEN_READINGS = Duration.ofSeconds(5);

        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            plan.pause(Plan.Pause.A_SECOND);
            return Duration.between(since, context.now()).abs().compareTo(BETWEEN_READINGS) < 0 ? this : shift.idle();
        }
    }

    /**
     * No cluster is left to begin, or the roll has stopped or paused.
     *
     * @param pause why it has paused
     */
    record Ended(Shift shift, Optional<Failure> failure, Optional<String> pause) implements RollReconciler {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            return this;
        }
    }
}
