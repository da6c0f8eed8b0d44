package io.fedctl.patch;

import java.time.Duration;

/** A moment on the monotonic clock. */
public final class Deadline {
    private static final Duration NEVER = Duration.ofDays(36_500);

    private final long nanos;

    private Deadline(Duration fromNow) {
        this.nanos = System.nanoTime() + fromNow.toNanos();
    }

    public static Deadline after(Duration duration) {
        return new Deadline(duration);
    }

    /** As {@link #after}, where zero means no limit. */
    public static Deadline afterUnlessZero(Duration duration) {
        return new Deadline(duration.isZero() ? NEVER : duration);
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }

    /** Whether there is time for a pause. */
    public boolean allows(Duration pause) {
        return remaining().compareTo(pause) > 0;
    }
}
