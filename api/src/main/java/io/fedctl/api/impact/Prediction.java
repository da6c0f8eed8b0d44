package io.fedctl.api.impact;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to one workload.
 *
 * @param evictedFrom the clusters that evict it at once
 * @param after its placement once those evictions are through
 * @param later what follows when its tolerations run out
 * @param stranded whether the scheduler will find no valid placement after an eviction, at once or later
 * @param remedy the arguments of a fedctl command that would keep it in place; empty if there is none
 */
public record Prediction(
        Workload.Id workload,
        Verdict verdict,
        List<String> evictedFrom,
        Map<String, Integer> before,
        Map<String, Integer> after,
        @Nullable Later later,
        boolean stranded,
        String why,
        List<String> remedy) {
    /**
     * The evictions that wait for a toleration to run out.
     *
     * @param at when the first is due
     * @param after the placement after the last
     */
    public record Later(Instant at, List<String> evictedFrom, Map<String, Integer> after) {
        public Later {
            evictedFrom = List.copyOf(evictedFrom);
            after = Map.copyOf(after);
        }
    }

    public Prediction {
        evictedFrom = List.copyOf(evictedFrom);
        before = Map.copyOf(before);
        after = Map.copyOf(after);
        remedy = List.copyOf(remedy);
    }

    /** A prediction that names no new placement. */
    static Prediction inPlace(Workload workload, Verdict verdict, String why) {
        return new Prediction(
                workload.id(),
                verdict,
                List.of(),
                workload.placement(),
                workload.placement(),
                null,
                false,
                why,
                List.of());
    }

    /** A prediction whose verdict follows from its evictions and placements. */
    static Prediction of(
            Workload workload,
            Collection<String> evictedFrom,
            Map<String, Integer> after,
            @Nullable Later later,
            boolean stranded,
            Collection<String> why,
            List<String> remedy) {
        Verdict verdict = after.equals(workload.placement()) ? Verdict.STAYS : Verdict.MOVES;
        if (!evictedFrom.isEmpty() || later != null) {
            verdict = evictedFrom.isEmpty() ? Verdict.EVICTED_LATER : Verdict.EVICTED;
        }
        return new Prediction(
                workload.id(),
                verdict,
                List.copyOf(evictedFrom),
                workload.placement(),
                after,
                later,
                stranded,
                String.join("; ", why),
                remedy);
    }

    boolean isEvicted() {
        return verdict == Verdict.EVICTED || verdict == Verdict.EVICTED_LATER;
    }

    /** The placement when every eviction is through. */
    public Map<String, Integer> finalPlacement() {
        return later == null ? after : later.after();
    }

    /** How many replicas fewer will run in the end. */
    public int lostReplicas() {
        return Math.max(0, total(before) - total(finalPlacement()));
    }

    static int total(Map<String, Integer> placement) {
        return placement.values().stream().mapToInt(Integer::intValue).sum();
    }
}
