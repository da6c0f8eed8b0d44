package io.fedctl.api.impact;

import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The moment when a taint drives a workload off.
 *
 * @param toleration the one that runs out; null if the taint is not tolerated at all
 */
public record Eviction(Instant at, Taint taint, @Nullable Toleration toleration) {
    public boolean isDue(Instant now) {
        return !at.isAfter(now);
    }

    public String why() {
        return toleration == null
                ? "does not tolerate " + taint
                : "tolerates " + taint + " for only " + toleration.seconds() + "s";
    }
}
