package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.cli.internal.args.ChangeFlags;
import io.fedctl.cli.internal.args.SelectFlags;
import io.fedctl.cli.output.Format;
import io.fedctl.cli.output.ReportPrinter;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The part that all changing commands share. Each decides only which objects and which edit. */
abstract class ChangeCommand extends Subcommand {
    /** The work of a command whose input has been checked. */
    interface Work {
        Outcome run(RunContext context, RunOptions options, Stamp stamp);
    }

    @Mixin
    final ChangeFlags changeFlags = new ChangeFlags();

    private @Nullable ReportPrinter printer;

    /** Checks the command's own arguments. Nothing has been sent yet. */
    abstract Work prepare(Invocation invocation);

    @Override
    final int run(Invocation invocation, List<String> words) {
        Work work = prepare(invocation);
        RunOptions options = adjust(changeFlags.options(words));
        Duration ttl = changeFlags.timeToLive();
        printer = new ReportPrinter(
                invocation.terminal(),
                Format.parse(changeFlags.output, formats()),
                changeFlags.diff,
                changeFlags.impact);
        ReportPrinter whole = printer;
        Outcome outcome;
        try (Fleet fleet = fleetFlags.open(invocation.io(), options.dryRun())) {
            if (!options.reason().isEmpty()) {
                fleet.verifiedUser();
            }
            invocation.beginChanging();
            outcome = work.run(
                    invocation.contextOf(fleet),
                    options,
                    new Stamp(fleet::verifiedUser, invocation.clock().instant(), options.reason(), ttl, ""));
        }
        print(outcome.report().refusal().isEmpty() ? requireNonNull(printer) : whole, outcome);
        Report report = outcome.report();
        if (!report.refusal().isEmpty()) {
            invocation
                    .terminal()
                    .error("refused: " + report.refusal() + ". "
                            + (outcome.wasRefused() ? "Nothing was written" : "No more was written") + refusalAdvice());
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

    RunOptions adjust(RunOptions options) {
        return options;
    }

    void print(ReportPrinter printer, Outcome outcome) {
        printer.print(outcome);
    }

    int successStatus(Report report) {
        return Exit.DONE;
    }

    String refusalAdvice() {
        return "";
    }

    /** The work of giving each selected object its platform's edit. */
    static Work editing(
            Invocation invocation, SelectFlags select, Selection selection, BiFunction<Platform, Stamp, Edit> edits) {
        return (context, options, stamp) -> {
            List<Task> tasks = select.tasks(
                    context.fleet(), selection, options.parallel(), type -> edits.apply(Platforms.owning(type), stamp));
            return Run.execute(context, options, select.kept(tasks, Task::found, selection, invocation.terminal()));
        };
    }
}
