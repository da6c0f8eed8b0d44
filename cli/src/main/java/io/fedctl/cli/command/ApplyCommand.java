package io.fedctl.cli.command;

import io.fedctl.cli.flags.ApprovalFlags;
import io.fedctl.cli.flags.PlanFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "apply",
        header = "Bring the fleet in line with a plan, or make an approved change.",
        customSynopsis = "  fedctl apply -f FILE [FLAG...]",
        description =
                "FILE is a TaintPlan, a sealer Clusterfile, an RKE cluster.yml, or a Report from --dry-run -o report."
                        + " A plan overwrites what it names and leaves every other taint alone. A report is made exactly, or not at all, and not if its impact has become worse.",
        footer = {
            "  fedctl apply -f examples/plans/pools.yaml --prune",
            "  fedctl cordon foo --dry-run -o report > change.json",
            "  fedctl apply -f change.json"
        })
final class ApplyCommand extends ChangeCommand {
    @Mixin
    final PlanFlags planFlags = new PlanFlags();

    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        PlanFlags.Input input = planFlags.read(invocation);
        if (input instanceof PlanFlags.Approved approved) {
            return fleet -> input.requestOn(fleet).approvedBy(approved.report(), approvalFlags.acceptNewImpact);
        }
        approvalFlags.refuse();
        return input::requestOn;
    }
}
