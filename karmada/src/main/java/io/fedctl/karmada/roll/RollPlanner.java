package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Inventory;
import io.fedctl.karmada.model.FleetState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Divides what is left of a roll into steps, and judges each on the fleet as the earlier ones will leave it. */
public final class RollPlanner {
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
    public RollPlanner(Inventory fleet, Roll roll, Collection<String> members, RollRules rules, Instant now) {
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
        this.limit = rules.maxUnavailable()
                .orElse(domains.values().stream().mapToInt(Long::intValue).max().orElse(1));
        forecast.state().clusters().stream()
                .filter(cluster -> !cluster.isReady()
                        || !cluster.hasReadyNodes()
                        || Cordons.isDrainedByOthers(cluster.resource(), roll.reason()))
                .forEach(cluster -> unavailable.add(cluster.name()));
        this.pending = order(members.stream()
                .filter(name -> roll.phase(name) == RollPhase.PENDING)
                .toList());
    }

    /** The fleet that it plans on. */
    public FleetState state() {
        return forecast.state();
    }

    /** The step that is under way, if any, and then all the others. */
    public List<PlannedStep> all() {
        List<PlannedStep> steps = new ArrayList<>();
        underWay().ifPresent(steps::add);
        while (!pending.isEmpty()) {
            steps.add(next());
        }
        return steps;
    }

    /** The step that an earlier driver began. Only what it has yet to drain is judged. */
    public Optional<PlannedStep> underWay() {
        List<String> begun = roll.where(RollPhase::isUnderWay);
        if (begun.isEmpty()) {
            return Optional.empty();
        }
        List<String> toDrain = roll.where(phase -> phase.resumed() == RollPhase.DRAINING);
        Impact impact = toDrain.isEmpty() ? Impact.NONE : forecast.draining(toDrain);
        forecast.assumeRestored(begun.stream().filter(not(this::staysClosed)).collect(toSet()));
        passed(begun);
        return Optional.of(new PlannedStep(
                begun, rules.domainOf(roll.cluster(begun.get(0))), impact, judge(impact), List.of(), limit));
    }

    /** Plans one more step. Some cluster must be pending. */
    public PlannedStep next() {
        String domain = rules.domainOf(roll.cluster(pending.get(0)));
        List<String> candidates = domain.isEmpty() && !rules.isByCluster()
                ? List.of(pending.get(0))
                : pending.stream()
                        .filter(name -> rules.domainOf(roll.cluster(name)).equals(domain))
                        // A cluster that is down may stop the roll, so it is not taken before its turn.
                        .filter(name ->
                                !rules.isByCluster() || name.equals(pending.get(0)) || !unavailable.contains(name))
                        .toList();
        List<String> most = new ArrayList<>(candidates.subList(0, 1));
        candidates.stream().skip(1).forEach(name -> {
            if (fits(with(most, name))) {
                most.add(name);
            }
        });
        PlannedStep step = judged(most, domain);
        boolean wholeDomain = !rules.isByCluster() && most.size() == candidates.size();
        if (most.size() > 1 && !wholeDomain && !isSafe(step)) {
            step = packed(candidates, domain);
        }
        pending.removeAll(step.clusters());
        passed(step.clusters());
        return step;
    }

    /** Starts with the first cluster, and adds each that is safe to lose with those so far. */
    private PlannedStep packed(List<String> candidates, String domain) {
        PlannedStep step = judged(candidates.subList(0, 1), domain);
        int passedOver = isSafe(step) ? 0 : MOST_PASSED_OVER;
        for (String name : candidates.subList(1, candidates.size())) {
            List<String> more = with(step.clusters(), name);
            if (passedOver < MOST_PASSED_OVER && fits(more)) {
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
        return new PlannedStep(
                clusters.stream().sorted().toList(),
                domain,
                impact,
                judge(impact),
                unavailable.stream().filter(not(clusters::contains)).toList(),
                limit);
    }

    private Optional<Refusal> judge(Impact impact) {
        return rules.consent().where(not(forecast.state()::isReady)).judge(impact);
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
        clusters.stream().filter(this::staysClosed).forEach(keptEmpty::add);
        clusters.stream()
                .filter(name -> !Cordons.isDrainedByOthers(roll.cluster(name), roll.reason()))
                .forEach(unavailable::remove);
    }

    private boolean staysClosed(String name) {
        return Cordons.colleagues(roll.cluster(name), roll.reason()).isPresent();
    }

    /** By domain and name. What a roll of this reason left out of service goes first, and what has no domain goes last. */
    private List<String> order(List<String> names) {
        return names.stream()
                .sorted(comparing((String name) -> Cordons.rollThatClosed(roll.cluster(name))
                                .filter(roll.reason()::equals)
                                .isEmpty())
                        .thenComparing(
                                name -> rules.domainOf(roll.cluster(name)).isEmpty())
                        .thenComparing(name -> rules.domainOf(roll.cluster(name)))
                        .thenComparing(Comparator.naturalOrder()))
                .collect(toCollection(ArrayList::new));
    }

    private static List<String> with(List<String> names, String more) {
        return Stream.concat(names.stream(), Stream.of(more)).toList();
    }
}
