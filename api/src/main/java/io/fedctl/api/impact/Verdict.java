package io.fedctl.api.impact;

import java.util.Locale;

/** What a change does to one workload, from the worst to the least. */
public enum Verdict {
    EVICTED,
    EVICTED_LATER,
    /** The model cannot tell, and does not guess. */
    UNKNOWN,
    /** Its placement changes, with no eviction. */
    MOVES,
    STAYS;

    /** The word in output and reports. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
