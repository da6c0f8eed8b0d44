package io.fedctl.api.impact;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to one workload.
 *
 * @param evictedFrom the clusters that evict it at once
 * @param after its placement once those evictions are through
 * @param later what follows when its tolerations run out
 * @param stranded whether it is left with no valid placement, or with none where a replica would run, at once or later
 * @param remedy the arguments of a fedctl command that would keep it in place; empty if there is none
 * @param risks why it may not run where it is placed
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
        List<String> remedy,
        List<Risk> risks) {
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
        risks = List.copyOf(risks);
    }

    /** A prediction with no risks. */
    public Prediction(
            Workload.Id workload,
            Verdict verdict,
            List<String> evictedFrom,
            Map<String, Integer> before,
            Map<String, Integer> after,
            @Nullable Later later,
            boolean stranded,
            String why,
            List<String> remedy) {
        this(workload, verdict, evictedFrom, before, after, later, stranded, why, remedy, List.of());
    }

    /** Whether the change evicts it, at once or later. */
    public boolean isEvicted() {
        return verdict == Verdict.EVICTED || verdict == Verdict.EVICTED_LATER;
    }

    /** The placement when every eviction is through. */
    public Map<String, Integer> finalPlacement() {
        return later == null ? after : later.after();
    }

    /** How many replicas fewer will run in the end. */
    public int lostReplicas() {
        return (int) Math.min(
                Integer.MAX_VALUE, Math.max(0, Predictions.total(before) - Predictions.total(finalPlacement())));
    }
}
