package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Approvals;
import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.ApprovalFlags;
import io.fedctl.cli.flags.DrainFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.MoveOptions;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        header = "Move the workloads off Karmada clusters without downtime.",
        customSynopsis = {"  fedctl drain (NAME... | --all | -l LABELS) [FLAG...]", "  fedctl drain -f REPORT [FLAG...]"
        },
        description =
                "Refuses, with exit status 3, if draining the whole selection would strand a workload, lose or leave data, or"
                        + " run another risk that you have not accepted; it then prints a command that moves what is safe. Otherwise it cordons every"
                        + " cluster and hands their workloads over, deleting each old copy only once its replacement is ready. An empty cluster"
                        + " gets the taint fedctl.io/drain:NoExecute. Run it again to go on after an interruption; uncordon takes back what is"
                        + " in flight, and restore brings everything home.",
        footer = {
            "  fedctl drain bar --dry-run --impact",
            "  fedctl drain -l env=staging --max-unavailable 2 --timeout 30m",
            "  fedctl drain -f approved.json"
        })
final class DrainCommand extends NamesCommand {
    @Mixin
    final DrainFlags drainFlags = new DrainFlags();

    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Option(
            names = "--permanent",
            order = 16,
            description = "Retire the clusters: keep no way home, and fail while anything is left there.")
    boolean permanent;

    @Option(
            names = {"-f", "--filename"},
            order = 8,
            paramLabel = "REPORT",
            description = "Carry out the drain that this dry run's report approves.")
    @Nullable
    String file;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        drainFlags.requireScripts(runsCommands());
        if (file != null) {
            return approved(invocation, file);
        }
        MoveOptions move = drainFlags.options(invocation).withPermanent(permanent);
        approvalFlags.refuse();
        return targets(invocation).andThen(clusters -> clusters.drain(move));
    }

    private Function<FleetClient, ChangeRequest> approved(Invocation invocation, String name) {
        Report report = approval(invocation, name, names)
                .filter(Approvals::isOfDrain)
                .orElseThrow(() -> new FedctlException(
                        name + " is not the Report of a drain; make one with: fedctl drain NAME --dry-run -o report"));
        MoveOptions move = drainFlags
                .options(invocation, Approvals.of(report, false).options())
                .withPermanent(permanent);
        return fleet -> fleet.drain(report, move).approvedBy(report, approvalFlags.acceptNewImpact);
    }
}
