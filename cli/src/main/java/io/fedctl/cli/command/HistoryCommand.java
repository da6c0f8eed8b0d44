package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.cli.internal.shell.Suggestions;
import io.fedctl.cli.output.Format;
import io.fedctl.cli.output.HistoryView;
import io.fedctl.cli.output.ReportPrinter;
import io.fedctl.cli.output.Terminal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        header = "List your past changes, or show one.",
        customSynopsis = "  fedctl history [ID] [FLAG...]",
        description =
                "Every real change is kept under $XDG_STATE_HOME/fedctl, by default ~/.local/state/fedctl. The newest is listed first; --context narrows the list to one context.",
        footer = {"  fedctl history --cluster foo --since 7d", "  fedctl history 20261225T101500Z-3f9a -o markdown"})
final class HistoryCommand extends Subcommand {
    @Parameters(hidden = true, arity = "0..1")
    @Nullable
    String id;

    @Option(
            names = "--cluster",
            order = 1,
            paramLabel = "NAME",
            description = "Only the runs on the cluster, or other object, of this name.")
    @Nullable
    String cluster;

    @Option(
            names = "--since",
            order = 2,
            paramLabel = "D",
            description = "Only the runs of the last 24h, 7d and so on.")
    @Nullable
    String since;

    @Option(names = "--limit", order = 3, paramLabel = "N", description = "At most this many runs.")
    int limit = Integer.MAX_VALUE;

    @Option(
            names = {"-o", "--output"},
            order = 4,
            paramLabel = "FORMAT",
            description = "For one run: report, markdown, patch, name, json or yaml. For the list: name, json or yaml.")
    @Nullable
    String output;

    @Option(names = "--no-headers", order = 5, description = "Leave out the column names.")
    boolean noHeaders;

    @Override
    int run(Invocation invocation, List<String> words) {
        Format format = Format.parse(output, formats());
        Terminal terminal = invocation.terminal();
        if (id != null) {
            new ReportPrinter(terminal, format, format == Format.TEXT, true)
                    .printStored(invocation.history().get(id));
        } else if (format == Format.NAME) {
            runs(invocation).forEach(report -> terminal.out().line(report.id()));
        } else if (format.isDocument()) {
            format.print(
                    Json.object()
                            .put("apiVersion", "v1")
                            .put("kind", "List")
                            .set("items", Json.lazyArray(runs(invocation).toList(), ReportJson::toJson)),
                    terminal.out());
        } else if (HistoryView.printList(runs(invocation), !noHeaders, terminal.out()) == 0) {
            terminal.status("No runs found.");
        }
        return Exit.DONE;
    }

    @Override
    public List<Format> formats() {
        return id == null ? List.of(Format.NAME, Format.JSON, Format.YAML) : Format.OF_CHANGES;
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return id == null ? suggestions.runs() : Stream.empty();
    }

    private Stream<Report> runs(Invocation invocation) {
        if (limit < 1) {
            throw new FedctlException("--limit must be at least 1");
        }
        String age = since;
        Instant oldest = age == null
                ? Instant.EPOCH
                : invocation.clock().instant().minus(Field.at("--since", () -> Durations.parse(age)));
        Stream<Report> runs = invocation.history().since(oldest, invocation.terminal()::warning);
        return (output == null && limit == Integer.MAX_VALUE ? runs.parallel() : runs)
                .filter(report -> fleetFlags.context.isEmpty()
                        || report.origin().context().equals(fleetFlags.context))
                .filter(report -> cluster == null
                        || report.changes().stream()
                                .anyMatch(entry -> entry.ref().name().equals(cluster)))
                .limit(limit);
    }
}
