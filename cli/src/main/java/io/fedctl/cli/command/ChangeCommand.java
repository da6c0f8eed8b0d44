package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.ChangeFlags;
import io.fedctl.cli.flags.Confirmation;
import io.fedctl.cli.flags.SelectFlags;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Oversight;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.ServerUser;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The part that all changing commands share. Each decides only which objects and which edit. */
abstract class ChangeCommand extends Subcommand {
    /** The work of a command whose input has been checked. */
    interface Work {
        Outcome run(RunContext context, RunOptions options, TaintAttribution stamp);
    }

    /** Clocks that are closer than this agree, as far as an answer's date can tell. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(10);

    @Mixin
    final ChangeFlags changeFlags = new ChangeFlags();

    private @Nullable ReportPrinter printer;
    private Report.@Nullable Approval approval;

    /** Checks the command's own arguments. Nothing has been sent yet. */
    abstract Work prepare(Invocation invocation);

    @Override
    final int run(Invocation invocation, List<String> words) {
        Work work = prepare(invocation);
        RunOptions given = changeFlags.options(words);
        RunOptions options = adjust(given);
        Duration ttl = changeFlags.timeToLive();
        printer = new ReportPrinter(
                invocation.terminal(),
                Format.parse(changeFlags.output, formats()),
                changeFlags.diff,
                changeFlags.impact);
        ReportPrinter whole = printer;
        
        Outcome outcome;
        try (Fleet fleet = open(invocation, options.dryRun());
                Archive archive = fleetFlags.archive(invocation.io(), fleet)) {
            boolean namesUser = options.dryRun() == DryRun.NONE
                    || whole.format() == Format.REPORT
                    || whole.format() == Format.MARKDOWN;
            ServerUser user = namesUser ? new ServerUser(fleet, invocation.cancellation()) : null;
            Supplier<String> by = user == null ? fleet::verifiedUser : user;
            Instant now =
                    ttl == null && approval == null ? invocation.clock().instant() : serversTime(invocation, fleet, by);
            Oversight oversight = new Oversight(
                    archive,
                    user,
                    approval,
                    changeFlags.interactive && options.dryRun() == DryRun.NONE
                            ? new Confirmation(invocation.io())
                            : null);
            invocation.beginChanging();
            outcome = work.run(
                    invocation.contextOf(fleet),
options.withOversight(oversight),
                    new TaintAttribution(by, now, options.reason(), ttl, ""));
        }
        Report report = outcome.report();
        Refusal refusal = outcome.refusal().orElse(null);
        if (!(refusal instanceof Refusal.Declined) || whole.format() != Format.TEXT) {
            print(refusal == null ? requireNonNull(printer) : whole, outcome);
        }
        if (refusal != null) {
            Advice advice = new Advice(words, given.gates(), report.terms());
            invocation
                    .terminal()
                    .error("refused: " + refusal.message() + ". " + whatWasWritten(outcome) + advice.on(refusal));
            advice.commands(refusal).forEach(invocation.terminal()::status);
        }
        if (invocation.cancellation().isCancelled()) {
            invocation.terminal().error("interrupted: " + report.outcome());
            return Exit.INTERRUPTED;
        }
        if (outcome.wasRefused()) {
            return Exit.REFUSED;
        }
        return report.succeeded() ? successStatus(report) : errorStatus();
    }

    @Override
    public final List<Format> formats() {
        return Format.OF_CHANGES;
    }

    /** Shows the impact before a long run's first write, and so not again after it. */
    final void preview(Impact impact) {
        printer = requireNonNull(printer).printAhead(impact);
    }

    /** The work of one request to the library. */
    final Work calling(Function<FleetClient, ChangeRequest> request) {
        return (context, options, stamp) ->
                request.apply(FleetClient.of(context)).onImpact(this::preview).execute(options, stamp);
    }

    /** Binds the run to an approval. */
    final void carryOut(Report.Approval approved) {
        approval = approved;
    }

    /** An expiry is judged by the server's clock, so it is set by that clock too. */
    private static Instant serversTime(Invocation invocation, Fleet fleet, Supplier<String> anyAnswer) {
        var unused = anyAnswer.get();
        Instant own = invocation.clock().instant();
        return fleet.serverTime()
                .filter(time -> Duration.between(time, own).abs().compareTo(CLOCK_TOLERANCE) > 0)
                .orElse(own);
    }

    private static String whatWasWritten(Outcome outcome) {
        if (outcome.wasRefused()) {
            return "Nothing was written";
        }
        List<Ref> takenBack = outcome.report().changes().stream()
                .filter(entry ->
                        entry.result() == Result.REVERTED && entry.transition().isEmpty())
                .map(Report.Entry::ref)
                .toList();
        return takenBack.isEmpty() ? "No more was written" : "Written, and taken back: " + Words.some(takenBack);
    }

    Fleet open(Invocation invocation, DryRun dryRun) {
        return fleetFlags.open(invocation.io(), dryRun);
    }

    RunOptions adjust(RunOptions options) {
        return options;
    }

    void print(ReportPrinter printer, Outcome outcome) {
        printer.print(outcome);
    }

    int successStatus(Report report) {
        return Exit.DONE;
    }

    /** The work of giving each selected object its platform's edit. */
    static Work editing(
            Invocation invocation, SelectFlags select, Selection selection, BiFunction<Platform, TaintAttribution, Edit> edits) {
        return (context, options, stamp) -> {
            List<Task> tasks = select.tasks(
                    context.fleet(), selection, options.parallel(), type -> edits.apply(Platforms.owning(type), stamp));
            return Run.execute(context, options, select.kept(tasks, Task::found, selection, invocation.terminal()));
        };
    }

    /** The same run, with its progress told to another listener than the terminal. */
    static RunContext telling(RunContext.Listener listener, RunContext context) {
        
        return new RunContext(
                context.fleet(),
                context.clock(),
                context.cancellation(),
                context.history(),
                listener);
    }
}
