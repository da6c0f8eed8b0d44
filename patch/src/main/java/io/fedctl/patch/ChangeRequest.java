package io.fedctl.patch;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.Approvals;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.run.EventTap;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Oversight;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.ServerUser;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A change that is described and not yet made. It is immutable: each option gives a new one. */
public final class ChangeRequest {
    /** Clocks that are closer than this agree, as far as an answer's date can tell. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(10);

    /** What the options have said so far. A request never changes its own. */
    private static final class Settings implements Cloneable {
        RunContext context;
        boolean overwrite;
        boolean idempotent;
        boolean anonymous;
        RunOptions options = RunOptions.DEFAULTS;
        Consumer<Impact> preview = impact -> {};
        Report.@Nullable Approval approval;

        @Nullable
        Duration ttl;

        @Nullable
        Predicate<Report> confirmation;

        Settings(RunContext context) {
            this.context = context;
        }

        Settings copy() {
            try {
                return (Settings) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private final Function<RunRequest, Outcome> work;
    private final @Nullable Archive archive;
    private final Settings settings;

    ChangeRequest(RunContext context, @Nullable Archive archive, Function<RunRequest, Outcome> work) {
        this(work, archive, new Settings(context));
    }

    private ChangeRequest(Function<RunRequest, Outcome> work, @Nullable Archive archive, Settings settings) {
        this.work = work;
        this.archive = archive;
        this.settings = settings;
    }

    /** Replaces a taint that has the same key and effect. */
    public ChangeRequest overwrite() {
        return with(next -> next.overwrite = true);
    }

    /** Accepts a taint that is already there, or already gone. */
    public ChangeRequest idempotent() {
        return with(next -> next.idempotent = true);
    }

    /** Lets {@code expire} remove the added taints after this long. */
    public ChangeRequest ttl(Duration ttl) {
        if (ttl.toSeconds() < 1) {
            throw new FedctlException("a time to live must be at least 1s");
        }
        return with(next -> next.ttl = ttl);
    }

    /** Notes why on the added taints, and in the Report. */
    public ChangeRequest reason(String reason) {
        return with(settings.options.withReason(reason));
    }

    /** Changes every object or none. */
    public ChangeRequest atomic() {
        return with(settings.options.withAtomic(true));
    }

    /** Has at most this many requests, or commands of a roll, under way at once. The default is 16. */
    public ChangeRequest parallel(int most) {
        return with(settings.options.withParallel(most));
    }

    /** Puts what happens to each workload into the Report. */
    public ChangeRequest withImpact() {
        return with(settings.options.withImpact(true));
    }

    /** Writes nothing if the change would have this consequence. */
    public ChangeRequest failOn(Gate gate) {
        return with(settings.options.withGate(gate));
    }

    /** Lets these risks pass the gates, also those that a drain or a restore always has. */
    public ChangeRequest accept(Accepted accepted) {
        return with(settings.options.withTerms(RecordedOptions.accepting(accepted)));
    }

    /**
     * Records that the change carries out an approved Report, and writes nothing if its impact has become worse.
     *
     * @param acceptNewImpact whether to go on with a warning instead
     */
    public ChangeRequest approvedBy(Report approved, boolean acceptNewImpact) {
        return with(next -> next.approval = Approvals.of(approved, acceptNewImpact));
    }

    /** Shows the planned change to somebody before the first write. It is refused unless they return true. */
    public ChangeRequest confirmedBy(Predicate<Report> confirmation) {
        return with(next -> next.confirmation = confirmation);
    }

    /** Records the command line that asked for the change. Credentials and the user's commands are redacted. */
    public ChangeRequest commandLine(List<String> words) {
        return with(settings.options.withCommand(words));
    }

    /** Spares {@link #execute} the request for the user's name, where nobody will read it. */
    public ChangeRequest anonymous() {
        return with(next -> next.anonymous = true);
    }

    /** Shows the impact of a real drain or restore once the gates have passed it, before the first write. */
    public ChangeRequest onImpact(Consumer<Impact> preview) {
        return with(next -> next.preview = preview);
    }

    /** Tells of each workload's move as it begins, waits and ends. The moves wait for the consumer, so it should be quick. */
    public ChangeRequest onEvent(Consumer<MoveEvent> events) {
        return with(next -> next.context = next.context.telling(new EventTap(next.context.listener(), events)));
    }

    /** Stops when this is cancelled, from any thread. Moves stay as they are, and the same request finishes them later. */
    public ChangeRequest cancelledBy(Cancellation cancellation) {
        return with(next -> next.context = next.context.cancelledBy(cancellation));
    }

    /**
     * Makes the change.
     *
     * @throws ChangeFailedException if a gate refused it, any object did not get it, or it was cancelled
     * @throws FedctlException if the fleet could not be read
     */
    public Report apply() {
        return succeed(DryRun.NONE);
    }

    /** Works the change out and writes nothing. It fails as {@link #apply} would. */
    public Report dryRun() {
        return succeed(DryRun.CLIENT);
    }

    /** As {@link #dryRun}, and has the server run its admission too. */
    public Report serverDryRun() {
        return succeed(DryRun.SERVER);
    }

    /** For a front end: a refusal or a failed write is in the outcome, and is not thrown. */
    public Outcome execute(DryRun mode) {
        RunContext context = settings.context;
        ServerUser user = settings.anonymous ? null : new ServerUser(context.fleet(), context.cancellation());
        Supplier<String> by = user == null ? context.fleet()::verifiedUser : user;
        Oversight oversight =
                new Oversight(archive, user, settings.approval, mode == DryRun.NONE ? settings.confirmation : null);
        RunOptions options = settings.options.withDryRun(mode).withOversight(oversight);
        TaintAttribution attribution = new TaintAttribution(by, now(by), options.reason(), settings.ttl, "");
        return work.apply(new RunRequest(
                context, options, attribution, settings.overwrite, settings.idempotent, settings.preview));
    }

    private Report succeed(DryRun mode) {
        // From now on the fleet knows the name for the Report, and no thread has to ask for it.
        settings.context.fleet().verifiedUser();
        Report report = anonymous().execute(mode).report();
        if (!report.succeeded()) {
            throw new ChangeFailedException(report);
        }
        return report;
    }

    /** An expiry is judged by the server's clock, so it is set by that clock too. An approval may bring one. */
    private Instant now(Supplier<String> anyAnswer) {
        if (settings.ttl == null && settings.approval == null) {
            return settings.context.clock().instant();
        }
        var unused = anyAnswer.get();
        Instant own = settings.context.clock().instant();
        return settings.context
                .fleet()
                .serverTime()
                .filter(time -> Duration.between(time, own).abs().compareTo(CLOCK_TOLERANCE) > 0)
                .orElse(own);
    }

    private ChangeRequest with(RunOptions options) {
        return with(next -> next.options = options);
    }

    private ChangeRequest with(Consumer<Settings> change) {
        Settings next = settings.copy();
        change.accept(next);
        return new ChangeRequest(work, archive, next);
    }
}
