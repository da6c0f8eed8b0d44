package io.fedctl.cli.command;

import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.ApprovalFlags;
import org.jspecify.annotations.Nullable;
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
final class ApplyCommand extends PlanCommand {
    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Override
    void approved(@Nullable Report report) {
        if (report == null) {
            approvalFlags.refuse();
        } else {
            carryOut(approvalFlags.approvalOf(report));
        }
    }
}
