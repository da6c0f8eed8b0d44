package io.fedctl.karmada.copy;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What came of a {@link CopyPass}. One that may succeed if it is tried again has no result, but an error. */
public sealed interface PassResult {
    /**
     * What the target holds.
     *
     * @param lastChange the latest status change of anything in it; empty if it has no data
     */
    record Inspected(Optional<Instant> lastChange) implements PassResult {}

    /** The mover is the user's own, so the target cannot be looked into. */
    record NotInspected() implements PassResult {}

    /**
     * The pass has ended well.
     *
     * @param bytes the size of the data; 0 if it is not known
     * @param sent the bytes that travelled
     * @param took without the wait for the movers to start
     * @param verified whether checksums have shown both sides to be equal
     * @param lastChange after a final pass, the latest status change of anything in the source, by the source's own clock
     */
    record Copied(long bytes, long sent, Duration took, boolean verified, Optional<Instant> lastChange)
            implements PassResult {}

    /** Trying again will not help, as when the target is full, or Pod Security forbids the mover. */
    record Refused(String why) implements PassResult {}
}
