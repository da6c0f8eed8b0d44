package io.fedctl.api.internal.karmada.migration;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * How much a run may do at once, and how much proof it wants.
 *
 * @param moveTimeout zero for none
 * @param acceptsScaledInMember whether replicas that a binding does not know of may go without a replacement
 * @param hooks those that the run has
 */
public record Limits(
        int maxMoving,
        Duration moveTimeout,
        Duration minReady,
        boolean deleteClaims,
        boolean acceptsScaledInMember,
        Set<Hook.Point> hooks) {
    /** When a move's time is up. The time for which it must prove itself comes on top. */
    public Optional<Instant> deadlineOf(Move move) {
        return move.since()
                .filter(since -> !moveTimeout.isZero())
                .map(since -> since.plus(moveTimeout).plus(minReady));
    }
}
