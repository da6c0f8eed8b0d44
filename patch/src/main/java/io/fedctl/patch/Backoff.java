package io.fedctl.patch;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A bounded series of pauses that double up to a cap. Jitter keeps rivals from retrying in step. */
public final class Backoff {
    private final int retries;
    private final long capMillis;
    private long ceilingMillis;
    private int used;

    private Backoff(int retries, long firstMillis, long capMillis) {
        this.retries = retries;
        this.ceilingMillis = firstMillis;
        this.capMillis = capMillis;
    }

    /** For a server or network fault: about five seconds in all. */
    public static Backoff forFaults() {
        return new Backoff(5, 200, 3200);
    }

    /** For a write that lost a race. Each loss means that a rival got through, so patience pays. */
    public static Backoff forConflicts() {
        return new Backoff(40, 20, 500);
    }

    /** The next pause; empty when the retries are used up. */
    public Optional<Duration> next() {
        if (used++ >= retries) {
            return Optional.empty();
        }
        long pause = ThreadLocalRandom.current().nextLong(ceilingMillis / 2, ceilingMillis + 1);
        ceilingMillis = Math.min(capMillis, ceilingMillis * 2);
        return Optional.of(Duration.ofMillis(pause));
    }
}
