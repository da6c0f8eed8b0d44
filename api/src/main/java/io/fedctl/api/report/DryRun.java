package io.fedctl.api.report;

import java.util.Locale;

/** How much of a change is really made. */
public enum DryRun {
    NONE,
    /** Nothing is sent. */
    CLIENT,
    /** The writes are sent and admitted, but not stored. */
    SERVER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
