package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The {@code placement} of a Karmada policy, as copied into a binding.
 *
 * @param terms the alternatives in their order; a single affinity, or none, is one term without a name
 * @param spread the constraints by the field that they spread over
 * @param unmodelled the fields that may narrow the choice in ways that the model lacks
 */
public record PlacementRules(
        List<Term> terms,
        List<Toleration> tolerations,
        Map<String, Spread> spread,
        Strategy strategy,
        List<Weight> weights,
        List<String> unmodelled) {
    /** How replicas are given to the chosen clusters. */
    public enum Strategy {
        DUPLICATED,
        STATIC_WEIGHT,
        DYNAMIC_WEIGHT,
        AGGREGATED
    }

    /** One alternative: its own affinity, then those that it overflows into. */
    public record Term(String name, List<Affinity> tiers) {
        public boolean selects(MemberCluster cluster) {
            return tiers.stream().anyMatch(affinity -> affinity.matches(cluster));
        }
    }

    /** How many groups of clusters to use. */
    public record Spread(int minGroups, int maxGroups) {}

    /** The static weight of some clusters. */
    public record Weight(Affinity clusters, long weight) {}

    private static final Set<String> MODELLED = Set.of(
            "clusterAffinity", "clusterAffinities", "clusterTolerations", "spreadConstraints", "replicaScheduling");

    public static PlacementRules fromJson(JsonNode json) {
        if (!json.isObject()) {
            throw new NotModelledException("a binding without spec.placement");
        }

        JsonNode scheduling = json.path("replicaScheduling");
        return new PlacementRules(
                termsIn(json),
                tolerationsIn(json),
                spread(json.path("spreadConstraints")),
                strategyIn(scheduling)
                        .orElseThrow(() -> new NotModelledException(
                                "replica scheduling " + typeIn(scheduling) + "/" + divisionIn(scheduling))),
                Json.list(
                        scheduling.path("weightPreference").path("staticWeightList"),
                        each -> new Weight(
                                Affinity.fromJson(each.path("targetCluster")),
                                each.path("weight").asLong())),
                json.propertyStream()
                        .filter(field -> !MODELLED.contains(field.getKey())
                                && !field.getValue().isNull())
                        .map(field -> "placement." + field.getKey())
                        .toList());
    }

    public static List<Toleration> tolerationsIn(JsonNode placement) {
        return Json.list(placement.path("clusterTolerations"), Toleration::fromJson);
    }

    public static boolean divides(JsonNode placement) {
        return !typeIn(placement.path("replicaScheduling")).equals("Duplicated");
    }

    /** Like {@link #divides}, this can be read even where the rest is not modelled. */
    public static boolean dividesByStaticWeights(JsonNode placement) {
        return strategyIn(placement.path("replicaScheduling")).equals(Optional.of(Strategy.STATIC_WEIGHT));
    }

    /** Whether each cluster that qualifies gets a whole copy, so that neither their room nor their order matters. */
    public boolean takesEveryCluster() {
        return strategy == Strategy.DUPLICATED && spread.isEmpty();
    }

    /** The index of the term with this name, or of the first. */
    public int termIndex(String name) {
        return terms.size() == 1
                ? 0
                : Math.max(0, terms.stream().map(Term::name).toList().indexOf(name));
    }

    /** The alternatives alone, which can be read even where the rest is not modelled. */
    public static List<Term> termsIn(JsonNode json) {
        if (json.path("clusterAffinities").isEmpty()) {
            return List.of(new Term("", List.of(Affinity.fromJson(json.path("clusterAffinity")))));
        }
        return Json.list(json.path("clusterAffinities"), term -> {
            List<Affinity> tiers = new ArrayList<>(List.of(Affinity.fromJson(term)));
            tiers.addAll(Json.list(term.path("overflowAffinities"), Affinity::fromJson));
            return new Term(Json.text(term, "affinityName"), tiers);
        });
    }

    private static Map<String, Spread> spread(JsonNode constraints) {
        Map<String, Spread> spread = new LinkedHashMap<>();
        for (JsonNode constraint : constraints) {
            if (!Json.text(constraint, "spreadByLabel").isEmpty()) {
                throw new NotModelledException("spreadByLabel");
            }
            spread.put(
                    constraint.path("spreadByField").asText("cluster"),
                    new Spread(
                            Math.max(1, constraint.path("minGroups").asInt()),
                            constraint.path("maxGroups").asInt()));
        }
        return spread;
    }

    private static Optional<Strategy> strategyIn(JsonNode scheduling) {
        boolean dynamic =
                !Json.text(scheduling.path("weightPreference"), "dynamicWeight").isEmpty();
        return switch (typeIn(scheduling).equals("Divided") ? divisionIn(scheduling) : typeIn(scheduling)) {
            case "Duplicated" -> Optional.of(Strategy.DUPLICATED);
            case "Aggregated" -> Optional.of(Strategy.AGGREGATED);
            case "Weighted" -> Optional.of(dynamic ? Strategy.DYNAMIC_WEIGHT : Strategy.STATIC_WEIGHT);
            default -> Optional.empty();
        };
    }

    private static String typeIn(JsonNode scheduling) {
        return scheduling.isObject() ? scheduling.path("replicaSchedulingType").asText("Divided") : "Duplicated";
    }

    private static String divisionIn(JsonNode scheduling) {
        return scheduling.path("replicaDivisionPreference").asText("Weighted");
    }
}
