package io.fedctl.karmada.roll;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.FleetState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Divides what is left of a roll into steps, and judges each on the fleet as the earlier ones will leave it. */
final class RollPlanner {
    /** How many clusters in a row may prove unsafe to add before a step is closed. It bounds the predictions of a plan. */
    private static final int MOST_PASSED_OVER = 8;

    private final Roll roll;
    private final RollRules rules;
    private final StepForecast forecast;
    private final int limit;
    private final List<String> pending;
    private final NavigableSet<String> unavailable = new TreeSet<>();
    /** The clusters of earlier steps that a colleague's cordon keeps empty. */
    private final List<String> keptEmpty = new ArrayList<>();

    /**
     * Plans on one reading of the fleet.
     *
     * @param members all the roll's clusters, finished or not
     */
    RollPlanner(Inventory fleet, Roll roll, Collection<String> members, RollRules rules, Instant now) {
        this.roll = roll;
        this.rules = rules;
        this.forecast = new StepForecast(fleet, roll, rules.drains(), now);
        Map<String, Long> domains = members.stream()
                .map(name -> rules.domainOf(roll.cluster(name)))
                .filter(not(String::isEmpty))
                .collect(groupingBy(domain -> domain, counting()));
        if (domains.isEmpty() && !rules.isByCluster()) {
            throw new FedctlException("no selected cluster names its " + rules.by()
                    + "; set it in each cluster's spec, or use --by cluster");
        }
        if (rules.stageBy().isPresent()
                && roll.lastStep() == 0
                && members.stream()
                        .allMatch(name -> rules.stageOf(roll.cluster(name)).isEmpty())) {
            throw new FedctlException("no selected cluster has the label "
                    + Words.quote(rules.stageBy().get()) + "; correct --stage-by, or label the clusters");
        }
        this.limit = rules.maxUnavailable()
                .orElse(domains.values().stream().mapToInt(Long::intValue).max().orElse(1));
        forecast.state().clusters().stream()
                .filter(cluster -> !cluster.isReady()
                        || !cluster.hasReadyNodes()
                        || Cordons.isDrainedByOthers(cluster.resource(), roll.reason()))
                .forEach(cluster -> unavailable.add(cluster.name()));
        unavailable.addAll(roll.failed());
        this.pending = new ArrayList<>(rules.inOrder(
                roll,
                members.stream()
                        .filter(name -> roll.phase(name) == RollPhase.PENDING)
                        .collect(toSet())));
    }

    /** The fleet that it plans on. */
    FleetState state() {
        return forecast.state();
    }

    /** How many clusters may be unavailable at once. */
    int limit() {
        return limit;
    }

    /** The step that is under way, if any, and then all the others. */
    List<PlannedStep> all() {
        Optional<PlannedStep> begun = underWay();
        return Stream.concat(begun.stream(), rest().stream()).toList();
    }

    /** The steps of the clusters that are pending. */
    List<PlannedStep> rest() {
        List<PlannedStep> steps = new ArrayList<>();
        while (!pending.isEmpty()) {
            steps.add(next());
        }
        return steps;
    }

    /** The step that an earlier driver began, with the clusters that it went on without. Only what it has yet to drain is judged. */
    Optional<PlannedStep> underWay() {
        List<String> begun = roll.where(RollPhase::isUnderWay);
        if (begun.isEmpty()) {
            return Optional.empty();
        }
        List<String> toDrain = roll.where(phase -> phase.resumed() == RollPhase.DRAINING);
        Impact impact = toDrain.isEmpty() ? Impact.NONE : forecast.draining(toDrain);
        Impact restore = forecast.assumeRestored(returning(begun));
        passed(begun);
        PlannedStep step = step(begun, rules.domainOf(roll.cluster(begun.get(0))), impact, List.of());
        return Optional.of(heldToApproval(step, restore));
    }

    /** Plans one more step. Some cluster must be pending. */
    PlannedStep next() {
        PlannedStep drain = rules.approved().map(this::asApproved).orElseGet(this::largest);
        PlannedStep step = heldToApproval(drain, forecast.restoring(returning(drain.clusters()), drain.impact()));
        pending.removeAll(step.clusters());
        passed(step.clusters());
        return step;
    }

    /** Clusters that have failed may leave room for only a part of it. */
    private PlannedStep asApproved(ApprovedSteps approved) {
        Report.Step agreed = approved.stepOf(pending.get(0)).orElseThrow();
        List<String> clusters =
                agreed.clusters().stream().filter(pending::contains).toList();
        return judged(roll.failed().isEmpty() ? clusters : fitting(clusters), agreed.domain());
    }

