package io.fedctl.karmada.scheduler;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.ReplicaDemand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Divides a Karmada binding's replicas over the chosen clusters. */
record ReplicaDivision(PlacementRules rules, ReplicaDemand demand, KarmadaVersion version) {
    Map<String, Integer> assign(List<Candidate> chosen) throws NoPlacementException {
        Map<String, Integer> placement = new LinkedHashMap<>(2 * chosen.size());
        if (!demand.hasReplicas()
                || (rules.strategy() == PlacementRules.Strategy.DUPLICATED && demand.replicas() > 0)) {
            chosen.forEach(each -> placement.put(each.name(), demand.hasReplicas() ? demand.replicas() : 0));
            return placement;
        }
        if (rules.terms().stream().allMatch(term -> term.tiers().size() == 1)
                || rules.strategy() == PlacementRules.Strategy.DUPLICATED) {
            placement.putAll(divide(chosen, demand.replicas()));
        } else {
            overflow(chosen, placement);
        }
        placement.values().removeIf(replicas -> replicas == 0);
        if (demand.keepsEmpty()) {
            chosen.forEach(each -> placement.putIfAbsent(each.name(), 0));
        }
        return placement;
    }

    /** Fills one tier before the next gets any. */
    private void overflow(List<Candidate> chosen, Map<String, Integer> placement) throws NoPlacementException {
        int left = demand.replicas();
        for (List<Candidate> tier : chosen.stream()
                .collect(groupingBy(Candidate::tier, TreeMap::new, Collectors.toList()))
                .values()) {
            int share = (int) Math.min(left, Candidate.available(tier));
            placement.putAll(divide(tier, share));
            left -= share;
        }
        if (left > 0) {
            throw tooLittleRoom(demand.replicas() - left, demand.replicas());
        }
    }

    private Map<String, Integer> divide(List<Candidate> clusters, int replicas) throws NoPlacementException {
        return switch (rules.strategy()) {
            case DUPLICATED -> clusters.stream().collect(toMap(Candidate::name, each -> replicas));
            case STATIC_WEIGHT -> apportion(replicas, staticWeights(clusters), clusters);
            case DYNAMIC_WEIGHT, AGGREGATED -> byRoom(clusters, replicas);
        };
    }

    private Map<String, Long> staticWeights(List<Candidate> clusters) {
        Map<String, Long> weights = new HashMap<>();
        for (PlacementRules.Weight rule : rules.weights()) {
            clusters.stream()
                    .filter(each -> rule.weight() > 0 && rule.clusters().matches(each.cluster()))
                    .forEach(each -> weights.merge(each.name(), rule.weight(), Math::max));
        }
        return weights.isEmpty() ? clusters.stream().collect(toMap(Candidate::name, each -> 1L)) : weights;
    }

    /** Survivors keep their replicas, and only the shortfall is divided, unless there are too many or a rebalance is due. */
    private Map<String, Integer> byRoom(List<Candidate> clusters, int replicas) throws NoPlacementException {
        int assigned = clusters.stream().mapToInt(Candidate::assigned).sum();
        if (demand.fresh() || assigned > replicas) {
            return share(
                    replicas, clusters, demand.fresh() ? Candidate::available : Candidate::assigned, each -> false);
        }
        Map<String, Integer> placement =
                new HashMap<>(share(replicas - assigned, clusters, Candidate::free, each -> each.assigned() > 0));
        clusters.forEach(each -> placement.merge(each.name(), each.assigned(), Integer::sum));
        return placement;
    }

    /** Divides in proportion to room: over all clusters, or when aggregating over as few as will do. */
    private Map<String, Integer> share(
            int replicas, List<Candidate> clusters, ToLongFunction<Candidate> room, Predicate<Candidate> preferred)
            throws NoPlacementException {
        List<Candidate> ordered = new ArrayList<>(clusters);
        if (rules.strategy() == PlacementRules.Strategy.AGGREGATED) {
            ordered.sort(comparing((Candidate each) -> !preferred.test(each))
                    .thenComparingLong(each -> -room.applyAsLong(each)));
        }
        Map<String, Long> weights = new HashMap<>();
        long total = 0;
        for (Candidate each : ordered) {
            if (rules.strategy() != PlacementRules.Strategy.AGGREGATED || total < replicas) {
                weights.put(each.name(), room.applyAsLong(each));
                total += room.applyAsLong(each);
            }
        }
        if (total < replicas) {
            throw tooLittleRoom(total, replicas);
        }
        return apportion(replicas, weights, clusters);
    }

    private Map<String, Integer> apportion(int replicas, Map<String, Long> weights, List<Candidate> clusters) {
        return version.dividesByWebster()
                ? Webster.divide(replicas, weights, demand.uid())
                : RoundingDown.divide(
                        replicas, weights, clusters.stream().collect(toMap(Candidate::name, Candidate::assigned)));
    }

    private static NoPlacementException tooLittleRoom(long room, int needed) {
        return NoPlacementException.unmet("the other clusters have room for " + room + " of the "
                + Words.count(needed, "replica") + " to be placed");
    }
}
