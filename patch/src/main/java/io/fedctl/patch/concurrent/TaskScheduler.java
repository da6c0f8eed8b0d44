package io.fedctl.patch.concurrent;

import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** The elapsed time and the threads of a run. A simulation replaces them, and so runs the real controller on a virtual clock. */
public interface TaskScheduler {
    /** Work on a thread of its own. */
    interface Job {
        /** Waits for its end for at most this long, and says whether it has ended. Zero only asks. */
        boolean await(Duration longest);

        void interrupt();
    }

    static TaskScheduler system() {
        return new SystemScheduler();
    }

    /** A reading of the monotonic clock. */
    long nanoTime();

    /** Sleeps, and throws as soon as the run is cancelled or the job is interrupted. */
    void sleep(Duration duration, Cancellation cancellation);

    Job start(String name, Runnable work);

    /** As {@link Parallel#map}. */
    <T, R> List<R> map(List<T> items, int width, Function<T, R> task);

    /** The jitter of pauses. A simulation seeds it. */
    default RandomGenerator random() {
        return new Random();
    }

    default Deadline deadline(Duration fromNow) {
        return Deadline.after(fromNow, this::nanoTime);
    }
}
