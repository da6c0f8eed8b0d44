package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.cli.process.Invocation;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "fedctl",
        header = "Manage the taints on the member clusters of a multi-cluster control plane.",
        customSynopsis = "  fedctl COMMAND [ARGUMENT...] [FLAG...]",
        description = {
            "fedctl never loses a concurrent update, shows what a change will do to the workloads, and can take it back."
                    + " The flags below work on every command, before or after its name.",
            "",
            "Exit status: 0 done, 1 error, 3 refused by a gate before any write, 130 interrupted."
        },
        footer = {
            "  fedctl get clusters",
            "  fedctl taint clusters foo maintenance:NoExecute --dry-run --impact",
            "  fedctl taint --help"
        })
final class RootCommand extends Subcommand {
    @Option(names = "--version", description = "Print the version.")
    boolean version;

    @Override
    int run(Invocation invocation, List<String> words) {
        if (!version) {
            throw new FedctlException("no command is given; fedctl --help lists them");
        }
        return new VersionCommand().run(invocation, words);
    }
}
