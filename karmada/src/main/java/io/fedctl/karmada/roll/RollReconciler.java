package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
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
 *   <li>{@link Idle} and {@link Choosing} read the records. Between steps, they judge the next one and begin it.
 *   <li>{@link MovePhase} drains the step's clusters, and later restores them.
 *   <li>{@link CommandPhase} runs COMMAND, and later the check.
 *   <li>{@link WaitPhase} waits for Ready, and later through the soak.
 * </ol>
 *
 * A handler stores its phase as done on each cluster, and returns to {@link Idle}.
 */
public sealed interface RollReconciler extends Reconciler<RollReconciler>
        permits RollReconciler.Idle, RollReconciler.Choosing, RollReconciler.Ended, MovePhase, CommandPhase, WaitPhase {
    Shift shift();

    @Override
    default RollReconciler stop(FedctlException cause, Consumer<Action> lastWrites) {
        boolean lost = cause instanceof Driver.LostException && !(cause instanceof Driver.ReplacedException);
        return new Ended(shift(), Optional.of(new Failure("", cause.getMessage(), lost)));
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
            Roll roll = new Roll(shift.request().reason(), fleet.list(Cluster.TYPE));
            roll.unfinished().forEach(name -> shift.driver().own(roll.cluster(name)));
            RollSteps steps = roll.work().isPresent() ? shift.steps() : shift.steps().withoutUnselected(roll);
            if (roll.work().isPresent() || steps.isFinished(roll)) {
                return new Reading(roll, steps, List.of(), Map.of());
            }
            RollPlanner planner = steps.planner(fleet, roll, shift.request().rules(), now);
            List<PlannedStep> planned = steps.allJudged() ? List.of(planner.next()) : planner.all();
            return new Reading(
                    roll, steps, planned, planned.get(0).clusters().stream().collect(toMap(name -> name, name -> Soak.unhealthy(name, planner.state()))));
        }
    }

    /**
     * The roll as it is stored now.
     *
     * @param planned between steps, the next one, and the later ones if they have yet to be judged
     * @param unhealthy by cluster of the next step, the bindings that do not run there
     */
    record Reading(Roll roll, RollSteps steps, List<PlannedStep> planned, Map<String, List<String>> unhealthy) {}

    /** The records are being read. */
    record Choosing(Shift shift, Optional<Instant> deferredSince, Action.Forecast<Reading> reading) implements RollReconciler {
        /** How long a refusal may rest on reports that lag the last restore. */
        private static final Duration REPORTS_LAG = Duration.ofMinutes(1);

        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            Reading read = context.valueOf(reading);
            Shift now = shift.with(read.steps());
            if (read.roll().work().isPresent()) {
                return handlerOf(read.roll().work().orElseThrow(), read.roll(), context, plan);
            }
            if (!read.planned().isEmpty()) {
                return defer(now, read.planned(), context, plan).orElseGet(() -> begin(now, read, context.now(), plan));
            }
            // These are no longer selected. The last write may remove the lease, which is on the first.
            read.roll().unfinished().stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(name -> plan.add(new Action.StoreRecord(name, shift.driver()::forget, true)));
            return new Ended(now, Optional.empty());
        }

        private RollReconciler handlerOf(Roll.Work work, Roll roll, ReconcileContext context, Plan.Builder plan) {
            return switch (work.phase()) {
                case DRAINING -> MovePhase.drain(shift, work, work.clusters(), roll, context, plan);
                case MAINTAINING, CHECKING -> CommandPhase.of(shift, work);
                case AWAITING_READY, SOAKING -> WaitPhase.of(shift, work, roll, context.now());
                case RESTORING -> MovePhase.restore(shift, work, roll, context, plan);
                case PENDING, DONE -> throw new IllegalArgumentException(work.phase() + " has no work");
            };
        }

        /** While what stands in a step's way may pass, the roll only waits. */
        private Optional<RollReconciler> defer(Shift now, List<PlannedStep> planned, ReconcileContext context, Plan.Builder plan) {
            boolean crowded = planned.stream().anyMatch(PlannedStep::isOverLimit);
            Duration patience = crowded ? shift.request().timeout() : REPORTS_LAG;
            Instant since = deferredSince.orElse(context.now());
            if (!(crowded || planned.stream().anyMatch(PlannedStep::isRefusedByReports))
                    || (!patience.isZero() && new Timer(since, context.now()).hasLasted(patience))) {
                return Optional.empty();
            }
            String what = crowded
                    ? Words.some(planned.stream().flatMap(each -> each.unavailable().stream()).distinct().toList()) + " to be back in service"
                    : "the members to report after the last restore";
            planned.get(0).clusters().forEach(name -> plan.tell(new Waits(name, what)));
            plan.pause(Plan.Pause.A_SECOND);
            return Optional.of(new Idle(now, Optional.of(since)));
        }

        private static RollReconciler begin(Shift shift, Reading read, Instant now, Plan.Builder plan) {
            PlannedStep step = read.planned().get(0);
            int number = read.roll().lastStep() + 1;
            Shift judged = shift.with(shift.steps().replanned(read.planned(), number, true));
            if (judged.steps().refusal().isPresent()) {
                return judged.fail(step.clusters().get(0), "the step of cluster " + step.clusters().get(0) + " is not begun");
            }
            int count = judged.steps().countWith(step, number, read.roll());
            step.clusters().forEach(name -> plan.add(new Action.StoreRecord(
                    name, cluster -> shift.driver().begin(cluster, number, count, read.unhealthy().getOrDefault(name, List.of()), now), true)));
            return judged.idle();
        }
    }

    /** Every cluster is done, or the roll has stopped. */
    record Ended(Shift shift, Optional<Failure> failure) implements RollReconciler {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            return this;
        }
    }
}
