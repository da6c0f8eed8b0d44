package io.fedctl.patch.concurrent;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a task for each item on a bounded number of threads. */
public final class Parallel {
    private Parallel() {}

    /**
     * The results in the items' order. The first item goes alone, so that the others share its connection and a server
     * that is down is asked only once. After a task throws, no further one starts.
     */
    public static <T, R> List<R> map(List<T> items, int width, Function<T, R> task) {
        if (items.size() <= 1) {
            return items.stream().map(task).toList();
        }
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        results.set(0, task.apply(items.get(0)));
        forEach(
                IntStream.range(1, items.size()).boxed().toList(),
                width,
                index -> results.set(index, task.apply(items.get(index))));
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** Starts the tasks in the items' order, and returns when all that were started have ended. */
    public static <T> void forEach(List<T> items, int width, Consumer<T> task) {
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            try {
                for (int index = next.getAndIncrement(); index < items.size(); index = next.getAndIncrement()) {
                    task.accept(items.get(index));
                }
            } finally {
                next.set(items.size());
            }
        };
        if (Math.min(width, items.size()) <= 1) {
            worker.run();
            return;
        }
        Executor ownThread = work -> Background.start("worker", work);
        try {
            CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(worker, ownThread))
                            .limit(Math.min(width, items.size()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
