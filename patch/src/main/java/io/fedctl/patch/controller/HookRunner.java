package io.fedctl.patch.controller;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Memory;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.Plan;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.MoveOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the hooks that plans ask for, each on a thread of its own, and never two for one workload. */
final class HookRunner implements AutoCloseable {
    private record Running(Hook hook, Thread thread, FutureTask<Void> task) {}

    /** How long an interrupted hook is given to end. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final MoveOptions options;
    private final Map<Workload.Id, Running> running = new HashMap<>();

    HookRunner(MoveOptions options) {
        this.options = options;
    }

    static Set<Hook.Point> pointsOf(MoveOptions options) {
        return Stream.of(Hook.Point.values())
                .filter(point -> hookAt(point, options).isPresent())
                .collect(toSet());
    }

    /** Starts the plan's calls, and ends those whose move has gone on without them. A copy that falters for a moment ends none. */
    void follow(Plan plan) {
        Set<Workload.Id> waiting =
                plan.waits().stream().map(Plan.Note::workload).collect(toSet());
        Map<Workload.Id, Hook> due = plan.hooks().stream().collect(toMap(Hook::workload, hook -> hook));
        stop(each -> !waiting.contains(each.hook().workload())
                || !due.getOrDefault(each.hook().workload(), each.hook()).equals(each.hook()));
        due.forEach((workload, hook) -> running.computeIfAbsent(workload, unused -> start(hook)));
    }

    boolean hasNews() {
        return running.values().stream().anyMatch(each -> each.task().isDone());
    }

    /** Adds the calls that have ended. */
    Memory collect(Memory memory, Instant now) {
        Memory more = memory;
        for (Running each :
                running.values().stream().filter(call -> call.task().isDone()).toList()) {
            running.remove(each.hook().workload());
            more = more.called(each.hook(), errorOf(each.task()), now);
        }
        return more;
    }

    @Override
    public void close() {
        stop(each -> true);
    }

    private Running start(Hook hook) {
        MoveHook.Operation operation = hook.back()
                ? MoveHook.Operation.ROLLBACK
                : hook.direction() == Move.Direction.DRAIN ? MoveHook.Operation.DRAIN : MoveHook.Operation.RESTORE;
        FutureTask<Void> task = new FutureTask<>(() -> {
            hookAt(hook.point(), options)
                    .orElseThrow()
                    .run(new MoveHook.Call(operation, hook.workload(), hook.from(), hook.to()));
            return null;
        });
        Thread thread = new Thread(task, "fedctl-hook");
        thread.setDaemon(true);
        thread.start();
        return new Running(hook, thread, task);
    }

    private void stop(Predicate<Running> unwanted) {
        List<Running> stopped = running.values().stream().filter(unwanted).toList();
        running.values().removeAll(stopped);
        stopped.forEach(each -> each.task().cancel(true));
        Deadline deadline = Deadline.after(GRACE);
        try {
            for (Running each : stopped) {
                each.thread().join(Math.max(1, deadline.remaining().toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Optional<String> errorOf(FutureTask<Void> ended) {
        try {
            ended.get();
            return Optional.empty();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            return Optional.of(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Cancellation.CancelledException();
        }
    }

    private static Optional<MoveHook> hookAt(Hook.Point point, MoveOptions options) {
        return point == Hook.Point.BEFORE_MOVE ? options.beforeMove() : options.beforeRelease();
    }
}
