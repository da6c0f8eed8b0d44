package io.fedctl.patch.controller.roll;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Runs a user's task for the clusters of a step, side by side. */
record TaskRunner(RunContext context, int parallel) {
    private static final Duration TICK = Duration.ofMillis(50);
    /** How long an interrupted task is waited for, so that its process is gone before the roll is given up. */
    private static final Duration TIME_TO_END = Duration.ofSeconds(6);

    /**
     * After a failure it starts no more, but lets those that run end.
     *
     * @param what the task, in words
     * @param limit for each cluster; zero for none
     * @param done is told of each cluster as soon as its task has succeeded
     */
    void run(ClusterTask task, String what, List<String> clusters, Duration limit, Consumer<String> done) {
        List<FedctlException> failures = new CopyOnWriteArrayList<>();
        Parallel.forEach(clusters, parallel, cluster -> {
            try {
                if (failures.isEmpty()) {
                    runOne(task, what, cluster, limit);
                    done.accept(cluster);
                }
            } catch (FedctlException e) {
                failures.add(e);
            }
        });
        if (!failures.isEmpty()) {
            failures.stream()
                    .skip(1)
                    .filter(StepFailure.class::isInstance)
                    .forEach(other -> context.listener().warning(other.getMessage()));
            throw failures.get(0);
        }
    }

    private void runOne(ClusterTask task, String what, String cluster, Duration limit) {
        context.cancellation().check();
        FutureTask<Boolean> result = new FutureTask<>(() -> {
            task.run(cluster);
            return true;
        });
        Thread thread = new Thread(result, "fedctl-roll-" + cluster);
        thread.setDaemon(true);
        thread.start();
        Instant end = limit.isZero() ? Instant.MAX : context.clock().instant().plus(limit);
        try {
            while (!result.isDone()
                    && !context.cancellation().isCancelled()
                    && context.clock().instant().isBefore(end)) {
                thread.join(TICK.toMillis());
            }
            if (!result.isDone()) {
                thread.interrupt();
                thread.join(TIME_TO_END.toMillis());
                context.cancellation().check();
                throw new StepFailure(
                        cluster, what + " on cluster " + cluster + " was stopped after " + Durations.format(limit));
            }
            result.get();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new StepFailure(
                    cluster,
                    what + " failed on cluster " + cluster + ": "
                            + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
            throw new Cancellation.CancelledException();
        }
    }
}
