package io.fedctl.patch;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.run.EventTap;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A change that is described and not yet made. It is immutable: each option gives a new one. */
public final class ChangeRequest {
    /** Does the work once the options are known. */
    interface Work {
        Outcome run(RunContext context, RunOptions options, TaintAttribution stamp, Manner manner);
    }

    record Manner(
            boolean overwrite, boolean idempotent, @Nullable Duration ttl, Consumer<Impact> preview) {}

    private final RunContext context;
    private final Work work;
    private final Manner manner;
    private final RunOptions options;

    ChangeRequest(RunContext context, Work work) {
        this(context, work, new Manner(false, false, null, impact -> {}), RunOptions.DEFAULTS);
    }

    private ChangeRequest(RunContext context, Work work, Manner manner, RunOptions options) {
        this.context = context;
        this.work = work;
        this.manner = manner;
        this.options = options;
    }

    /** Replaces a taint that has the same key and effect. */
    public ChangeRequest overwrite() {
        return with(new Manner(true, manner.idempotent(), manner.ttl(), manner.preview()));
    }

    /** Accepts a taint that is already there, or already gone. */
    public ChangeRequest idempotent() {
        return with(new Manner(manner.overwrite(), true, manner.ttl(), manner.preview()));
    }

    /** Lets {@code fedctl expire} remove the added taints after this long. */
    public ChangeRequest ttl(Duration ttl) {
        if (ttl.toSeconds() < 1) {
            throw new FedctlException("a time to live must be at least 1s");
        }
        return with(new Manner(manner.overwrite(), manner.idempotent(), ttl, manner.preview()));
    }

    /** Notes why on the added taints, and in the Report. */
    public ChangeRequest reason(String reason) {
        return with(options.withReason(reason));
    }

    /** Changes every object or none. */
    public ChangeRequest atomic() {
        return with(options.withAtomic(true));
    }

    /** Has at most this many requests, or commands of a roll, under way at once. The default is 16. */
    public ChangeRequest parallel(int most) {
        return with(options.withParallel(most));
    }

    /** Puts what happens to each workload into the Report. */
    public ChangeRequest withImpact() {
        return with(options.withImpact(true));
    }

    /** Writes nothing if the change would have this consequence. */
    public ChangeRequest failOn(Gate gate) {
        return with(options.withGate(gate));
    }

    /** Lets these risks pass the gates, also those that a drain or a restore always has. */
    public ChangeRequest accept(Accepted accepted) {
        return with(options.withTerms(RecordedOptions.accepting(accepted)));
    }

    /** Shows the impact of a real drain or restore once the gates have passed it, before the first write. */
    public ChangeRequest onImpact(Consumer<Impact> preview) {
        return with(new Manner(manner.overwrite(), manner.idempotent(), manner.ttl(), preview));
    }

    /** Tells of each workload's move as it begins, waits and ends. The moves wait for the consumer, so it should be quick. */
    public ChangeRequest onEvent(Consumer<MoveEvent> events) {
        return with(context.cancellation(), new EventTap(context.listener(), events));
    }

    /** Stops when this is cancelled, from any thread. Moves stay as they are, and the same request finishes them later. */
    public ChangeRequest cancelledBy(Cancellation cancellation) {
        return with(cancellation, context.listener());
    }

    /**
     * Makes the change.
     *
     * @throws ChangeFailedException if a gate refused it, any object did not get it, or it was cancelled
     * @throws FedctlException if the fleet could not be read
     */
    public Report apply() {
        return run(DryRun.NONE);
    }

    /** Works the change out and writes nothing. It fails as {@link #apply} would. */
    public Report dryRun() {
        return run(DryRun.CLIENT);
    }

    /** As {@link #dryRun}, and has the server run its admission too. */
    public Report serverDryRun() {
        return run(DryRun.SERVER);
    }

    /** For a front end that has options and a stamp of its own, which replace this request's reason, time to live, gates and the like. A failure or a refusal is in the outcome, and is not thrown. */
    public Outcome execute(RunOptions runOptions, TaintAttribution stamp) {
        return work.run(context, runOptions, stamp, manner);
    }

    private Report run(DryRun mode) {
        Fleet fleet = context.fleet();
        // The Report names this user. A fleet asks its server only once.
        fleet.verifiedUser();
        TaintAttribution stamp = new TaintAttribution(
                fleet::verifiedUser, context.clock().instant(), options.reason(), manner.ttl(), "");
        Report report = execute(options.withDryRun(mode), stamp).report();
        if (!report.succeeded()) {
            throw new ChangeFailedException(report);
        }
        return report;
    }

    private ChangeRequest with(Cancellation cancellation, RunContext.Listener listener) {
        return new ChangeRequest(
                new RunContext(
                        context.fleet(),
                        context.clock(),
                        cancellation,
                        context.history(),
                        listener,
                        context.scheduler()),
                work,
                manner,
                options);
    }

    private ChangeRequest with(Manner other) {
        return new ChangeRequest(context, work, other, options);
    }

    private ChangeRequest with(RunOptions other) {
        return new ChangeRequest(context, work, manner, other);
    }
}
