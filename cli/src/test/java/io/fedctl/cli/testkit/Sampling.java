package io.fedctl.cli.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** How live tests wait for a federation and keep an eye on it, seldom enough that several can share two cores. */
public abstract class Sampling {
    /** A Pod takes a second to get ready, so no gap in service falls between two samples. */
    private static final Duration BETWEEN_SAMPLES = Duration.ofMillis(250);

    /** Waits for a condition, and fails if it does not come within two minutes. */
    protected static void until(BooleanSupplier condition) {
        until(Duration.ofMinutes(2), condition);
    }

    protected static void until(Duration limit, BooleanSupplier condition) {
        Instant end = Instant.now().plus(limit);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now())
                    .withFailMessage("the condition never came true")
                    .isBefore(end);
            LockSupport.parkNanos(BETWEEN_SAMPLES.toNanos());
        }
    }

    /** Tries assertions for up to two minutes, and fails with their own message. */
    protected static void eventually(Runnable assertions) {
        Instant end = Instant.now().plusSeconds(120);
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError e) {
                if (Instant.now().isAfter(end)) {
                    throw e;
                }
                LockSupport.parkNanos(BETWEEN_SAMPLES.toNanos());
            }
        }
    }

    /** Gives Karmada the time to do what it must not. */
    protected static void pause(int seconds) {
        Unchecked.get(() -> {
            TimeUnit.SECONDS.sleep(seconds);
            return null;
        });
    }

    /** Makes assertions again and again while something runs. */
    protected static void throughout(Runnable assertions, Runnable work) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        until(Duration.ofMinutes(5), () -> {
            assertions.run();
            return done.isDone();
        });
        done.join();
    }
}
