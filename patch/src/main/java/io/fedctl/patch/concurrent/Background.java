package io.fedctl.patch.concurrent;

import io.fedctl.api.FedctlException;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Work on a thread of its own, which a run is free to give up on. */
public final class Background<T> {
    private static final Duration POLL = Duration.ofMillis(50);

    private final FutureTask<T> task;

    public Background(Supplier<T> work) {
        task = new FutureTask<>(work::get);
        start("background", task);
    }

    /** Starts a thread that does not keep the process alive. */
    public static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, "fedctl-" + name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** The result, or what the work threw. Empty if the deadline or a cancellation comes first, which ends the work. */
    public Optional<T> await(Deadline deadline, Cancellation cancellation) {
        while (!task.isCancelled()) {
            try {
                return Optional.of(
                        task.get(Math.min(POLL.toNanos(), deadline.remaining().toNanos()), TimeUnit.NANOSECONDS));
            } catch (TimeoutException notYet) {
                if (deadline.hasPassed() || cancellation.isCancelled()) {
                    task.cancel(true);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                task.cancel(true);
            } catch (ExecutionException e) {
                throw e.getCause() instanceof FedctlException known
                        ? known
                        : new FedctlException(String.valueOf(e.getCause()), e);
            }
        }
        return Optional.empty();
    }
}
