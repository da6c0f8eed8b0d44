package io.fedctl.karmada.reconcile;

import java.time.Duration;
import java.time.Instant;

/** For how long a condition has been seen to hold without a break. */
public record Timer(Instant since, Instant now) {
    public boolean hasLasted(Duration duration) {
        return !now.isBefore(since.plus(duration));
    }
}
