package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.cli.flags.FlagValues;
import io.fedctl.cli.flags.HistoryFilter;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.HistoryView;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.history.Archive;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        header = "List past changes, or show one.",
        customSynopsis = "  fedctl history [ID] [FLAG...]",
        description =
                "Every real change is kept under $XDG_STATE_HOME/fedctl, by default ~/.local/state/fedctl. With a history namespace, the team's are listed too. The newest is first; --context narrows your own to one context.",
        footer = {
            "  fedctl history --cluster foo --since 7d",
            "  fedctl history 20261225T101500Z-3f9a -o markdown",
            "  fedctl history --history-namespace fedctl-history --prune 365d"
        })
final class HistoryCommand extends Subcommand {
    @Parameters(hidden = true, arity = "0..1")
    @Nullable
    String id;

    @Mixin
    final HistoryFilter filter = new HistoryFilter();

    @Option(
            names = {"-o", "--output"},
            order = 4,
            paramLabel = "FORMAT",
            description = "For one run: report, markdown, patch, name, json or yaml. For the list: name, json or yaml.")
    @Nullable
    String output;

    @Option(names = "--no-headers", order = 5, description = "Leave out the column names.")
    boolean noHeaders;

    @Option(
            names = "--prune",
            order = 6,
            paramLabel = "D",
            description = "Delete the runs that are older than this from the team's history.")
    @Nullable
    String prune;

    @Override
    int run(Invocation invocation, List<String> words) {
        Format format = Format.parse(output, formats());
        Terminal terminal = invocation.terminal();
        try (Archive archive = fleetFlags.archive(invocation, null)) {
            if (prune != null) {
                prune(archive, prune).forEach(run -> terminal.out().line("run " + run + " deleted"));
            } else if (id != null) {
                new ReportPrinter(terminal, format, format == Format.TEXT, true).printStored(archive.get(id));
            } else {
                Stream<Archive.Listed> runs = filter.runs(
                        archive, fleetFlags.context, invocation.clock().instant(), format != Format.NAME);
                HistoryView.printList(runs, format, !noHeaders, terminal);
            }
        }
        return Exit.DONE;
    }

    private Set<String> prune(Archive archive, String age) {
        if (id != null || filter.isGiven() || output != null) {
            throw new FedctlException(
                    "--prune goes by age alone, so it does not go with an ID, --cluster, --since, --limit or -o");
        }
        if (archive.team() == null) {
            throw new FedctlException(
                    "--prune is for the team's history on a server; name it with --history-namespace");
        }
        return archive.team().prune(FlagValues.duration("--prune", age));
    }

    @Override
    List<Format> formats() {
        return id == null ? List.of(Format.NAME, Format.JSON, Format.YAML) : Format.OF_CHANGES;
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return id == null ? suggestions.runs() : Stream.empty();
    }
}
