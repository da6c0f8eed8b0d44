package io.fedctl.cli.command;

import io.fedctl.cli.process.Invocation;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "version",
        header = "Print the version.",
        customSynopsis = "  fedctl version",
        footer = "  fedctl version")
final class VersionCommand extends Subcommand {
    @Override
    int run(Invocation invocation, List<String> words) {
        invocation
                .terminal()
                .out()
                .line(Bundled.text("version.txt").strip() + ", Java " + System.getProperty("java.version"));
        return Exit.DONE;
    }
}
