package io.fedctl.api.impact;

import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A consequence that a change must not have. What is unknown fails every gate. */
public enum Gate {
    EVICTED,
    STRANDED,
    /** Refuses what {@link #STRANDED} does, and any {@link Risk}. */
    AT_RISK;

    /** Why the gate refuses a change with this impact; empty if it lets it pass. */
    public Optional<String> objection(Impact impact) {
        List<String> objections = new ArrayList<>();
        if (this == EVICTED) {
            add(objections, impact.where(Prediction::isEvicted), "would be evicted");
        } else {
            add(objections, impact.where(Prediction::stranded), "would be stranded");
            add(
                    objections,
                    impact.where(each -> impact.strandingUnknown() && each.isEvicted() && !each.stranded()),
                    "would be evicted and may be stranded");
        }
        if (this == AT_RISK) {
            for (Risk.Type type : Risk.Type.values()) {
                add(
                        objections,
                        impact.where(each ->
                                !each.stranded() && each.risks().stream().anyMatch(risk -> risk.type() == type)),
                        "would be at risk (" + type + ")");
            }
        }
        add(objections, impact.where(each -> each.verdict() == Verdict.UNKNOWN), "cannot be judged");
        return objections.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", objections));
    }

    private static void add(List<String> objections, List<Workload.Id> workloads, String fate) {
        if (!workloads.isEmpty()) {
            objections.add(Words.some(workloads) + " " + fate);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
