package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Runs the user's hooks and commands that plans ask for, each on a thread of its own. */
final class CommandRunner implements AutoCloseable {
    /** How long interrupted commands are waited for, so that their processes are gone before anyone runs them again. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** The user's code for a command. */
    interface Callbacks {
        void run(Command command) throws Exception;
    }

    private record Running(TaskScheduler.Job job, AtomicReference<Optional<String>> error) {}

    private final RunContext context;
    private final Callbacks callbacks;
    private final Map<Command, Running> running = Collections.synchronizedMap(new LinkedHashMap<>());

    CommandRunner(RunContext context, Callbacks callbacks) {
        this.context = context;
        this.callbacks = callbacks;
    }

    /** Those of a drain or a restore. */
    static Callbacks hooksOf(MoveOptions options) {
        return command -> {
            Hook hook = (Hook) command;
            MoveHook.Operation operation = hook.back()
                    ? MoveHook.Operation.ROLLBACK
                    : hook.direction() == Move.Direction.DRAIN ? MoveHook.Operation.DRAIN : MoveHook.Operation.RESTORE;
            (hook.point() == Hook.Point.BEFORE_MOVE ? options.beforeMove() : options.beforeRelease())
                    .orElseThrow()
                    .run(new MoveHook.Call(operation, hook.workload(), hook.from(), hook.to()));
        };
    }

    /** Ends the others, and then starts those of these that are not running. */
    void keepRunning(Collection<Command> wanted) {
        List<TaskScheduler.Job> stopped = running().stream()
                .filter(not(wanted::contains))
                .map(command -> requireNonNull(running.remove(command)).job())
                .toList();
        stopped.forEach(TaskScheduler.Job::interrupt);
        Deadline grace = context.scheduler().deadline(GRACE);
        stopped.forEach(job -> job.await(grace.remaining()));
        wanted.stream().filter(not(running::containsKey)).forEach(command -> running.put(command, start(command)));
    }

    Set<Command> running() {
        synchronized (running) {
            return new LinkedHashSet<>(running.keySet());
        }
    }

    /** Those that have ended since the last call. */
    List<ActionResult> collect() {
        List<ActionResult> ended = new ArrayList<>();
        for (Command command : running()) {
            if (requireNonNull(running.get(command)).job().await(Duration.ZERO)) {
                ended.add(new ActionResult.CommandEnded(command, requireNonNull(requireNonNull(running.remove(command)).error().get()), Optional.empty()));
            }
        }
        return ended;
    }

    /** Lets some time pass, or less if a command ends, and says whether one has. */
    boolean awaitAny(Duration longest) {
        List<TaskScheduler.Job> jobs = jobs();
        if (jobs.isEmpty()) {
            context.scheduler().sleep(longest, context.cancellation());
        }
        return jobs.stream().anyMatch(job -> job.await(longest.dividedBy(jobs.size())));
    }

    /** Interrupts them all, from any thread. */
    void interrupt() {
        jobs().forEach(TaskScheduler.Job::interrupt);
    }

    @Override
    public void close() {
        keepRunning(List.of());
    }

    private List<TaskScheduler.Job> jobs() {
        synchronized (running) {
            return running.values().stream().map(Running::job).toList();
        }
    }

    /** A command that dies of an {@link Error} has not succeeded either. */
    private Running start(Command command) {
        AtomicReference<Optional<String>> error = new AtomicReference<>(Optional.of("it ended abruptly"));
        return new Running(
                context.scheduler().start("command", () -> {
                    try {
                        callbacks.run(command);
                        error.set(Optional.empty());
                    } catch (Exception | AssertionError e) {
                        error.set(Optional.of(Objects.requireNonNullElse(e.getMessage(), e.toString())));
                    }
                }),
                error);
    }
}
