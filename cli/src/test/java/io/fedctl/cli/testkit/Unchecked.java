package io.fedctl.cli.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Lets test helpers be used in lambdas. */
public final class Unchecked {
    private Unchecked() {}

    public static <T> T get(Callable<T> call) {
        try {
            return call.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static void sleep(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    /** Waits for a condition, and fails if it does not come within a minute. */
    public static void until(BooleanSupplier condition) {
        until(Duration.ofMinutes(1), condition);
    }

    public static void until(Duration limit, BooleanSupplier condition) {
        for (long end = System.nanoTime() + limit.toNanos(); !condition.getAsBoolean(); ) {
            if (System.nanoTime() - end > 0) {
                throw new AssertionError("the condition never came true");
            }
            sleep(50);
        }
    }

    /** Runs something on a thread of its own. */
    public static <T> CompletableFuture<T> inBackground(Callable<T> call) {
        return CompletableFuture.supplyAsync(() -> get(call), task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        });
    }
}
