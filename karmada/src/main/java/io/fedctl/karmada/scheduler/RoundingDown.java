package io.fedctl.karmada.scheduler;

import static java.util.Comparator.comparingLong;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** How Karmada divided replicas up to v1.15. */
final class RoundingDown {
    private RoundingDown() {}

    /**
     * Rounds each share down, and hands out the rest by weight, then by earlier replicas. Karmada breaks the ties that
     * remain by chance; here they go by name.
     */
    static Map<String, Integer> divide(int replicas, Map<String, Long> weights, Map<String, Integer> earlier) {
        Map<String, Integer> shares = shares(replicas, weights);
        weights.keySet().stream()
                .sorted(comparingLong((String name) -> -weights.getOrDefault(name, 0L))
                        .thenComparingInt(name -> -earlier.getOrDefault(name, 0))
                        .thenComparing(name -> name))
                .limit(replicas - total(shares))
                .forEach(name -> shares.merge(name, 1, Integer::sum));
        return shares;
    }

    static int total(Map<String, Integer> shares) {
        return shares.values().stream().mapToInt(share -> share).sum();
    }

    /** Each exact share, rounded down. If no weight is positive, all count alike. */
    static Map<String, Integer> shares(int replicas, Map<String, Long> weights) {
        BigInteger total = weights.values().stream().map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
        Map<String, Integer> shares = new HashMap<>();
        weights.forEach((name, weight) -> shares.put(
                name,
                total.signum() == 0
                        ? replicas / weights.size()
                        : BigInteger.valueOf(weight)
                                .multiply(BigInteger.valueOf(replicas))
                                .divide(total)
                                .intValue()));
        return shares;
    }
}
