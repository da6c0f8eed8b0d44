package io.fedctl.patch.internal.migration;

import java.time.Duration;

/**
 * How boldly workloads are handed over.
 *
 * @param moveTimeout after which a move that is not healthy is taken back; zero for never
 * @param deleteClaims whether a volume claim goes with its workload, rather than stay held
 */
public record MoveLimits(int maxMoving, Duration moveTimeout, boolean deleteClaims) {
    public static final MoveLimits DEFAULTS = new MoveLimits(20, Duration.ofMinutes(5), false);
}
