package io.fedctl.api.report;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.gate.Objection;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an impact differs from one that somebody has agreed to. */
public record ImpactDrift(Impact agreed, Impact now) {
    /** The workloads that are now stranded, at risk or unknown, and were not then; and those whose owners' rules have changed. */
    public List<Objection> worsening() {
        Map<Workload.Id, Prediction> then = byWorkload(agreed);
        Map<Objection.Harm, List<Workload.Id>> byHarm = new LinkedHashMap<>();
        for (Prediction each : now.predictions()) {
            Prediction earlier = then.get(each.workload());
            List<Objection.Harm> harms = new ArrayList<>(newHarms(earlier, each));
            if (earlier != null && !binding(earlier, earlier).equals(binding(each, earlier))) {
                harms.add(Objection.Fate.RULES_CHANGED);
            }
            harms.forEach(harm ->
                    byHarm.computeIfAbsent(harm, unused -> new ArrayList<>()).add(each.workload()));
        }
        return byHarm.entrySet().stream()
                .map(each -> new Objection(each.getKey(), each.getValue()))
                .toList();
    }

    /** The workloads that are now evicted and were not then, but are no worse off for it. */
    public List<Workload.Id> furtherEvictions() {
        Map<Workload.Id, Prediction> then = byWorkload(agreed);
        return now.where(each -> {
            Prediction earlier = then.get(each.workload());
            return each.isEvicted()
                    && (earlier == null || !earlier.isEvicted())
                    && newHarms(earlier, each).isEmpty();
        });
    }

    /**
     * What is new and bad in a prediction. Each type of risk counts by itself, and each deletion on its own cluster.
     * Only a deletion is worse than to be stranded.
     */
    public static List<Objection.Harm> newHarms(@Nullable Prediction then, Prediction now) {
        List<Risk> known = then == null ? List.of() : then.risks();
        boolean wasStranded = then != null && then.stranded();
        List<Objection.Harm> harms = new ArrayList<>();
        if (!wasStranded && now.stranded()) {
            harms.add(Objection.Fate.STRANDED);
        } else if (!wasStranded
                && now.verdict() == Verdict.UNKNOWN
                && (then == null || then.verdict() != Verdict.UNKNOWN)) {
            harms.add(Objection.Fate.UNKNOWN);
        }
        now.risks().stream()
                .filter(risk -> isDeletion(risk) || !(wasStranded || now.stranded()))
                .filter(risk -> known.stream()
                        .noneMatch(each -> each.type() == risk.type()
                                && (!isDeletion(risk) || each.cluster().equals(risk.cluster()))))
                .map(Risk::type)
                .distinct()
                .forEach(type -> harms.add(new Objection.AtRisk(type)));
        return harms;
    }

    /** The rules that must be as agreed. A new word on data changes nothing but risks, unless it calls off an agreed copy. */
    private static Map<String, String> binding(Prediction prediction, Prediction agreed) {
        boolean dataCounts = agreed.has(Risk.Type.PAUSE)
                || agreed.rules().stream().anyMatch(rule -> rule.annotation().equals(Prediction.Rule.DATA));
        return prediction.rules().stream()
                .filter(rule -> dataCounts || !rule.annotation().equals(Prediction.Rule.DATA))
                .collect(toMap(Prediction.Rule::annotation, Prediction.Rule::value, (first, second) -> first));
    }

    private static boolean isDeletion(Risk risk) {
        return risk.type() == Risk.Type.DATA_LOSS;
    }

    public static Map<Workload.Id, Prediction> byWorkload(@Nullable Impact impact) {
        Map<Workload.Id, Prediction> predictions = new LinkedHashMap<>();
        if (impact != null) {
            impact.predictions().forEach(each -> predictions.putIfAbsent(each.workload(), each));
        }
        return predictions;
    }
}
