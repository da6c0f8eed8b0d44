package io.fedctl.api.report.internal;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an impact differs from one that somebody has agreed to. */
public record ImpactDrift(Impact agreed, Impact now) {
    /** Names the workloads that are now stranded, at risk or unknown, and were not then; empty if there is none. */
    public Optional<String> worsening() {
        Map<Workload.Id, Prediction> then = byWorkload(agreed);
        Map<String, List<Workload.Id>> byFate = new LinkedHashMap<>();
        now.predictions()
                .forEach(each -> newFate(then.get(each.workload()), each)
                        .ifPresent(fate -> byFate.computeIfAbsent(fate, unused -> new ArrayList<>())
                                .add(each.workload())));
        return byFate.isEmpty()
                ? Optional.empty()
                : Optional.of(byFate.entrySet().stream()
                        .map(each -> Words.some(each.getValue()) + " would now be " + each.getKey())
                        .collect(joining("; ")));
    }

    /** The workloads that are now evicted and were not then, but are no worse off for it. */
    public List<Workload.Id> furtherEvictions() {
        Map<Workload.Id, Prediction> then = byWorkload(agreed);
        return now.where(each -> {
            Prediction earlier = then.get(each.workload());
            return each.isEvicted()
                    && (earlier == null || !earlier.isEvicted())
                    && newFate(earlier, each).isEmpty();
        });
    }

    /** What is new and bad in a prediction. Nothing is worse than stranded, and each type of risk counts by itself. */
    static Optional<String> newFate(@Nullable Prediction then, Prediction now) {
        if (then != null && then.stranded()) {
            return Optional.empty();
        }
        if (now.stranded()) {
            return Optional.of("stranded");
        }
        if (now.verdict() == Verdict.UNKNOWN && (then == null || then.verdict() != Verdict.UNKNOWN)) {
            return Optional.of("unknown");
        }
        return now.risks().stream()
                .map(Risk::type)
                .filter(type -> then == null || then.risks().stream().noneMatch(risk -> risk.type() == type))
                .findFirst()
                .map(type -> "at risk (" + type + ")");
    }

    static Map<Workload.Id, Prediction> byWorkload(@Nullable Impact impact) {
        Map<Workload.Id, Prediction> predictions = new LinkedHashMap<>();
        if (impact != null) {
            impact.predictions().forEach(each -> predictions.putIfAbsent(each.workload(), each));
        }
        return predictions;
    }
}
