package io.fedctl.api.impact;

import java.util.Locale;

/** A consequence that a change must not have. What is unknown fails every gate. */
public enum Gate {
    EVICTED,
    STRANDED,
    /** Refuses what {@link #STRANDED} does, and any {@link Risk}. */
    AT_RISK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
