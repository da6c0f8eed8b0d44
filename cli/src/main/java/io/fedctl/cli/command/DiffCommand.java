package io.fedctl.cli.command;

import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.PlanFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Outcome;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "diff",
        header = "Show how the fleet has drifted from a plan.",
        customSynopsis = "  fedctl diff -f FILE [FLAG...]",
        description =
                "A dry run of apply, for which a read-only account will do. The exit status is 0 for no drift, 1 for drift and 2 for an error.",
        footer = {"  fedctl diff -f examples/plans/pools.yaml --prune --impact"})
final class DiffCommand extends ChangeCommand {
    @Mixin
    final PlanFlags planFlags = new PlanFlags();

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        return planFlags.read(invocation)::requestOn;
    }

    @Override
    DryRun dryRun() {
        return changeFlags.dryRun() == DryRun.NONE ? DryRun.CLIENT : changeFlags.dryRun();
    }

    @Override
    void print(ReportPrinter printer, Outcome outcome, List<String> words) {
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
