package io.fedctl.patch.simulator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Virtual time, in milliseconds. Fibers are threads that pass one baton, so only one runs at a time, and in an order that
 * the seed decides. The fiber that goes to sleep plays the world's events itself, and wakes a thread only if another fiber is due.
 */
final class Timeline {
    static final long SECOND = 1000;
    static final long MINUTE = 60 * SECOND;
    static final long NEVER = Long.MAX_VALUE / 2;

    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "fiber");
        thread.setDaemon(true);
        return thread;
    });

    /** One thread of control. */
    static final class Fiber {
        private final Predicate<Fiber> mayRun;
        private Runnable unstarted;
        private Thread thread;
        private long wakeAt;
        private BooleanSupplier wakeIf = () -> false;

        private Fiber(Predicate<Fiber> mayRun) {
            this.mayRun = mayRun;
        }
    }

    private record Event(long time, long order, Runnable action) {}

    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
    private final List<Fiber> sleeping = new ArrayList<>();
    private final Consumer<Throwable> onCrash;
    private volatile Fiber running = new Fiber(fiber -> true);
    private long now;
    private long scheduled;

    /** The calling thread becomes the first fiber. */
    Timeline(Consumer<Throwable> onCrash) {
        this.onCrash = onCrash;
        running.thread = Thread.currentThread();
    }

    long now() {
        return now;
    }

    Instant instant() {
        return instantAt(now);
    }

    static Instant instantAt(long time) {
        return START.plusMillis(time);
    }

    Fiber current() {
        if (running.thread != Thread.currentThread()) {
            throw new IllegalStateException("a thread was started behind the scheduler's back");
        }
        return running;
    }

    /** The action must not sleep. */
    void after(long delay, Runnable action) {
        events.add(new Event(now + delay, scheduled++, action));
    }

    /** Whether the world has nothing more to do by itself. */
    boolean isIdle() {
        return events.isEmpty();
    }

    /** Starts a fiber, which runs once the present one sleeps. */
    Fiber fork(Predicate<Fiber> mayRun, Runnable work) {
        Fiber fiber = new Fiber(mayRun);
        fiber.unstarted = () -> {
            fiber.thread = Thread.currentThread();
            guarded(work);
            handTo(nextDue());
        };
        sleeping.add(fiber);
        return fiber;
    }

    /** Sleeps for a time, or until a condition holds. */
    void sleep(long most, BooleanSupplier until) {
        Fiber self = current();
        self.wakeAt = now + most;
        self.wakeIf = until;
        sleeping.add(self);
        Fiber next = nextDue();
        if (next != self) {
            handTo(next);
            while (running != self) {
                LockSupport.park();
            }
        }
    }

    private void handTo(Fiber next) {
        Runnable start = next.unstarted;
        Thread parked = next.thread;
        next.unstarted = null;
        running = next;
        if (start == null) {
            LockSupport.unpark(parked);
        } else {
            THREADS.execute(start);
        }
    }

    private Fiber nextDue() {
        while (true) {
            long earliest = Long.MAX_VALUE;
            for (int index = 0; index < sleeping.size(); index++) {
                Fiber fiber = sleeping.get(index);
                if (fiber.mayRun.test(fiber)) {
                    if (fiber.wakeAt <= now || fiber.wakeIf.getAsBoolean()) {
                        return sleeping.remove(index);
                    }
                    earliest = Math.min(earliest, fiber.wakeAt);
                }
            }
            if (events.isEmpty() || events.peek().time() > earliest) {
                now = earliest;
            } else {
                Event event = events.remove();
                now = event.time();
                guarded(event.action());
            }
        }
    }

    /** Whatever happens, the baton must go on. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            onCrash.accept(e);
        }
    }
}
