package io.fedctl.platforms.ocm;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.IntFunction;

/**
 * The weights of a Placement's {@code prioritizerPolicy}.
 *
 * @param addOns the sum of the add-on weights' sizes. Their scores are not read, so each may be anything.
 */
record Prioritizers(long steady, long balance, long cpu, long memory, long addOns) {
    static final int TOP = 100;
    static final Prioritizers NONE = new Prioritizers(0, 0, 0, 0, 0);

    private static final Range ANY_SCORE = new Range(-TOP, TOP);
    private static final String STEADY = "Steady";
    private static final String BALANCE = "Balance";
    private static final String CPU = "ResourceAllocatableCPU";
    private static final String MEMORY = "ResourceAllocatableMemory";

    static Prioritizers of(JsonNode policy) {
        Map<String, Long> builtIn = new HashMap<>(
                switch (Json.text(policy, "mode")) {
                    case "", "Additive" -> Map.of(STEADY, 1L, BALANCE, 1L);
                    case "Exact" -> Map.<String, Long>of();
                    default ->
                        throw new NotModelledException(
                                "the prioritizer mode " + Words.quote(Json.text(policy, "mode")));
                });
        long addOns = 0;
        for (JsonNode configuration : policy.path("configurations")) {
            JsonNode coordinate = configuration.path("scoreCoordinate");
            String name = Json.text(coordinate, "builtIn");
            long weight = configuration.path("weight").asInt(1);
            if (Json.text(coordinate, "type").equals("AddOn")) {
                addOns += Math.abs(weight);
            } else if (weight == 0 || List.of(STEADY, BALANCE, CPU, MEMORY).contains(name)) {
                builtIn.put(name, weight);
            } else {
                throw new NotModelledException("the prioritizer " + Words.quote(name));
            }
        }
        return new Prioritizers(
                builtIn.getOrDefault(STEADY, 0L),
                builtIn.getOrDefault(BALANCE, 0L),
                builtIn.getOrDefault(CPU, 0L),
                builtIn.getOrDefault(MEMORY, 0L),
                addOns);
    }

    /** Each feasible cluster's weighted sum, without Balance. */
    IntFunction<Range> scores(Hub hub, Bounds feasible, Bounds selected) {
        IntFunction<Range> byCpu = allocatable(hub, "cpu", cpu, feasible);
        IntFunction<Range> byMemory = allocatable(hub, "memory", memory, feasible);
        return cluster -> new Range(
                        selected.certain().get(cluster) ? TOP : 0,
                        selected.possible().get(cluster) ? TOP : 0)
                .times(steady)
                .plus(byCpu.apply(cluster))
                .plus(byMemory.apply(cluster))
                .plus(ANY_SCORE.times(addOns));
    }

    private static IntFunction<Range> allocatable(Hub hub, String resource, long weight, Bounds feasible) {
        if (weight == 0) {
            return cluster -> Range.exactly(0);
        }
        List<OptionalDouble> amounts = hub.allocatable(resource);
        DoubleSummaryStatistics all = spread(amounts, feasible.possible());
        DoubleSummaryStatistics certain = feasible.isExact() ? all : spread(amounts, feasible.certain());
        boolean scaleIsKnown = certain.getMin() == all.getMin() && certain.getMax() == all.getMax();
        return cluster -> {
            OptionalDouble amount = amounts.get(cluster);
            if (amount.isEmpty()) {
                return Range.exactly(0);
            }
            return (scaleIsKnown ? Range.exactly(scale(amount.getAsDouble(), all)) : ANY_SCORE).times(weight);
        };
    }

    private static DoubleSummaryStatistics spread(List<OptionalDouble> amounts, BitSet clusters) {
        DoubleSummaryStatistics spread = new DoubleSummaryStatistics();
        clusters.stream().forEach(cluster -> amounts.get(cluster).ifPresent(spread));
        return spread;
    }

    private static long scale(double amount, DoubleSummaryStatistics among) {
        double width = among.getMax() - among.getMin();
        return width == 0 ? TOP : (long) (((amount - among.getMin()) / width - 0.5) * 2 * TOP);
    }
}
