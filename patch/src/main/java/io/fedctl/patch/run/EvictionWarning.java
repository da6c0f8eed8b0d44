package io.fedctl.patch.run;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The look that is taken before an evicting taint is added, unasked. It informs, and never stands in the way. */
final class EvictionWarning {
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final Set<Effect> EVICTING = Set.of(Effect.NO_EXECUTE, Effect.NO_SELECT);
    private static final int MOST_NAMED = 10;

    private EvictionWarning() {}

    static boolean addsEvictingTaint(Change change) {
        List<Taint> before = change.before().taints();
        return change.after().taints().stream()
                .anyMatch(taint -> EVICTING.contains(taint.effect()) && !taint.isAmong(before));
    }

    /**
     * Names what is stranded or at risk, and says how to take the change back.
     *
     * @param run its ID; empty if it is not in the history
     */
    static List<String> warnings(Impact impact, String run) {
        List<Prediction> endangered = impact.predictions().stream()
                .filter(each -> each.stranded() || !each.risks().isEmpty())
                .toList();
        if (endangered.isEmpty()) {
            return List.of();
        }
        List<String> warnings = endangered.stream()
                .limit(MOST_NAMED)
                .map(each -> each.workload()
                        + (each.stranded()
                                ? " will be stranded: " + each.why()
                                : " is at risk: " + Words.some(each.risks())))
                .collect(toCollection(ArrayList::new));
        if (endangered.size() > MOST_NAMED) {
            warnings.add("stranded or at risk too: " + Words.count(endangered.size() - MOST_NAMED, "more workload"));
        }
        warnings.add("to take this back, " + (run.isEmpty() ? "remove the taint" : "run: fedctl undo " + run)
                + (impact.karmadaVersion().isEmpty() ? "" : "; fedctl restore then brings home what has left"));
        return warnings;
    }
}
