package io.fedctl.api.gate;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import java.util.List;

/** One kind of harm that stands in a change's way, and the workloads that would come to it. */
public record Objection(Harm harm, List<Workload.Id> workloads) {
    /** What would happen to a workload. */
    public sealed interface Harm {
        /** As {@code stranded}, to follow "would be". */
        String word();
    }

    /** The harms that are no {@link Risk}. */
    public enum Fate implements Harm {
        EVICTED("evicted"),
        STRANDED("stranded"),
        /** The model stops at the eviction. */
        PERHAPS_STRANDED("evicted and may be stranded"),
        UNKNOWN("unknown"),
        /** Its owner's annotations are not those that were agreed to. */
        RULES_CHANGED("under other rules of its owner");

        private final String word;

        Fate(String word) {
            this.word = word;
        }

        @Override
        public String word() {
            return word;
        }
    }

    /** A risk of one type. */
    public record AtRisk(Risk.Type type) implements Harm {
        @Override
        public String word() {
            return "at risk (" + type + ")";
        }
    }

    public Objection {
        workloads = List.copyOf(workloads);
    }
}
