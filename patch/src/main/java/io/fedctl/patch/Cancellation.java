package io.fedctl.patch;

import io.fedctl.kube.CancellationSignal;
import io.fedctl.kube.CancelledException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A request to stop, as Ctrl-C makes. From then on nothing new is sent, but for one thing: a run that has stopped a workload to copy
 * its data starts it again first.
 */
public final class Cancellation implements CancellationSignal {
    private final CountDownLatch cancelled = new CountDownLatch(1);

    private final Set<Object> deferring = new HashSet<>();
    private volatile boolean requested;

    public synchronized void cancel() {
        requested = true;
        settle();
    }

    /** Whether it has been asked for, even if it has yet to take effect. */
    public boolean isRequested() {
        return requested;
    }

    /** Keeps it from taking effect, until the same holder {@link #allow}s that. */
    public synchronized void defer(Object holder) {
        deferring.add(holder);
    }

    public synchronized void allow(Object holder) {
        deferring.remove(holder);
        settle();
    }

    private void settle() {
        if (requested && deferring.isEmpty()) {
            cancelled.countDown();
        }
    }

    @Override
    public boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    @Override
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
