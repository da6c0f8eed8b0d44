package io.fedctl.karmada.roll;

import java.time.Duration;

/** What one look at a cluster says of a wait. */
sealed interface Observation {
    /** The wait is over. */
    record Passed() implements Observation {}

    /** All is well, and has to stay so for this much longer. */
    record Holding(Duration left) implements Observation {}

    /** Something is not as it must be yet. This is what a timeout limits. */
    record Lacking(String what) implements Observation {}

    /** Something that was well is not any more. */
    record Failed(String why) implements Observation {}
}
