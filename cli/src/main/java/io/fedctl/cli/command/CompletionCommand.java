package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.cli.process.Invocation;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        header = "Print the completion script for bash or zsh.",
        customSynopsis = "  fedctl completion (bash | zsh)",
        description = "It completes commands, flags, contexts, live names, effects, and existing taints for removal.",
        footer = {"  source <(fedctl completion bash)", "  fedctl completion zsh > _fedctl"})
final class CompletionCommand extends Subcommand {
    private static final List<String> SHELLS = List.of("bash", "zsh");

    @Parameters(hidden = true, arity = "0..1")
    String shell = "";

    @Override
    int run(Invocation invocation, List<String> words) {
        if (!SHELLS.contains(shell)) {
            throw new FedctlException("name the shell: bash or zsh");
        }
        invocation.terminal().out().verbatim(Bundled.text("completion." + shell));
        return Exit.DONE;
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return shell.isEmpty() ? SHELLS.stream() : Stream.empty();
    }
}
