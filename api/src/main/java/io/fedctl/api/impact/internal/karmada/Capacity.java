package io.fedctl.api.impact.internal.karmada;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many more replicas a Karmada cluster has room for, from its {@code status.resourceSummary}. */
final class Capacity {
    private static final String PODS = "pods";
    private static final long PODS_PER_NODE = 110;
    private static final BigDecimal MOST = BigDecimal.valueOf(Integer.MAX_VALUE);
    private static final Pattern QUANTITY = Pattern.compile(
            "([-+]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?)(?:([KMGTPE])i|([numkMGTPE]))?");

    private final JsonNode summary;
    private final JsonNode models;
    private final Map<JsonNode, Long> answers = new HashMap<>();

    Capacity(Resource cluster) {
        summary = cluster.at("status", "resourceSummary");
        models = summary.path("allocatableModelings").isEmpty()
                ? MissingNode.getInstance()
                : cluster.at("spec", "resourceModels");
    }

    /** The room for replicas that each make this {@code resourceRequest}. */
    long freeReplicas(JsonNode request) {
        return answers.computeIfAbsent(request, key -> {
            long pods = unused(PODS).max(BigDecimal.ZERO).min(MOST).longValue();
            return Math.min(
                    pods, models.isEmpty() || request.isEmpty() ? fit(request, this::unused) : byNodeGrades(request));
        });
    }

    /** Where Karmada has graded the nodes, each counts with the least that its grade promises. */
    private long byNodeGrades(JsonNode request) {
        Map<Integer, Long> nodes = new HashMap<>();
        summary.path("allocatableModelings")
                .forEach(each -> nodes.merge(
                        each.path("grade").asInt(), each.path("count").asLong(), Long::sum));
        long replicas = 0;
        for (JsonNode model : models) {
            Map<String, BigDecimal> least = new HashMap<>();
            model.path("ranges").forEach(range -> least.put(Json.text(range, "name"), quantity(range.path("min"))));
            long perNode =
                    Math.min(PODS_PER_NODE, fit(request, resource -> least.getOrDefault(resource, BigDecimal.ZERO)));
            replicas += perNode * nodes.getOrDefault(model.path("grade").asInt(), 0L);
        }
        return replicas;
    }

    private BigDecimal unused(String resource) {
        return quantity(summary.path("allocatable").path(resource))
                .subtract(quantity(summary.path("allocated").path(resource)))
                .subtract(quantity(summary.path("allocating").path(resource)));
    }

    private static long fit(JsonNode request, Function<String, BigDecimal> room) {
        BigDecimal replicas = MOST;
        for (Map.Entry<String, JsonNode> need : request.properties()) {
            int scale = need.getKey().equals("cpu") ? 3 : 0;
            BigDecimal each = quantity(need.getValue()).setScale(scale, RoundingMode.CEILING);
            if (each.signum() > 0) {
                replicas = replicas.min(room.apply(need.getKey())
                        .setScale(scale, RoundingMode.CEILING)
                        .divideToIntegralValue(each));
            }
        }
        return replicas.max(BigDecimal.ZERO).longValue();
    }

    private static BigDecimal quantity(JsonNode value) {
        Matcher quantity = QUANTITY.matcher(value.asText("0"));
        if (!quantity.matches()) {
            throw new NotModelledException("the quantity " + Words.quote(value.asText()));
        }
        BigDecimal number = new BigDecimal(quantity.group(1));
        if (quantity.group(2) != null) {
            return number.multiply(BigDecimal.valueOf(1024).pow("KMGTPE".indexOf(quantity.group(2)) + 1));
        }
        return quantity.group(3) == null
                ? number
                : number.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(quantity.group(3)) - 3));
    }
}
