package io.fedctl.patch;

import io.fedctl.api.FedctlException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A request to stop, as Ctrl-C makes. From then on nothing new is sent. */
public final class Cancellation {
    /** Work was given up because of a cancellation. */
    public static final class CancelledException extends FedctlException {
        public CancelledException() {
            super("interrupted");
        }
    }

    private final CountDownLatch cancelled = new CountDownLatch(1);

    public void cancel() {
        cancelled.countDown();
    }

    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    /** Throws if this has been cancelled. */
    public void check() {
        if (isCancelled()) {
            throw new CancelledException();
        }
    }

    /** Sleeps, and throws as soon as this is cancelled or the thread is interrupted. */
    public void sleep(Duration duration) {
        try {
            if (cancelled.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new CancelledException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }
}
