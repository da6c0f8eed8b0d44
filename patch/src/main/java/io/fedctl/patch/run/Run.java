package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.PolicyRules;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change to a fleet, from its planned edits to its Report. */
public final class Run {
    private final RunContext context;
    private final RunOptions options;
    private final List<Job> jobs;
    private final Instant started;
    private final Judge judge;
    private final Journal journal;
    private final Supervisor supervisor = new Supervisor();
    /** Why no further write is sent; null while all is well. */
    private volatile @Nullable String halted;

    private volatile long lastSuccess = System.nanoTime();

    Run(RunContext context, RunOptions options, List<Task> tasks) {
        this.context = context;
        this.options = options;
        this.started = context.clock().instant();
        this.jobs = tasks.stream().map(Job::new).toList();
        this.judge = new Judge(context, options);
        this.journal = new Journal(context, isReal(context, options), started);
    }

    /** Reads the selected objects and makes one edit on each. */
    public static Outcome execute(RunContext context, RunOptions options, Selection selection, Edit edit) {
        return execute(context, options, Task.of(context.fleet(), selection, options.parallel(), type -> edit));
    }

    /** Makes each task's edit. An object that fails does not stop the others, unless the run is atomic. */
    public static Outcome execute(RunContext context, RunOptions options, List<Task> tasks) {
        Run run = new Run(context, options, tasks);
        if (run.admit()) {
            run.write(run.jobs);
        }
        return run.finish();
    }

    List<Job> jobs() {
        return jobs;
    }

    boolean isHalted() {
        return halted != null || context.cancellation().isCancelled();
    }

    /** Decides, before any write, whether the run goes ahead. */
    boolean admit() {
        if (!judge.admits(jobs)) {
            halted = "refused";
        } else if (options.atomic() && jobs.stream().anyMatch(Job::isFailed)) {
            halted = "the change is atomic, and another object cannot take it";
        }
        if (isHalted()) {
            jobs.stream().filter(Job::isPending).forEach(this::skip);
        }
        return !isHalted();
    }

    /** Writes those of the jobs that are pending. Their intent is in the history before the first is sent. */
    void write(List<Job> step) {
        List<Job> pending = step.stream().filter(Job::isPending).toList();
        if (options.dryRun() == DryRun.CLIENT) {
            pending.forEach(job -> job.seen(job.change().after()));
            return;
        }
        if (!pending.isEmpty()) {
            journal.record(this::report);
        }
        AtomicInteger done = new AtomicInteger();
        Parallel.forEach(pending, options.parallel(), job -> {
            send(job);
            context.listener().progress(done.incrementAndGet(), pending.size());
        });
        if (options.atomic()
                && options.dryRun() == DryRun.NONE
                && pending.stream().anyMatch(Job::isFailed)
                && !context.cancellation().isCancelled()) {
            Parallel.forEach(
                    jobs.stream().filter(job -> job.entry().mayHaveChanged()).toList(),
                    options.parallel(),
                    new Rollback(context)::undo);
        }
    }

    Outcome finish() {
        try {
            context.fleet().commit();
        } catch (FedctlException e) {
            jobs.stream()
                    .filter(job -> job.entry().mayHaveChanged())
                    .forEach(job -> job.conclude(entry -> entry.with(Result.FAILED, e.getMessage())));
        }
        if (journal.isRecorded()) {
            journal.record(this::report);
        }
        List<Resource> objects = jobs.stream()
                .filter(job -> job.entry().result().isSuccess() && job.entry().result() != Result.DELETED)
                .flatMap(job -> job.object().stream())
                .toList();
        return new Outcome(report(), objects, journal.isRecorded());
    }

    private void send(Job job) {
        if (isHalted()) {
            skip(job);
            return;
        }
        new Delivery(context, options.dryRun() == DryRun.SERVER, supervisor, job).write();
        if (!job.isFailed()) {
            lastSuccess = System.nanoTime();
        } else if (options.atomic() && halted == null) {
            halted = "the change is atomic, and another object failed";
        }
    }

    private void skip(Job job) {
        job.end(Result.SKIPPED, Objects.requireNonNullElse(halted, "interrupted"));
    }

    private Report report() {
        Impact impact = judge.impact();
        List<String> warnings = Stream.concat(
                        jobs.stream().flatMap(job -> job.warnings().stream()),
                        impact == null ? Stream.empty() : impact.warnings().stream())
                .distinct()
                .toList();
        return new Report(
                journal.id(),
                started.truncatedTo(ChronoUnit.SECONDS),
                context.fleet().user(),
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                jobs.stream().map(Job::entry).toList(),
                impact,
                warnings,
                judge.refusal());
    }

    private static boolean isReal(RunContext context, RunOptions options) {
        return options.dryRun() == DryRun.NONE && context.fleet().origin().keepsWrites();
    }

    private final class Supervisor implements Delivery.Supervisor {
        @Override
        public void replanned(Job job, Change earlier) {
            if (!judge.stillAdmits(job, earlier)) {
                halted = "refused";
                skip(job);
                return;
            }
            PolicyRules policies = job.platform().policies();
            if (!job.entry().transition().equals(Transition.between(earlier.before(), earlier.after(), policies))) {
                journal.record(Run.this::report);
            }
        }

        /** If nothing got through in all the time that one object was tried, the rest would only fail as slowly. */
        @Override
        public void serverFailing(long sinceNanos) {
            if (lastSuccess - sinceNanos < 0) {
                halted = "the server is failing";
            }
        }
    }
}
