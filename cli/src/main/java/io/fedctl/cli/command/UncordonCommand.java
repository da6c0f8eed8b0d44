package io.fedctl.cli.command;

import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import java.util.function.Function;
import picocli.CommandLine.Command;

@Command(
        name = "uncordon",
        header = "Open clusters or nodes to workloads again.",
        customSynopsis = "  fedctl uncordon (NAME... | TYPE/NAME... | --all | -l LABELS) [FLAG...]",
        description =
                "Removes the cordon, and the taint that drain adds. The moves of a drain that are still in flight are taken back; restore brings home what has already left.",
        footer = {"  fedctl uncordon foo", "  fedctl uncordon --all --dry-run --impact"})
final class UncordonCommand extends NamesCommand {
    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        return targets(invocation).andThen(Targets::uncordon);
    }
}
