package io.fedctl.platforms.ocm;

import io.fedctl.api.impact.Departures;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Where one Placement may end up, and how that reads as a prediction.
 *
 * @param soon its decisions once the controller has taken in the change
 * @param last its decisions once its tolerations have run out too
 */
record Outcome(Prospects prospects, Bounds soon, Bounds last) {
    /**
     * Empty if the change has no bearing on it.
     *
     * @param touched whether the change is to the Placement, or to a cluster that it has selected
     * @param taints those that it is asked to bear
     */
    Optional<Prediction> prediction(boolean touched, List<Taint> taints) {
        OcmPlacement placement = prospects.placement();
        if (prospects.problem().isPresent() && prospects.choosesAgain()) {
            return touched || !soon.equals(prospects.selected())
                    ? Optional.of(Prediction.inPlace(
                            placement, Verdict.UNKNOWN, prospects.problem().get()))
                    : Optional.empty();
        }
        Departures departures = departures();
        boolean stranded = isShort(last.possible().cardinality()) && isWorseOff(departures);
        if (departures.isEmpty() && !stranded && soon.equals(prospects.selected())) {
            return touched
                    ? Optional.of(Prediction.inPlace(placement, Verdict.STAYS, whyItStays(taints)))
                    : Optional.empty();
        }
        Set<String> why = departures.why();
        explain(prospects.selected(), soon, now(), why);
        if (!departures.pending().isEmpty()) {
            explain(soon, last, Instant.MAX, why);
        }
        if (stranded && departures.isEmpty()) {
            add(why, "it was already due to leave ", leavingAnyway(Instant.MAX), "");
        }
        if (stranded) {
            why.add(
                    last.possible().isEmpty()
                            ? "no other cluster qualifies"
                            : "fewer clusters qualify than its numberOfClusters");
        }
        if (!stranded && isUndecided(departures)) {
            return Optional.of(Prediction.inPlace(placement, Verdict.UNKNOWN, String.join("; ", why)));
        }
        return Optional.of(Prediction.of(
                placement.id(),
                placement.placement(),
                departures.due().keySet(),
                certain(soon),
                departures.pending().isEmpty() ? null : departures.later(certain(last)),
                stranded,
                why,
                remedy(departures)));
    }

    /** The evictions that this change brings about or brings forward. */
    private Departures departures() {
        Departures departures = new Departures(new TreeMap<>(), new TreeMap<>());
        Bounds held = prospects.selected().union(Bounds.exactly(soon.certain()));
        for (String cluster : hub().names(held.certain().stream())) {
            Optional<Eviction> anyway = evictionAnyway(cluster);
            prospects
                    .placement()
                    .eviction(hub().taints(cluster), now())
                    .filter(eviction -> anyway.isEmpty()
                            || (!anyway.get().isDue(now())
                                    && eviction.at().isBefore(anyway.get().at())))
                    .filter(eviction -> eviction.isDue(now()) || soon.possible().get(hub().number(cluster)))
                    .ifPresent(eviction ->
                            (eviction.isDue(now()) ? departures.due() : departures.pending()).put(cluster, eviction));
        }
        return departures;
    }

    private Optional<Eviction> evictionAnyway(String cluster) {
        return prospects.was().placement().has(cluster)
                ? prospects.was().eviction(prospects.change().before().taints(cluster), now())
                : Optional.empty();
    }

    private List<String> leavingAnyway(Instant by) {
        return hub().names(prospects.selected().certain().stream()).stream()
                .filter(cluster -> evictionAnyway(cluster)
                        .filter(eviction -> eviction.isDue(by))
                        .isPresent())
                .toList();
    }

    private boolean isShort(int clusters) {
        return clusters < prospects.placement().wanted().orElse(1);
    }

    /** Whether the change evicts it, or takes away where an earlier eviction would have sent it. */
    private boolean isWorseOff(Departures departures) {
        return !departures.isEmpty()
                || (!leavingAnyway(Instant.MAX).isEmpty()
                        && last.possible().cardinality()
                                < prospects
                                        .eligibilityBefore(Instant.MAX)
                                        .given(prospects.selected())
                                        .possible()
                                        .cardinality());
    }

