package io.fedctl.cli.command;

import io.fedctl.cli.flags.FleetFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command has: help, the flags that choose a fleet, and a way to run. */
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Mixin(name = FleetFlags.MIXIN)
    final FleetFlags fleetFlags = new FleetFlags();

    /**
     * Checks the input, and only then sends anything. Returns the exit status.
     *
     * @param words the command line, without credentials
     */
    abstract int run(Invocation invocation, List<String> words);

    /** The exit status for an error, in the usage or later. */
    int errorStatus() {
        return Exit.ERROR;
    }

    /** What the next argument could be, once those so far have been parsed. */
    Stream<String> suggest(Suggestions suggestions) {
        return Stream.empty();
    }

    /** The formats that {@code -o} takes. */
    List<Format> formats() {
        return List.of();
    }
}
