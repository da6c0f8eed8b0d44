package io.fedctl.patch;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A change that is described and not yet made. It is immutable: each option gives a new one. */
public final class ChangeRequest {
    /** Makes the edit once the options are known. */
    interface Editor {
        Edit edit(boolean overwrite, boolean idempotent, Stamp stamp);
    }

    private record Manner(
            boolean overwrite, boolean idempotent, @Nullable Duration ttl) {}

    private final Fleet fleet;
    private final Selection selection;
    private final Editor editor;
    private final Manner manner;
    private final RunOptions options;

    ChangeRequest(Fleet fleet, Selection selection, Editor editor) {
        this(fleet, selection, editor, new Manner(false, false, null), RunOptions.DEFAULTS);
    }

    private ChangeRequest(Fleet fleet, Selection selection, Editor editor, Manner manner, RunOptions options) {
        this.fleet = fleet;
        this.selection = selection;
        this.editor = editor;
        this.manner = manner;
        this.options = options;
    }

    /** Replaces a taint that has the same key and effect. */
    public ChangeRequest overwrite() {
        return with(new Manner(true, manner.idempotent(), manner.ttl()));
    }

    /** Accepts a taint that is already there, or already gone. */
    public ChangeRequest idempotent() {
        return with(new Manner(manner.overwrite(), true, manner.ttl()));
    }

    /** Lets {@code fedctl expire} remove the added taints after this long. */
    public ChangeRequest ttl(Duration ttl) {
        if (ttl.toSeconds() < 1) {
            throw new FedctlException("a time to live must be at least 1s");
        }
        return with(new Manner(manner.overwrite(), manner.idempotent(), ttl));
    }

    /** Notes why on the added taints, and in the Report. */
    public ChangeRequest reason(String reason) {
        return with(options.withReason(reason));
    }

    /** Changes every object or none. */
    public ChangeRequest atomic() {
        return with(options.withAtomic(true));
    }

    /** Puts what happens to each workload into the Report. */
    public ChangeRequest withImpact() {
        return with(options.withImpact(true));
    }

    /** Writes nothing if the change would have this consequence. */
    public ChangeRequest failOn(Gate gate) {
        return with(options.withGate(gate));
    }

    /**
     * Makes the change.
     *
     * @throws ChangeFailedException if a gate refused it, or any object did not get it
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

    private Report run(DryRun mode) {
        RunContext context = RunContext.of(fleet);
        // The Report names this user. A fleet asks its server only once.
        fleet.verifiedUser();
        Stamp stamp = new Stamp(fleet::verifiedUser, context.clock().instant(), options.reason(), manner.ttl(), "");
        Report report = Run.execute(
                        context,
                        options.withDryRun(mode),
                        selection,
                        editor.edit(manner.overwrite(), manner.idempotent(), stamp))
                .report();
        if (!report.succeeded()) {
            throw new ChangeFailedException(report);
        }
        return report;
    }

    private ChangeRequest with(Manner other) {
        return new ChangeRequest(fleet, selection, editor, other, options);
    }

    private ChangeRequest with(RunOptions other) {
        return new ChangeRequest(fleet, selection, editor, manner, other);
    }
}
