package io.fedctl.cli.command;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Result;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.cli.output.ReportPrinter;
import io.fedctl.patch.run.Outcome;
import picocli.CommandLine.Command;

@Command(
        name = "uncordon",
        header = "Open clusters or nodes to workloads again.",
        customSynopsis = "  fedctl uncordon (NAME... | TYPE/NAME... | --all | -l LABELS) [FLAG...]",
        description =
                "Removes the cordon, and the taint that drain adds. Duplicated workloads return by themselves; divided ones do not.",
        footer = {"  fedctl uncordon foo", "  fedctl uncordon --all --dry-run --impact"})
final class UncordonCommand extends NamesCommand {
    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        return editing(
                invocation,
                select,
                select.untyped(names, false),
                (platform, stamp) -> platform.cordon().off());
    }

    @Override
    void print(ReportPrinter printer, Outcome outcome) {
        printer.print(outcome);
        if (outcome.report().changes().stream().anyMatch(UncordonCommand::endsADrain)) {
            printer.terminal()
                    .status(
                            "Divided workloads do not move back by themselves; a WorkloadRebalancer divides them anew.");
        }
    }

    private static boolean endsADrain(Report.Entry entry) {
        return entry.result() == Result.UNCORDONED
                && Platforms.owning(entry.ref().type())
                        .drainableCordon()
                        .map(Cordon.ByTaint::drain)
                        .filter(drain ->
                                drain.isAmong(entry.transition().before().taints()))
                        .isPresent();
    }
}
