package io.fedctl.api.impact;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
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
        return of(workload.id(), workload.placement(), evictedFrom, after, later, stranded, why, remedy);
    }

    /** The same, from a given placement. */
    public static Prediction of(
            Workload.Id id,
            Map<String, Integer> before,
            Collection<String> evictedFrom,
            Map<String, Integer> after,
            Prediction.@Nullable Later later,
            boolean stranded,
            Collection<String> why,
            List<String> remedy) {
        Verdict verdict = after.equals(before) ? Verdict.STAYS : Verdict.MOVES;
        if (!evictedFrom.isEmpty() || later != null) {
            verdict = evictedFrom.isEmpty() ? Verdict.EVICTED_LATER : Verdict.EVICTED;
        }
        return new Prediction(
                id, verdict, List.copyOf(evictedFrom), before, after, later, stranded, String.join("; ", why), remedy);
    }

    /** The replicas in a placement. */
    public static long total(Map<String, Integer> placement) {
        long total = 0;
        for (int replicas : placement.values()) {
            total += replicas;
        }
        return total;
    }

    /** A prediction with more risks. */
    public static Prediction withRisks(Prediction prediction, List<Risk> more) {
        return more.isEmpty() ? prediction : amended(prediction, prediction.stranded(), List.of(), more);
    }

    public static boolean has(Prediction prediction, Risk.Type type) {
        for (Risk risk : prediction.risks()) {
            if (risk.type() == type) {
                return true;
            }
        }
        return false;
    }

    /** A prediction without the risks of one type. */
    public static Prediction without(Prediction prediction, Risk.Type type) {
        return new Prediction(
                prediction.workload(),
                prediction.verdict(),
                prediction.evictedFrom(),
                prediction.before(),
                prediction.after(),
                prediction.later(),
                prediction.stranded(),
                prediction.why(),
                prediction.remedy(),
                prediction.risks().stream().filter(risk -> risk.type() != type).toList());
    }

    /** A prediction with more reasons and risks. */
    public static Prediction amended(Prediction prediction, boolean stranded, List<String> reasons, List<Risk> risks) {
        if (stranded == prediction.stranded() && reasons.isEmpty() && risks.isEmpty()) {
            return prediction;
        }
        return new Prediction(
                prediction.workload(),
                prediction.verdict(),
                prediction.evictedFrom(),
                prediction.before(),
                prediction.after(),
                prediction.later(),
                stranded,
                Stream.concat(Stream.of(prediction.why()), reasons.stream())
                        .filter(why -> !why.isEmpty())
                        .collect(joining("; ")),
                prediction.remedy(),
                Stream.concat(prediction.risks().stream(), risks.stream()).toList());
    }

    /** The clusters that get a copy or more replicas, at once or later, with the most that each gains. */
    public static SortedMap<String, Integer> arrivals(Prediction prediction) {
        SortedMap<String, Integer> arrivals = new TreeMap<>();
        for (Map<String, Integer> placement : prediction.later() == null
                ? List.of(prediction.after())
                : List.of(prediction.after(), prediction.finalPlacement())) {
            placement.forEach((cluster, replicas) -> {
                Integer had = prediction.before().get(cluster);
                if (had == null || replicas > had) {
                    arrivals.merge(cluster, replicas - (had == null ? 0 : had), Math::max);
                }
            });
        }
        return arrivals;
    }

    /** The clusters that it is new on in the end. */
    public static List<String> entered(Prediction prediction) {
        return prediction.finalPlacement().keySet().stream()
                .filter(cluster -> !prediction.before().containsKey(cluster))
                .sorted()
                .toList();
    }

    /** The clusters that it is no longer on in the end. */
    public static List<String> left(Prediction prediction) {
        List<String> left = new ArrayList<>();
        for (String cluster : prediction.before().keySet()) {
            if (!prediction.finalPlacement().containsKey(cluster)) {
                left.add(cluster);
            }
        }
        Collections.sort(left);
        return left;
    }

    /** An eviction task holds only the evicted copy. What the scheduler takes from other clusters goes at once. */
    public static List<String> shrinking(Prediction prediction) {
        if (prediction.evictedFrom().isEmpty()) {
            return List.of();
        }
        return prediction.before().entrySet().stream()
                .filter(had -> !prediction.evictedFrom().contains(had.getKey())
                        && prediction.after().getOrDefault(had.getKey(), 0) < had.getValue())
                .sorted(Map.Entry.comparingByKey())
                .map(had -> "the scheduler shrinks it on " + had.getKey() + " from " + had.getValue() + " to "
                        + prediction.after().getOrDefault(had.getKey(), 0)
                        + " before the replacements are ready")
                .toList();
    }
}
