package io.fedctl.cli.command;

import io.fedctl.karmada.model.Work;
import io.fedctl.patch.run.SecondCordon;
import io.fedctl.patch.run.Selection;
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
    Work prepare(Invocation invocation) {
        Selection selection = select.untyped(names, false);
        return (context, options, stamp) -> {
            SecondCordon cordon = new SecondCordon(context, stamp);
            return editing(invocation, select, selection, (platform, unused) -> cordon.on(platform))
                    .run(context, options, stamp);
        };
    }
}
