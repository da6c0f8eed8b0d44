package io.fedctl.patch;

import java.time.Duration;
import java.util.function.LongSupplier;

/** A moment on the monotonic clock. */
public final class Deadline {
    private static final Duration NEVER = Duration.ofDays(36_500);

    private final LongSupplier nanoTime;
    private final long nanos;

    private Deadline(Duration fromNow, LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.nanos = nanoTime.getAsLong() + fromNow.toNanos();
    }

    public static Deadline after(Duration duration) {
        return after(duration, System::nanoTime);
    }

    public static Deadline after(Duration duration, LongSupplier nanoTime) {
        return new Deadline(duration, nanoTime);
    }

    /** As {@link #after}, where zero means no limit. */
    public static Deadline afterUnlessZero(Duration duration) {
        return after(duration.isZero() ? NEVER : duration);
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanos - nanoTime.getAsLong()));
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }

    /** Whether there is time for a pause. */
    public boolean allows(Duration pause) {
        return remaining().compareTo(pause) > 0;
    }
}
