package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.ChangeFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Outcome;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import picocli.CommandLine.Mixin;

/** What all changing commands share: their flags, one request to the library, and its Report. */
abstract class ChangeCommand extends Subcommand {
    @Mixin
    final ChangeFlags changeFlags = new ChangeFlags();

    /** Checks the command's own arguments, before anything is opened, and returns what makes its request. */
    abstract Function<FleetClient, ChangeRequest> prepare(Invocation invocation);

    @Override
    final int run(Invocation invocation, List<String> words) {
        Function<FleetClient, ChangeRequest> request = prepare(invocation).andThen(changeFlags.options(invocation));
        DryRun dryRun = dryRun();
        Format format = Format.parse(changeFlags.output, formats());
        Terminal terminal = invocation.terminal();
        ReportPrinter printer = new ReportPrinter(terminal, format, changeFlags.diff, changeFlags.impact);
        AtomicReference<ReportPrinter> afterPreview = new AtomicReference<>(printer);
        Outcome outcome;
        try (FleetClient fleet = connect(invocation, dryRun)) {
            ChangeRequest change = request.apply(fleet)
                    .commandLine(words)
                    .onImpact(impact ->
                            afterPreview.set(requireNonNull(afterPreview.get()).printAhead(impact)));
            boolean showsUser = dryRun == DryRun.NONE || format == Format.REPORT || format == Format.MARKDOWN;
            invocation.changing().set(true);
            outcome = execute(showsUser ? change : change.anonymous(), dryRun);
        }
        Refusal refusal = outcome.refusal().orElse(null);
        if (!(refusal instanceof Refusal.Declined) || format != Format.TEXT) {
            print(refusal == null ? requireNonNull(afterPreview.get()) : printer, outcome, words);
        }
        if (refusal != null) {
            new Advice(words, changeFlags.gates(), outcome.report().options()).print(refusal, outcome, terminal);
        }
        if (invocation.cancellation().isCancelled()) {
            terminal.error("interrupted: " + outcome.report().outcome());
            return Exit.INTERRUPTED;
        }
        if (outcome.wasRefused()) {
            return Exit.REFUSED;
        }
        return outcome.report().succeeded() ? successStatus(outcome.report()) : failureStatus(outcome.report());
    }

    @Override
    final List<Format> formats() {
        return Format.OF_CHANGES;
    }

    DryRun dryRun() {
        return changeFlags.dryRun();
    }

    /** Whether the user's own commands will be run, as they are not in a dry run or on a file. */
    final boolean runsCommands() {
        return dryRun() == DryRun.NONE && fleetFlags.offline == null;
    }

    FleetClient connect(Invocation invocation, DryRun dryRun) {
        return fleetFlags.connect(invocation, dryRun);
    }

    Outcome execute(ChangeRequest request, DryRun dryRun) {
        return request.execute(dryRun);
    }

    void print(ReportPrinter printer, Outcome outcome, List<String> words) {
        printer.print(outcome);
    }

    int failureStatus(Report report) {
        return errorStatus();
    }

    int successStatus(Report report) {
        return Exit.DONE;
    }
}
