package io.fedctl.kube;

import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A bounded series of pauses that double up to a cap. Jitter keeps rivals from retrying in step. */
public final class Backoff {
    private final RandomGenerator jitter;
    private final int retries;
    private final long capMillis;
    private long ceilingMillis;
    private int used;

    private Backoff(RandomGenerator jitter, int retries, long firstMillis, long capMillis) {
        this.jitter = jitter;
        this.retries = retries;
        this.ceilingMillis = firstMillis;
        this.capMillis = capMillis;
    }

    /** For a server or network fault: about five seconds in all. */
    public static Backoff forFaults(RandomGenerator jitter) {
        return new Backoff(jitter, 5, 200, 3200);
    }

    /** For a write that lost a race. Each loss means that a rival got through, so patience pays. */
    public static Backoff forConflicts(RandomGenerator jitter) {
        return new Backoff(jitter, 40, 20, 500);
    }

    /** The next pause; empty when the retries are used up. */
    public Optional<Duration> next() {
        if (used++ >= retries) {
            return Optional.empty();
        }
        long pause = jitter.nextLong(ceilingMillis / 2, ceilingMillis + 1);
        ceilingMillis = Math.min(capMillis, ceilingMillis * 2);
        return Optional.of(Duration.ofMillis(pause));
    }
}
