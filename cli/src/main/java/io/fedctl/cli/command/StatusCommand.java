package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.report.AnswerJson;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.cli.completion.Suggestions;
import io.fedctl.cli.flags.UntypedSelectFlags;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.StatusMetrics;
import io.fedctl.cli.view.StatusView;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        header = "Show the state of Karmada's clusters, and what is wrong.",
        customSynopsis = "  fedctl status [NAME... | -l LABELS] [FLAG...]",
        description =
                "A row a cluster, then the problems, the worst first, each with a command that mends it or says more."
                        + " It exits 0 whatever it finds.",
        footer = {
            "  fedctl status",
            "  fedctl status --field-selector region=eu-west -o json",
            "  fedctl status -o prometheus"
        })
final class StatusCommand extends Subcommand {
    @Parameters(hidden = true)
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            order = 5,
            paramLabel = "FORMAT",
            description = "json, yaml, markdown or prometheus.")
    @Nullable
    String output;

    @Mixin
    final UntypedSelectFlags select = new UntypedSelectFlags();

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = select.untyped(names, true);
        if (!selection.types().equals(List.of(Cluster.TYPE))) {
            throw new FedctlException("status is for Karmada's clusters; fedctl get lists the other types");
        }
        Consumer<Status> printer = printer(invocation);
        try (Fleet fleet = fleetFlags.open(invocation.io())) {
            List<Found> found = select.read(fleet, selection, invocation.terminal());
            List<Found> failed =
                    found.stream().filter(each -> each.object() == null).toList();
            List<Ref> chosen = found.stream()
                    .filter(each -> each.object() != null)
                    .map(Found::ref)
                    .toList();
            boolean whole = names.isEmpty() && (select.all || !select.isGiven());
            if (whole || !chosen.isEmpty() || output != null) {
                FleetClient client = QuestionCommand.client(fleet, invocation);
                printer.accept(
                        whole
                                ? client.status()
                                : client.select(new Selection.Named(chosen)).status());
            }
            failed.forEach(each -> invocation.terminal().error(each.error()));
            return failed.isEmpty() ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return suggestions.names(select.platform());
    }

    @Override
    public List<Format> formats() {
        return List.of(Format.JSON, Format.YAML, Format.MARKDOWN, Format.PROMETHEUS);
    }

    private Consumer<Status> printer(Invocation invocation) {
        Format format = Format.parse(output, formats());
        return format == Format.PROMETHEUS
                ? status -> invocation.terminal().out().verbatim(StatusMetrics.text(status))
                : QuestionCommand.printer(format, invocation, StatusView::print, StatusView::markdown, AnswerJson::of);
    }
}
