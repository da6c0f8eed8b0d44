package io.fedctl.karmada.move;

import io.fedctl.api.impact.Risk;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * How much a run may do at once, and how much proof it wants.
 *
 * @param moveTimeout zero for none
 * @param accepted the risks that the user lets pass
 * @param hooks those that the run has
 */
public record Limits(
        int maxMoving,
        Duration moveTimeout,
        Duration minReady,
        boolean deleteClaims,
        Set<Risk.Type> accepted,
        Set<Hook.Point> hooks) {
    /** Whether a step may run a risk. Only {@code --delete-claims} deletes data, and nothing overrides an owner. */
    boolean allows(Risk.Type risk) {
        return risk == Risk.Type.DATA_LOSS ? deleteClaims : risk != Risk.Type.OWNER_RULE && accepted.contains(risk);
    }

    /** When a move's time is up. The time for which it must prove itself comes on top. */
    public Optional<Instant> deadlineOf(Move move) {
        return move.since()
                .filter(since -> !moveTimeout.isZero())
                .map(since -> since.plus(moveTimeout).plus(minReady));
    }
}
