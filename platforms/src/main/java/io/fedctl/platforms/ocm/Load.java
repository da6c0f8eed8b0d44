package io.fedctl.platforms.ocm;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How many decisions name each cluster, at least and at most, at any moment while Placements choose. */
final class Load {
    /** The highest count scales every score, so clusters are compared under each of its values, or a few spans of them. */
    private static final int MOST_SPANS = 6;

    private final int[] least;
    private final int[] most;

    Load(int clusters) {
        least = new int[clusters];
        most = new int[clusters];
    }

    void add(Bounds decision) {
        count(decision, 1);
    }

    void remove(Bounds decision) {
        count(decision, -1);
    }

    /** Alternative lists of the clusters' Balance scores. The real scores lie within one of them. */
    List<List<Range>> balanceScores() {
        int lowest = Arrays.stream(least).max().orElse(0);
        int highest = Arrays.stream(most).max().orElse(0);
        int span = (highest - lowest) / MOST_SPANS + 1;
        return IntStream.iterate(lowest, from -> from <= highest, from -> from + span)
                .mapToObj(from -> balanceScores(from, Math.min(highest, from + span - 1)))
                .toList();
    }

    private List<Range> balanceScores(int highestFrom, int highestTo) {
        return IntStream.range(0, least.length)
                .mapToObj(cluster -> {
                    int fullest = Math.min(most[cluster], highestTo);
                    return new Range(
                            balance(fullest, Math.max(fullest, highestFrom)), balance(least[cluster], highestTo));
                })
                .toList();
    }

    /** In floating point, as the controller has it, since its rounding decides ties. */
    static long balance(int count, int highest) {
        return count == 0 ? Prioritizers.TOP : 2 * (long) (Prioritizers.TOP * (0.5 - (double) count / highest));
    }

    private void count(Bounds decision, int step) {
        decision.certain().stream().forEach(cluster -> least[cluster] += step);
        decision.possible().stream().forEach(cluster -> most[cluster] += step);
    }
}