    /** An eviction can be stated without its destination, as long as there surely is one. */
    private boolean isUndecided(Departures departures) {
        if (!departures.isEmpty()) {
            return isShort(
                    prospects.eligibility(Instant.MAX).given(last).certain().cardinality());
        }
        List<String> overdue = leavingAnyway(now());
        boolean onlyReplacesOverdue = !overdue.isEmpty()
                && prospects.placement().placement().clusters().stream()
                        .allMatch(cluster ->
                                overdue.contains(cluster) || soon.certain().get(hub().number(cluster)));
        return !soon.isExact() && !onlyReplacesOverdue;
    }

    private void explain(Bounds from, Bounds to, Instant time, Set<String> why) {
        Bounds tolerated = prospects.placement().tolerated(hub(), now(), time).ifSelected();
        IntPredicate dropped = cluster -> !to.possible().get(cluster);
        IntPredicate matches = prospects.matching().possible()::get;
        List<String> overdue = leavingAnyway(now()).stream()
                .filter(cluster -> dropped.test(hub().number(cluster)))
                .toList();
        add(why, "it was already due to leave ", overdue, "");
        add(why, "", names(from, dropped.and(matches.negate())), " no longer meets its predicates and cluster sets");
        add(
                why,
                "",
                names(from, dropped.and(matches).and(tolerated.certain()::get)),
                " is outscored when it chooses again");
        add(why, "", names(to, cluster -> !from.certain().get(cluster)), " can take it");
        if (!to.isExact()) {
            why.add(leftOpen(to));
        }
    }

    private String leftOpen(Bounds decision) {
        String candidates = Words.some(hub().names(decision.doubtful()));
        if (decision.doubtful()
                .anyMatch(cluster -> !prospects.matching().certain().get(cluster))) {
            return "a CEL predicate is not modelled, so it may or may not select " + candidates;
        }
        int vacancies = prospects.placement().wanted().orElse(Integer.MAX_VALUE)
                - decision.certain().cardinality();
        if (vacancies >= decision.doubtful().count()) {
            return "the order of events decides whether it selects " + candidates;
        }
        return Words.count(vacancies, decision.certain().isEmpty() ? "cluster" : "more cluster")
                + " will be chosen by score among " + candidates + ", depending on "
                + (prospects.prioritizers().addOns() > 0 ? "add-on scores" : "the order in which Placements choose");
    }

    private String whyItStays(List<Taint> taints) {
        if (prospects.placement().whyUnscheduled().isPresent()) {
            return prospects.placement().whyUnscheduled().get();
        }
        List<String> leaving = leavingAnyway(Instant.MAX).stream()
                .filter(cluster -> prospects
                        .placement()
                        .eviction(hub().taints(cluster), now())
                        .isPresent())
                .toList();
        return leaving.isEmpty()
                ? Departures.whyItStays(taints, Effect.NO_SELECT)
                : "it is already due to leave " + Words.some(leaving) + ", and this change brings nothing forward";
    }

    /** None for a cluster that is down, where staying is no help. */
    private List<String> remedy(Departures departures) {
        OcmPlacement placement = prospects.placement();
        boolean down = departures.clusters().stream()
                .anyMatch(cluster ->
                        hub().cluster(cluster).filter(ManagedCluster::isDown).isPresent());
        List<String> policy = List.of(
                "placement/" + placement.id().name(), "-n", placement.id().namespace());
        return down ? List.of() : departures.remedy(placement, policy, hub()::taints, now());
    }

    private static void add(Set<String> why, String before, List<String> clusters, String after) {
        if (!clusters.isEmpty()) {
            why.add(before + Words.some(clusters) + after);
        }
    }

    private List<String> names(Bounds clusters, IntPredicate test) {
        return hub().names(clusters.certain().stream().filter(test));
    }

    private Placement certain(Bounds decision) {
        return Placement.of(hub().names(decision.certain().stream()), name -> 0);
    }

    private Hub hub() {
        return prospects.change().after();
    }

    private Instant now() {
        return prospects.change().now();
    }
}
