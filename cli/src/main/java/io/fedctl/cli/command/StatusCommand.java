package io.fedctl.cli.command;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.diagnosis.Status;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.report.internal.AnswerJson;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.cli.internal.args.UntypedSelectFlags;
import io.fedctl.cli.internal.shell.Suggestions;
import io.fedctl.cli.output.Format;
import io.fedctl.cli.output.internal.StatusMetrics;
import io.fedctl.cli.output.internal.StatusView;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
            Set<String> chosen = found.stream().map(each -> each.ref().name()).collect(toSet());
            boolean whole = names.isEmpty() && (select.all || !select.isGiven());
            if (whole || failed.size() < found.size() || output != null) {
                printer.accept(Status.of(
                        fleet,
                        invocation.clock().instant(),
                        name -> whole || chosen.contains(name),
                        cluster -> works(fleet, cluster)));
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

    /** Works hold Secrets, so neither the auditor's role nor a snapshot has them. */
    private static Optional<List<Resource>> works(Fleet fleet, String cluster) {
        try {
            return Optional.of(fleet.listIn(Work.TYPE, Work.namespaceFor(cluster)));
        } catch (Inventory.MissingTypeException | ApiException unreadable) {
            return Optional.empty();
        }
    }
}
