package io.fedctl.cli.command;

import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import java.util.function.Function;
import picocli.CommandLine.Command;

@Command(
        name = "cordon",
        header = "Keep new workloads off clusters or nodes.",
        customSynopsis = "  fedctl cordon (NAME... | TYPE/NAME... | --all | -l LABELS) [FLAG...]",
        description = "What runs there stays. A bare NAME is a Karmada cluster. Cordoning twice is no error.",
        footer = {
            "  fedctl cordon foo bar --reason CHG-1234",
            "  fedctl cordon --field-selector region=eu-west",
            "  fedctl cordon node/worker-1"
        })
final class CordonCommand extends NamesCommand {
    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        return targets(invocation).andThen(Targets::cordon);
    }
}
