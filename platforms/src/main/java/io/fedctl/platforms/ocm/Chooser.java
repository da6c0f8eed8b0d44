package io.fedctl.platforms.ocm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One choice by a Placement: the feasible clusters with the highest scores, ties by name.
 *
 * @param wanted how many clusters it takes at most
 */
record Chooser(Hub hub, Eligibility eligibility, Prioritizers prioritizers, int wanted) {
    Chooser among(Eligibility other) {
        return new Chooser(hub, other, prioritizers, wanted);
    }

    /** Whether the other Placements' decisions can bear on its choice. */
    boolean heedsOthers() {
        return prioritizers.balance() != 0
                && eligibility.ifSelected().possible().cardinality() > wanted;
    }

    /** How many clusters it gets at least. */
    int fewest(Bounds selected) {
        return Math.min(wanted, eligibility.given(selected).certain().cardinality());
    }

    /** What it may choose next, given what it has now, under each of the alternative Balance scores. */
    List<Bounds> choose(Bounds selected, List<List<Range>> balanceScores) {
        Bounds feasible = eligibility.given(selected);
        if (feasible.possible().cardinality() <= wanted) {
            return List.of(feasible);
        }
        if (wanted == 0) {
            return List.of(Bounds.NONE);
        }
        IntFunction<Range> own = prioritizers.scores(hub, feasible, selected);
        if (!heedsOthers()) {
            return List.of(best(feasible, own));
        }
        return balanceScores.stream()
                .map(balance -> best(
                        feasible,
                        cluster -> own.apply(cluster).plus(balance.get(cluster).times(prioritizers.balance()))))
                .distinct()
                .toList();
    }

    /** A cluster is certain if too few can beat it, and possible unless enough must. */
    private Bounds best(Bounds feasible, IntFunction<Range> scores) {
        long[] worst = new long[hub.size()];
        long[] best = new long[hub.size()];
        feasible.possible().stream().forEach(cluster -> {
            Range rank = scores.apply(cluster).times(hub.size()).plus(Range.exactly(-cluster));
            worst[cluster] = rank.least();
            best[cluster] = rank.most();
        });
        long toBeSafe = highest(wanted + 1, best, feasible.possible());
        long toHaveAChance = highest(wanted, worst, feasible.certain());
        return new Bounds(
                Bounds.bits(feasible.certain().stream().filter(cluster -> worst[cluster] > toBeSafe)),
                Bounds.bits(feasible.possible().stream().filter(cluster -> best[cluster] >= toHaveAChance)));
    }

    private static long highest(int nth, long[] ranks, BitSet clusters) {
        long[] sorted = clusters.stream().mapToLong(cluster -> ranks[cluster]).toArray();
        Arrays.sort(sorted);
        return nth > sorted.length ? Long.MIN_VALUE : sorted[sorted.length - nth];
    }
}
