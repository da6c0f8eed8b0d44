package io.fedctl.api.impact.internal.common;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds predictions. */
public final class Predictions {
    private Predictions() {}

    /** A prediction that names no new placement. */
    public static Prediction inPlace(Workload workload, Verdict verdict, String why) {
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
    public static Prediction of(
            Workload workload,
            Collection<String> evictedFrom,
            Map<String, Integer> after,
            Prediction.@Nullable Later later,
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

    /** The replicas in a placement. */
    public static int total(Map<String, Integer> placement) {
        return placement.values().stream().mapToInt(Integer::intValue).sum();
    }
}