    private PlannedStep heldToApproval(PlannedStep step, Impact restore) {
        Optional<Refusal> excess =
                rules.approved().flatMap(approved -> approved.excess(step.clusters(), step.impact(), restore));
        boolean accepted =
                rules.approved().filter(ApprovedSteps::acceptNewImpact).isPresent();
        List<String> warnings = excess
                .filter(why -> accepted)
                .map(why -> "going on under --accept-new-impact, although " + why.message())
                .stream()
                .toList();
        return new PlannedStep(
                step.clusters(),
                step.domain(),
                step.stage(),
                step.impact().and(new Impact(List.of(), List.of(), warnings, false)),
                restore,
                excess.filter(why -> !accepted).or(step::refusal),
                step.unavailable(),
                limit);
    }

    /** As many of the next clusters of one stage and domain as may go together. */
    private PlannedStep largest() {
        Resource first = roll.cluster(pending.get(0));
        String domain = rules.domainOf(first);
        List<String> alike = pending.stream()
                .filter(name -> rules.stageOf(roll.cluster(name)).equals(rules.stageOf(first))
                        && rules.domainOf(roll.cluster(name)).equals(domain))
                .limit(domain.isEmpty() && !rules.isByCluster() ? 1 : pending.size())
                .toList();
        // A cluster that is down may stop the roll, so it is not taken before its turn.
        List<String> candidates = keeping(
                alike, name -> !rules.isByCluster() || name.equals(first.name()) || !unavailable.contains(name));
        List<String> most = fitting(candidates);
        PlannedStep step = judged(most, domain);
        boolean wholeDomain = !rules.isByCluster() && most.size() == candidates.size();
        return most.size() > 1 && !wholeDomain && !isSafe(step) ? packed(candidates, domain) : step;
    }

    /** The first, and those of the others that the limit has room for. */
    private List<String> fitting(List<String> candidates) {
        List<String> most = new ArrayList<>(candidates.subList(0, 1));
        for (String name : candidates.subList(1, candidates.size())) {
            if (fits(with(most, name))) {
                most.add(name);
            }
        }
        return most;
    }

    /** No cluster that was named overtakes an earlier one. */
    private List<String> keeping(List<String> names, Predicate<String> test) {
        return (rules.names().isEmpty()
                        ? names.stream().filter(test)
                        : names.stream().takeWhile(test))
                .toList();
    }

    /** Starts with the first cluster, and adds each that is safe to lose with those so far. */
    private PlannedStep packed(List<String> candidates, String domain) {
        PlannedStep step = judged(candidates.subList(0, 1), domain);
        int mostPassedOver = rules.names().isEmpty() ? MOST_PASSED_OVER : 1;
        int passedOver = isSafe(step) ? 0 : mostPassedOver;
        for (String name : candidates.subList(1, candidates.size())) {
            List<String> more = with(step.clusters(), name);
            if (passedOver < mostPassedOver && fits(more)) {
                PlannedStep larger = judged(more, domain);
                passedOver = isSafe(larger) ? 0 : passedOver + 1;
                step = passedOver == 0 ? larger : step;
            }
        }
        return step;
    }

    private PlannedStep judged(List<String> clusters, String domain) {
        Impact impact = forecast.draining(
                Stream.concat(keptEmpty.stream(), clusters.stream()).toList());
        List<String> others =
                unavailable.stream().filter(not(clusters::contains)).toList();
        return step(clusters, domain, impact, others);
    }

    /** With no way home as yet. */
    private PlannedStep step(List<String> clusters, String domain, Impact impact, List<String> others) {
        String stage = rules.stageOf(roll.cluster(clusters.get(0)));
        Optional<Refusal> refusal =
                rules.consent().where(not(forecast.state()::isReady)).judge(impact);
        return new PlannedStep(List.copyOf(clusters), domain, stage, impact, Impact.NONE, refusal, others, limit);
    }

    /** What a user lets pass for one cluster is no reason to take more of them at once. */
    private static boolean isSafe(PlannedStep step) {
        return step.refusal().isEmpty()
                && step.impact()
                        .where(each -> each.stranded() || each.has(Risk.Type.NO_ROOM))
                        .isEmpty();
    }

    private boolean fits(List<String> clusters) {
        return unavailable.size()
                        + clusters.stream().filter(not(unavailable::contains)).count()
                <= limit;
    }

    /** A step ends only once its clusters are Ready. */
    private void passed(List<String> clusters) {
        clusters.stream().filter(roll::staysClosed).forEach(keptEmpty::add);
        clusters.stream()
                .filter(name -> !Cordons.isDrainedByOthers(roll.cluster(name), roll.reason()))
                .forEach(unavailable::remove);
    }

    private Set<String> returning(List<String> clusters) {
        return clusters.stream().filter(not(roll::staysClosed)).collect(toSet());
    }

    private static List<String> with(List<String> names, String more) {
        return Stream.concat(names.stream(), Stream.of(more)).toList();
    }
}
