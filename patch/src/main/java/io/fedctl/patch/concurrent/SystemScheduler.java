package io.fedctl.patch.concurrent;

import io.fedctl.patch.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** This machine's clock, and daemon threads. */
final class SystemScheduler implements TaskScheduler {
    private record ThreadJob(Thread thread) implements Job {
        @Override
        public boolean await(Duration longest) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, longest.toNanos());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return !thread.isAlive();
        }

        @Override
        public void interrupt() {
            thread.interrupt();
        }
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void sleep(Duration duration, Cancellation cancellation) {
        cancellation.sleep(duration);
    }

    @Override
    public Job start(String name, Runnable work) {
        return new ThreadJob(Background.start(name, work));
    }

    @Override
    public <T, R> List<R> map(List<T> items, int width, Function<T, R> task) {
        return Parallel.map(items, width, task);
    }
}
