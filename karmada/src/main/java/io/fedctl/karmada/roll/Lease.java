package io.fedctl.karmada.roll;

import java.time.Duration;
import java.time.Instant;

/**
 * A driver's sign of life, which it keeps on one of its roll's clusters.
 *
 * @param holder the user and the machine, for people
 * @param renewals grows with each renewal, so that a change shows whatever the holder's clock does
 * @param renewed by the holder's clock
 */
public record Lease(String holder, long renewals, Instant renewed) {
    public static final Duration RENEWED_EVERY = Duration.ofSeconds(5);
    /** For how long after it sent a renewal that succeeded a driver may write. */
    public static final Duration VALID_FOR = Duration.ofSeconds(25);
    /** For how long another process must see no renewal. The margin lets the old driver end its command. */
    public static final Duration TAKEN_OVER_AFTER = Duration.ofSeconds(40);

    /** A guess for people, since it compares two machines' clocks. No write depends on it. */
    public boolean looksAlive(Instant now) {
        return now.isBefore(renewed.plus(TAKEN_OVER_AFTER));
    }

    Lease renewedAt(Instant now) {
        return new Lease(holder, renewals + 1, now);
    }
}
