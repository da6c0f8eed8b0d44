package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.TaskScheduler;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Runs the user's hooks and commands that plans ask for, each on a thread of its own. */
final class CommandRunner implements AutoCloseable {
    /** How long interrupted commands are waited for, so that their processes are gone before anyone runs them again. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** The user's code for a command. */
    interface Callbacks {
        /** Returns the command's value, if it has one. It may call {@code progress} whenever it has got further. */
        Optional<Object> run(Command command, Runnable progress) throws Exception;
    }

    private record Running(TaskScheduler.Job job, AtomicReference<ActionResult> end, AtomicBoolean progressed) {}

    private final RunContext context;
    private final Callbacks callbacks;
    private final Map<Command, Running> running = Collections.synchronizedMap(new LinkedHashMap<>());

    CommandRunner(RunContext context, Callbacks callbacks) {
        this.context = context;
        this.callbacks = callbacks;
    }

    /**
     * Ends the others, and then starts those of these that are not running.
     *
     * @param fence stands before each on its own thread, since the process may be suspended before that gets to run
     */
    void keepRunning(Collection<Command> wanted, Runnable fence) {
        List<TaskScheduler.Job> stopped = running().stream()
                .filter(not(wanted::contains))
                .map(command -> requireNonNull(running.remove(command)).job())
                .toList();
        stopped.forEach(TaskScheduler.Job::interrupt);
        Deadline grace = context.scheduler().deadline(GRACE);
        stopped.forEach(job -> job.await(grace.remaining()));
        wanted.stream()
                .filter(not(running::containsKey))
                .forEach(command -> running.put(command, start(command, fence)));
    }

    Set<Command> running() {
        synchronized (running) {
            return new LinkedHashSet<>(running.keySet());
        }
    }

    /** Which have ended, or got further, since the last call. */
    List<ActionResult> collect() {
        List<ActionResult> news = new ArrayList<>();
        for (Command command : running()) {
            Running call = requireNonNull(running.get(command));
            if (call.job().await(Duration.ZERO)) {
                running.remove(command);
                news.add(requireNonNull(call.end().get()));
            } else if (call.progressed().getAndSet(false)) {
                news.add(new ActionResult.CommandProgressed(command));
            }
        }
        return news;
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
        keepRunning(List.of(), () -> {});
    }

    private List<TaskScheduler.Job> jobs() {
        synchronized (running) {
            return running.values().stream().map(Running::job).toList();
        }
    }

    /** A command that dies of an {@link Error} has not succeeded either. */
    private Running start(Command command, Runnable fence) {
        AtomicReference<ActionResult> end = new AtomicReference<>(failure(command, "it ended abruptly"));
        AtomicBoolean progressed = new AtomicBoolean();
        TaskScheduler.Job job = context.scheduler().start("command", () -> {
            try {
                fence.run();
                end.set(new ActionResult.CommandEnded(
                        command, Optional.empty(), callbacks.run(command, () -> progressed.set(true))));
            } catch (Exception | AssertionError e) {
                end.set(failure(command, Objects.requireNonNullElse(e.getMessage(), e.toString())));
            }
        });
        return new Running(job, end, progressed);
    }

    private static ActionResult failure(Command command, String error) {
        return new ActionResult.CommandEnded(command, Optional.of(error), Optional.empty());
    }
}
