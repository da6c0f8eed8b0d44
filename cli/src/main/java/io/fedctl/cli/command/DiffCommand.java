package io.fedctl.cli.command;

import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunOptions;
import picocli.CommandLine.Command;

@Command(
        name = "diff",
        header = "Show how the fleet has drifted from a plan.",
        customSynopsis = "  fedctl diff -f FILE [FLAG...]",
        description =
                "A dry run of apply, for which a read-only account will do. The exit status is 0 for no drift, 1 for drift and 2 for an error.",
        footer = {"  fedctl diff -f examples/plans/pools.yaml --prune --impact"})
final class DiffCommand extends PlanCommand {
    @Override
    RunOptions adjust(RunOptions options) {
        return options.dryRun() == DryRun.NONE ? options.withDryRun(DryRun.CLIENT) : options;
    }

    @Override
    void print(ReportPrinter printer, Outcome outcome) {
        printer.printDrift(outcome);
    }

    @Override
    int successStatus(Report report) {
        return report.mayHaveChanged() ? Exit.DRIFT : Exit.DONE;
    }

    @Override
    int errorStatus() {
        return Exit.DIFF_ERROR;
    }
}
