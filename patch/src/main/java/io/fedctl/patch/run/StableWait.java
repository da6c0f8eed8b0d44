package io.fedctl.patch.run;

import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits for a condition that has to hold for some time. */
public record StableWait(Clock clock, Duration stable) {
    /** The deadline is for the condition to begin. Once it holds, it is given its full time. */
    public boolean await(Fleet.Watch watch, Deadline deadline, BooleanSupplier condition) {
        Instant since = null;
        while (true) {
            if (!condition.getAsBoolean()) {
                since = null;
                if (!watch.awaitChange(deadline)) {
                    return false;
                }
                continue;
            }
            Instant now = clock.instant();
            since = since == null ? now : since;
            Duration left = stable.minus(Duration.between(since, now));
            if (left.isNegative() || left.isZero() || !watch.awaitChange(Deadline.after(left.plusMillis(10)))) {
                return true;
            }
            if (watch.whyStale().isPresent()) {
                since = null;
                if (deadline.hasPassed()) {
                    return false;
                }
            }
        }
    }
}
