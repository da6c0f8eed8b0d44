package io.fedctl.karmada.roll;

import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Some clusters that a roll takes out together, and what that would do.
 *
 * @param domain their region, zone or provider; empty if they are not taken by one
 * @param restore the impact of the way home
 * @param unavailable the other clusters that are down, or drained for another reason, by then
 * @param limit how many clusters may be unavailable at once
 */
public record PlannedStep(
        List<String> clusters,
        String domain,
        String stage,
        Impact impact,
        Impact restore,
        Optional<Refusal> refusal,
        List<String> unavailable,
        int limit) {
    public boolean isOverLimit() {
        return !unavailable.isEmpty() && clusters.size() + unavailable.size() > limit;
    }

    public boolean isRefused() {
        return refusal.isPresent() || isOverLimit();
    }

    /** Whether it is refused for what may pass: reports that lag the last step's restore, a CronJob's run, or a failed read. */
    public boolean isRefusedByReports() {
        return refusal.stream()
                .flatMap(each -> each.objections().stream())
                .anyMatch(each -> each.harm() instanceof Objection.AtRisk risk
                        && Set.of(
                                        Risk.Type.SCALED_IN_MEMBER,
                                        Risk.Type.NO_ROOM,
                                        Risk.Type.RESTARTS_WORK,
                                        Risk.Type.UNVERIFIED)
                                .contains(risk.type()));
    }

    /** Empty if it may be taken. */
    public String whyRefused() {
        return refusal.map(Refusal::message)
                .orElseGet(() -> !isOverLimit()
                        ? ""
                        : Words.some(unavailable) + (unavailable.size() == 1 ? " is" : " are")
                                + " down or drained for another reason, so " + (clusters.size() + unavailable.size())
                                + " clusters would be unavailable, and the limit is " + limit);
    }

    /** Why a roll with these steps, by their numbers in order, is refused; empty if it is not. */
    static Optional<Refusal> refusalOf(Map<Integer, PlannedStep> steps) {
        List<PlannedStep> refused =
                steps.values().stream().filter(PlannedStep::isRefused).toList();
        if (refused.isEmpty()) {
            return Optional.empty();
        }
        Map<Objection.Harm, Set<Workload.Id>> harms = new LinkedHashMap<>();
        refused.stream()
                .flatMap(step -> step.refusal.stream())
                .flatMap(each -> each.objections().stream())
                .forEach(each -> harms.computeIfAbsent(each.harm(), unused -> new LinkedHashSet<>())
                        .addAll(each.workloads()));
        PlannedStep first = refused.get(0);
        int number = steps.entrySet().stream()
                .filter(each -> each.getValue().isRefused())
                .findFirst()
                .orElseThrow()
                .getKey();
        return Optional.of(new Refusal.OfSteps(
                "at step " + number + " (" + Words.some(first.clusters) + "), "
                        + first.whyRefused()
                        + (refused.size() > 1
                                ? "; " + Words.count(refused.size() - 1L, "later step") + " would be refused too"
                                : ""),
                harms.entrySet().stream()
                        .map(each -> new Objection(each.getKey(), List.copyOf(each.getValue())))
                        .toList(),
                refused.stream()
                        .filter(PlannedStep::isOverLimit)
                        .mapToInt(step -> step.clusters.size() + step.unavailable.size())
                        .max()
                        .orElse(0),
                WaysOn.NONE));
    }
}
