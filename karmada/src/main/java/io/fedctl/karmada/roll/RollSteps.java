package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.CachedLister;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A roll's clusters, and its steps as they were last judged.
 *
 * @param members by name, as they were when this process began
 * @param allJudged whether every step has been judged, and not only the one that was under way
 */
public record RollSteps(
        RollRequest request,
        NavigableMap<String, Resource> members,
        NavigableMap<Integer, Report.Step> steps,
        boolean allJudged,
        List<String> warnings,
        Optional<Refusal> refusal) {
    public static RollSteps of(RollRequest request, Roll roll, Collection<String> names) {
        NavigableMap<String, Resource> members = new TreeMap<>();
        names.forEach(name -> members.put(name, roll.cluster(name)));
        return new RollSteps(request, members, new TreeMap<>(), false, List.of(), Optional.empty());
    }

    /**
     * Judges before the first write. A step that is under way is better finished than left, so a real run judges the later ones
     * only once it is.
     */
    public RollSteps judgedAhead(Inventory fleet, Roll roll, boolean live, Instant now) {
        RollSteps selected = withoutUnselected(roll);
        boolean underWay = !roll.where(RollPhase::isUnderWay).isEmpty();
        RollPlanner planner = selected.planner(fleet, roll, request.rules(), now);
        if (request.maxFailed() >= planner.limit()) {
            return selected.refused(new Refusal.OfSteps(
                    "a cluster that has failed stays drained, so --max-failed " + request.maxFailed()
                            + " needs a --max-unavailable of at least " + (request.maxFailed() + 1L) + ", and it is "
                            + planner.limit(),
                    List.of(),
                    0,
                    WaysOn.NONE));
        }
        List<PlannedStep> planned =
                live && underWay ? planner.underWay().stream().toList() : planner.all();
        TaintAttribution attribution = request.moves().attribution();
        planned.stream()
                .flatMap(step -> step.clusters().stream())
                .forEach(name -> Cordons.requireNotable(roll.cluster(name), attribution));
        RollSteps judged = selected.replanned(planned, roll, !(live && underWay));
        // A roll that has begun keeps the workloads that it was planned for, so only a new one is offered a way round.
        return judged.refusal
                .filter(why -> !underWay
                        && roll.lastStep() == 0
                        && request.rules().approved().isEmpty())
                .map(why -> judged.refused(judged.withWaysOn(why, fleet, roll, now)))
                .orElse(judged);
    }

    public RollSteps refused(Refusal why) {
        return new RollSteps(request, members, steps, allJudged, warnings, Optional.of(why));
    }

    public List<Report.Step> all() {
        return List.copyOf(steps.values());
    }

    public boolean isFinished(Roll roll) {
        return members.keySet().stream().allMatch(name -> roll.phase(name) == RollPhase.DONE);
    }

    /** The cluster that the next step begins with; empty if there is none to begin. */
    Optional<String> next(Roll roll) {
        Set<String> pending = members.keySet().stream()
                .filter(name -> roll.phase(name) == RollPhase.PENDING)
                .collect(toSet());
        return request.rules().inOrder(roll, pending).stream().findFirst();
    }

    /** A colleague takes a cluster out of a roll by changing its labels before its step. */
    RollSteps withoutUnselected(Roll roll) {
        NavigableMap<String, Resource> kept = new TreeMap<>(members);
        List<String> told = new ArrayList<>(warnings);
        for (String name : members.keySet()) {
            Resource cluster = roll.fleet().get(name);
            if (cluster == null
                    || (roll.phase(name) == RollPhase.PENDING
                            && !request.selects().test(cluster))) {
                kept.remove(name);
                told.add("cluster " + name + (cluster == null ? " was deleted" : " no longer matches the selector")
                        + ", and is not rolled");
            }
        }
        return new RollSteps(request, kept, steps, allJudged, told, refusal);
    }

    RollPlanner planner(Inventory fleet, Roll roll, RollRules rules, Instant now) {
        return new RollPlanner(fleet, roll, members.keySet(), rules, now.truncatedTo(ChronoUnit.SECONDS));
    }

    /** With steps that were judged just now, in place of those that they outdate. One that has begun keeps its number. */
    RollSteps replanned(List<PlannedStep> planned, Roll roll, boolean all) {
        NavigableMap<Integer, Report.Step> next = new TreeMap<>(steps);
        List<String> told = new ArrayList<>(warnings);
        Map<Integer, PlannedStep> numbered = new TreeMap<>();
        int last = roll.lastStep();
        for (PlannedStep step : planned) {
            int begun = step.clusters().stream().mapToInt(roll::stepOf).max().orElse(0);
            int number = begun > 0 ? begun : ++last;
            numbered.put(number, step);
            next.tailMap(number, false)
                    .values()
                    .removeIf(later -> !allJudged || step.clusters().containsAll(later.clusters()));
            next.put(number, step.numbered(number));
            told.addAll(step.impact().warnings());
        }
        return new RollSteps(request, members, next, all, told, PlannedStep.refusalOf(numbered));
    }

    /** How many steps the roll has, as far as is known, if this one is next. */
    int countWith(PlannedStep step, int number, Roll roll) {
        Predicate<String> later = name -> members.containsKey(name)
                && roll.phase(name) == RollPhase.PENDING
                && !step.clusters().contains(name);
        long more = steps.values().stream()
                .filter(each -> each.clusters().stream().anyMatch(later))
                .count();
        return number + (int) Math.max(more, members.keySet().stream().anyMatch(later) ? 1 : 0);
    }

    private Refusal withWaysOn(Refusal why, Inventory fleet, Roll roll, Instant now) {
        if (!(why instanceof Refusal.OfSteps refused)
                || refused.objections().isEmpty()
                || refused.maxUnavailable() > 0) {
            return why;
        }
        Inventory reading = new CachedLister(fleet);
        WaysOn ways = WaysOn.find(skip -> {
            RollPlanner planner = planner(reading, roll, request.rules().skipping(skip), now);
            Optional<Refusal> left = replanned(planner.all(), roll, true).refusal();
            return left.map(Refusal::objections).orElse(List.of());
        });
        return new Refusal.OfSteps(
                refused.message(),
                refused.objections(),
                0,
                request.moves().evicts() ? ways.insteadOfEviction(refused.objections()) : ways);
    }
}
