package io.fedctl.api.edit;

import java.util.Locale;

/** What became of one object. More results may be added. */
public enum Result {
    TAINTED,
    UNTAINTED,
    MODIFIED,
    CORDONED,
    UNCORDONED,
    DRAINED,
    CONFIGURED,
    REVERTED,
    DELETED,
    UNCHANGED,
    /** The object could not take the edit, or the server refused it. */
    FAILED,
    /** The write was never sent. */
    SKIPPED,
    /** The write was sent, and its outcome was not learned. */
    UNKNOWN,
    /** A cluster is open again, and has the workloads that had left it. */
    RESTORED,
    /** A cluster is cordoned, and has only the workloads that were left out. */
    PARTLY_DRAINED,
    /** A cluster is open again, and the workloads that were left out are still away. */
    PARTLY_RESTORED,
    /** A cluster was drained and maintained, and is in service again unless a colleague keeps it cordoned. */
    ROLLED;

    public boolean isSuccess() {
        return this != FAILED && this != SKIPPED && this != UNKNOWN;
    }

    /** The word in output and reports. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
