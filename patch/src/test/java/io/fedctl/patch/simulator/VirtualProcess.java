package io.fedctl.patch.simulator;

import io.fedctl.kube.CancelledException;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.TaskScheduler;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** An operating system's process on the timeline: its threads are fibers, and it can be interrupted, suspended or killed. */
final class VirtualProcess implements TaskScheduler {
    /** Unwinds the fibers of a killed process. Whatever they try on the way out throws it again. */
    static final class Killed extends Error {
        Killed() {
            super("killed", null, false, false);
        }
    }

    /** One of its threads. */
    private final class Strand implements Job {
        long wokeAt = time.now();
        boolean interrupted;
        boolean done;

        @Override
        public boolean await(Duration longest) {
            if (!done && !longest.isZero()) {
                requireAlive();
                time.sleep(millis(longest), () -> done || killed);
                strands.get(time.current()).wokeAt = time.now();
            }
            requireAlive();
            return done;
        }

        @Override
        public void interrupt() {
            interrupted = true;
        }
    }

    final Run run;
    final Cancellation cancellation = new Cancellation();

    private final Timeline time;
    private final Random random;
    private final Map<Timeline.Fiber, Strand> strands = new HashMap<>();
    private Timeline.Fiber requesting;
    private long suspendedUntil;
    private boolean killed;

    VirtualProcess(World world, Run run) {
        this.time = world.time;
        this.random = world.random;
        this.run = run;
    }

    @Override
    public long nanoTime() {
        return TimeUnit.MILLISECONDS.toNanos(time.now());
    }

    @Override
    public void sleep(Duration duration, Cancellation stop) {
        await(millis(duration), stop, () -> false);
    }

    @Override
    public Job start(String name, Runnable work) {
        requireAlive();
        Strand strand = new Strand();
        Strand parent = strands.get(time.current());
        strand.wokeAt = parent == null ? time.now() : parent.wokeAt;
        Runnable body = () -> {
            try {
                requireAlive();
                work.run();
            } catch (Killed | CancelledException ended) {
                strand.interrupted = true;
            } finally {
                strand.done = true;
                strands.remove(time.current());
            }
        };
        strands.put(time.fork(this::mayRun, body), strand);
        return strand;
    }

    @Override
    public <T, R> List<R> map(List<T> items, int width, Function<T, R> task) {
        return items.stream().map(task).toList();
    }

    @Override
    public Random random() {
        return random;
    }

    /** Whole milliseconds, so that a deadline has passed after a sleep until it. */
    static long millis(Duration duration) {
        return Math.max(0, duration.plusNanos(999_999).toMillis());
    }

    /** Waits idly, and throws if the run is cancelled or the thread is interrupted. */
    void await(long most, Cancellation stop, BooleanSupplier until) {
        block(most, stop, until);
        strands.get(time.current()).wokeAt = time.now();
    }

    /** The same for an answer, which tells the process nothing else. */
    void block(long most, Cancellation stop, BooleanSupplier until) {
        requireAlive();
        Strand strand = strands.get(time.current());
        time.sleep(most, () -> killed || strand.interrupted || stop.isCancelled() || until.getAsBoolean());
        requireAlive();
        if (strand.interrupted || stop.isCancelled()) {
            throw new CancelledException();
        }
    }

    /** A short round trip. The process's other threads wait too, since this one may hold a real lock. */
    void roundTrip(long millis) {
        requireAlive();
        requesting = time.current();
        time.sleep(millis, () -> killed);
        requesting = null;
        requireAlive();
    }

    /** The author of what the calling thread writes now. */
    Author author() {
        return new Author(run.name, run, strands.get(time.current()).wokeAt);
    }

    /** As SIGSTOP, with a SIGCONT later. */
    void suspend(long millis) {
        suspendedUntil = time.now() + millis;
        time.after(millis, () -> {});
    }

    boolean isSuspended() {
        return time.now() < suspendedUntil;
    }

    void kill() {
        killed = true;
    }

    boolean hasThreads() {
        return !strands.isEmpty();
    }

    void requireAlive() {
        if (killed) {
            throw new Killed();
        }
    }

    private boolean mayRun(Timeline.Fiber fiber) {
        return (killed || !isSuspended()) && (requesting == null || requesting == fiber);
    }
}
