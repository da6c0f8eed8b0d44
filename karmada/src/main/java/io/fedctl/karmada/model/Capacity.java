package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a Karmada cluster has room for, from its {@code status.resourceSummary}. */
public final class Capacity {
    /** Some nodes, and the ranges in which their free resources lie. */
    private record Grade(long nodes, Map<String, BigDecimal> least, Map<String, BigDecimal> below) {}

    private static final long PODS_PER_NODE = 110;
    private static final BigDecimal MOST = BigDecimal.valueOf(Integer.MAX_VALUE);

    private final JsonNode summary;
    private final JsonNode models;
    private final KarmadaVersion version;
    private final Map<String, Long> answers = new ConcurrentHashMap<>();
    private @Nullable List<Grade> grades;

    Capacity(Resource cluster, KarmadaVersion version) {
        this.summary = cluster.at("status", "resourceSummary");
        this.models = summary.path("allocatableModelings").isEmpty()
                ? MissingNode.getInstance()
                : cluster.at("spec", "resourceModels");
        this.version = version;
    }

    /** Whether the cluster reports its resources at all. */
    public boolean isKnown() {
        return !summary.path("allocatable").isEmpty();
    }

    public BigDecimal allocatable(String resource) {
        return Quantities.parse(summary.path("allocatable").path(resource));
    }

    /** What neither running nor pending Pods have asked for. */
    public BigDecimal free(String resource) {
        return allocatable(resource).subtract(requested(resource)).max(BigDecimal.ZERO);
    }

    /** What running and pending Pods have asked for. */
    public BigDecimal requested(String resource) {
        return Quantities.parse(summary.path("allocated").path(resource))
                .add(Quantities.parse(summary.path("allocating").path(resource)));
    }

    /** The scheduler's estimate of the room for replicas that each make this {@code resourceRequest}. */
    public long freeReplicas(JsonNode request) {
        return answers.computeIfAbsent(
                keyOf(request),
                key -> Math.min(
                        free(Quantities.PODS).min(MOST).longValue(),
                        gradesApply(request) ? byNodeGrades(request) : fit(request, this::free)));
    }

    /** The same for a workload that asks one cluster after another. */
    public long freeReplicas(ReplicaDemand demand) {
        Long known = answers.get(demand.requestKey());
        return known == null ? freeReplicas(demand.request()) : known;
    }

    static String keyOf(JsonNode request) {
        StringBuilder key = new StringBuilder();
        request.properties()
                .forEach(need -> key.append(need.getKey())
                        .append('=')
                        .append(need.getValue().asText())
                        .append('\n'));
        return key.toString().intern();
    }

    /** Whether the node grades leave it possible that some node has room for one such replica. */
    public boolean someNodeMayFit(Map<String, BigDecimal> request) {
        return grades().stream().allMatch(grade -> grade.nodes() == 0)
                || grades().stream()
                        .filter(grade -> grade.nodes() > 0)
                        .anyMatch(grade -> request.entrySet().stream().allMatch(need -> {
                            BigDecimal below = grade.below().get(need.getKey());
                            return below == null || need.getValue().compareTo(below) < 0;
                        }));
    }

    private boolean gradesApply(JsonNode request) {
        return !grades().isEmpty()
                && !request.isEmpty()
                && (version.simulatesNodes()
                        || request.propertyStream()
                                .allMatch(need -> grades().get(0).least().containsKey(need.getKey())
                                        || Quantities.parse(need.getValue()).signum() <= 0));
    }

    /** Each node counts with the least that its grade promises. */
    private long byNodeGrades(JsonNode request) {
        long mostOnANode = version.simulatesNodes() ? PODS_PER_NODE : Integer.MAX_VALUE;
        return grades().stream()
                .mapToLong(grade -> grade.nodes()
                        * Math.min(
                                mostOnANode,
                                fit(request, resource -> grade.least().getOrDefault(resource, BigDecimal.ZERO))))
                .sum();
    }

    private List<Grade> grades() {
        if (grades == null) {
            grades = Json.list(models, model -> new Grade(nodesIn(model), bounds(model, "min"), bounds(model, "max")));
        }
        return grades;
    }

    private long nodesIn(JsonNode model) {
        return summary.path("allocatableModelings")
                .valueStream()
                .filter(each ->
                        each.path("grade").asInt() == model.path("grade").asInt())
                .mapToLong(each -> each.path("count").asLong())
                .sum();
    }

    private static Map<String, BigDecimal> bounds(JsonNode model, String bound) {
        Map<String, BigDecimal> bounds = new HashMap<>();
        model.path("ranges")
                .valueStream()
                .filter(range -> range.has(bound))
                .forEach(range -> bounds.put(Json.text(range, "name"), Quantities.parse(range.get(bound))));
        return bounds;
    }

    private static long fit(JsonNode request, Function<String, BigDecimal> room) {
        BigDecimal replicas = MOST;
        for (Map.Entry<String, JsonNode> need : request.properties()) {
            int scale = need.getKey().equals(Quantities.CPU) ? 3 : 0;
            BigDecimal each = Quantities.parse(need.getValue()).setScale(scale, RoundingMode.CEILING);
            if (each.signum() > 0) {
                replicas = replicas.min(room.apply(need.getKey())
                        .setScale(scale, RoundingMode.CEILING)
                        .divideToIntegralValue(each));
            }
        }
        return replicas.longValue();
    }
}
