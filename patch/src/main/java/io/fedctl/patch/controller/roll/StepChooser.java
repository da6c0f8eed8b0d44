package io.fedctl.patch.controller.roll;

import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.roll.Cordons;
import io.fedctl.karmada.roll.PlannedStep;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollPlanner;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollRules;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the fleet for the planner: once for the whole roll, and again before each step. */
final class StepChooser {
    private static final Duration BETWEEN_PLANS = Duration.ofSeconds(2);
    private static final Duration REPORTS_LAG = Duration.ofMinutes(1);

    private final RunContext context;
    private final RollPlan plan;
    private final RollRules rules;
    private final RollReport report;
    private final NavigableSet<String> members;
    private boolean allJudged;
    private @Nullable Instant waitingSince;

    StepChooser(RunContext context, RollPlan plan, RollRules rules, RollReport report, Collection<String> members) {
        this.context = context;
        this.plan = plan;
        this.rules = rules;
        this.report = report;
        this.members = new TreeSet<>(members);
    }

    /**
     * Judges before the first write. A step that is under way is better finished than left, so a real run judges the later ones
     * only once it is.
     */
    Optional<Refusal> judgeAhead(Roll roll, boolean live) {
        dropUnselected(roll);
        boolean underWay = roll.work().isPresent();
        allJudged = !(live && underWay);
        RollPlanner planner = planner(roll);
        List<PlannedStep> steps =
                allJudged ? planner.all() : planner.underWay().stream().toList();
        steps.forEach(step -> step.clusters()
                .forEach(name -> Cordons.requireNotable(roll.cluster(name), SharedCordons.ofRoll(plan.stamp()))));
        int first = lastNumber(roll) + (underWay ? 0 : 1);
        report.planned(steps, first);
        return PlannedStep.refusalOf(steps, first)
                .map(refusal -> underWay || lastNumber(roll) > 0 ? refusal : withWaysOn(refusal, roll));
    }

    /** A roll that has begun keeps the workloads that it was planned for, so only a new one is offered a way round. */
    private Refusal withWaysOn(Refusal refusal, Roll roll) {
        if (!(refusal instanceof Refusal.OfSteps steps) || steps.objections().isEmpty() || steps.maxUnavailable() > 0) {
            return refusal;
        }
        Inventory reading = new CachedLister(context.fleet());
        WaysOn ways = WaysOn.find(skip -> PlannedStep.refusalOf(
                        planner(reading, roll, rules.skipping(skip)).all(), 1)
                .map(Refusal::objections)
                .orElse(List.of()));
        return new Refusal.OfSteps(
                steps.message(),
                steps.objections(),
                0,
                rules.drains().byTaint() ? ways.insteadOfEviction(steps.objections()) : ways);
    }

    boolean hasMore(Roll roll) {
        dropUnselected(roll);
        return members.stream().anyMatch(name -> roll.phase(name) == RollPhase.PENDING);
    }

    /** Judges the next step on fresh facts, and begins it. While what stands in its way may pass, it only waits a little. */
    void beginNext(Roll roll, StepWork work, RollProgress progress, Cancellation cancellation) {
        RollPlanner planner = planner(roll);
        List<PlannedStep> steps = allJudged ? List.of(planner.next()) : planner.all();
        PlannedStep step = steps.get(0);
        int number = lastNumber(roll) + 1;
        boolean crowded = steps.stream().anyMatch(PlannedStep::isOverLimit);
        if (crowded
                ? mayWait(plan.options().move().timeout())
                : steps.stream().anyMatch(PlannedStep::isRefusedByReports) && mayWait(REPORTS_LAG)) {
            String what = crowded
                    ? Words.some(steps.stream()
                                    .flatMap(each -> each.unavailable().stream())
                                    .distinct()
                                    .toList()) + " to be back in service"
                    : "the members to report after the last restore";
            step.clusters().forEach(name -> progress.waits(name, what));
            cancellation.sleep(BETWEEN_PLANS);
            return;
        }
        waitingSince = null;
        if (allJudged) {
            report.judged(step, number);
        } else {
            report.planned(steps, number);
            allJudged = true;
        }
        Optional<Refusal> refusal = PlannedStep.refusalOf(steps, number);
        if (refusal.isPresent()) {
            report.refuse(refusal.get());
            throw new StepFailure(
                    step.clusters().get(0),
                    "the step of cluster " + step.clusters().get(0) + " is not begun");
        }
        Predicate<String> later = name -> members.contains(name)
                && roll.phase(name) == RollPhase.PENDING
                && !step.clusters().contains(name);
        long more = report.steps().stream()
                .filter(each -> each.clusters().stream().anyMatch(later))
                .count();
        work.begin(
                step.clusters(),
                number,
                number + (int) Math.max(more, members.stream().anyMatch(later) ? 1 : 0),
                planner.state());
    }

    private boolean mayWait(Duration timeout) {
        Instant now = context.clock().instant();
        waitingSince = waitingSince == null ? now : waitingSince;
        return timeout.isZero() || now.isBefore(waitingSince.plus(timeout));
    }

    /** A colleague takes a cluster out of a roll by changing its labels before its step. */
    private void dropUnselected(Roll roll) {
        for (String name : List.copyOf(members)) {
            Resource cluster = roll.fleet().get(name);
            if (cluster == null || (roll.phase(name) == RollPhase.PENDING && !plan.selects(cluster))) {
                members.remove(name);
                report.drop(name, cluster == null ? "was deleted" : "no longer matches the selector");
            }
        }
    }

    private RollPlanner planner(Roll roll) {
        return planner(context.fleet(), roll, rules);
    }

    private RollPlanner planner(Inventory fleet, Roll roll, RollRules by) {
        return new RollPlanner(
                fleet, roll, members, by, context.clock().instant().truncatedTo(ChronoUnit.SECONDS));
    }

    private static int lastNumber(Roll roll) {
        return roll.latestStep().map(RollRecord::step).orElse(0);
    }
}
