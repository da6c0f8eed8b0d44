package io.fedctl.karmada.roll;

import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Some clusters that a roll takes out together, and what that would do.
 *
 * @param domain their region, zone or provider; empty if they are not taken by one
 * @param restore the impact of the way home
 * @param unavailable the other clusters that are down, or drained for another reason, by then
 * @param limit how many clusters may be unavailable at once
 */
record PlannedStep(
        List<String> clusters,
        String domain,
        String stage,
        Impact impact,
        Impact restore,
        Optional<Refusal> refusal,
        List<String> unavailable,
        int limit) {
    /** The risks of reports that lag the last step's restore, of a CronJob's run, or of a failed read. */
    private static final Set<Risk.Type> MAY_PASS =
            Set.of(Risk.Type.SCALED_IN_MEMBER, Risk.Type.NO_ROOM, Risk.Type.RESTARTS_WORK, Risk.Type.UNVERIFIED);

    boolean isOverLimit() {
        return !unavailable.isEmpty() && outOfService() > limit;
    }

    boolean isRefused() {
        return refusal.isPresent() || isOverLimit();
    }

    /** Whether it is refused for what may pass. */
    boolean isRefusedByReports() {
        return objections()
                .anyMatch(each -> each.harm() instanceof Objection.AtRisk risk && MAY_PASS.contains(risk.type()));
    }

    /** Empty if it may be taken. */
    String whyRefused() {
        if (refusal.isPresent() || !isOverLimit()) {
            return refusal.map(Refusal::message).orElse("");
        }
        return Words.some(unavailable) + (unavailable.size() == 1 ? " is" : " are")
                + " down or drained for another reason, so " + outOfService()
                + " clusters would be unavailable, and the limit is " + limit;
    }

    Report.Step numbered(int number) {
        return new Report.Step(number, clusters, domain, stage, impact, restore, whyRefused());
    }

    /** Why a roll with these steps, by their numbers in order, is refused; empty if it is not. */
    static Optional<Refusal> refusalOf(Map<Integer, PlannedStep> steps) {
        NavigableMap<Integer, PlannedStep> refused = new TreeMap<>(steps);
        refused.values().removeIf(step -> !step.isRefused());
        if (refused.isEmpty()) {
            return Optional.empty();
        }
        Map<Objection.Harm, Set<Workload.Id>> harms = new LinkedHashMap<>();
        refused.values().stream()
                .flatMap(PlannedStep::objections)
                .forEach(each -> harms.computeIfAbsent(each.harm(), unused -> new LinkedHashSet<>())
                        .addAll(each.workloads()));
        PlannedStep first = refused.firstEntry().getValue();
        String where = "at step " + refused.firstKey() + " (" + Words.some(first.clusters) + "), ";
        long later = refused.size() - 1L;
        return Optional.of(new Refusal.OfSteps(
                where
                        + first.whyRefused()
                        + (later > 0 ? "; " + Words.count(later, "later step") + " would be refused too" : ""),
                harms.entrySet().stream()
                        .map(each -> new Objection(each.getKey(), List.copyOf(each.getValue())))
                        .toList(),
                refused.values().stream()
                        .filter(PlannedStep::isOverLimit)
                        .mapToInt(PlannedStep::outOfService)
                        .max()
                        .orElse(0),
                WaysOn.NONE));
    }

    private int outOfService() {
        return clusters.size() + unavailable.size();
    }

    private Stream<Objection> objections() {
        return refusal.stream().flatMap(each -> each.objections().stream());
    }
}
