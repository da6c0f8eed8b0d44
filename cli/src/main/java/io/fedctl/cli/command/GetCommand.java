package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.UntypedSelectFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.Listings;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "get",
        header = "List clusters, nodes, taints or workloads.",
        customSynopsis = {
            "  fedctl get TYPE [NAME... | -l LABELS] [FLAG...]",
            "  fedctl get (taints | workloads) [NAME... | TYPE/NAME... | -l LABELS] [FLAG...]"
        },
        description =
                "get taints has a row a taint, with who set it, when, why and until when. get workloads shows what runs where, what is placed nowhere, and which evictions are pending.",
        footer = {
            "  fedctl get clusters -o wide",
            "  fedctl get clusters --taint dedicated -o name",
            "  fedctl get taints",
            "  fedctl get workloads foo",
            "  fedctl get workloads -n shop -o wide"
        })
final class GetCommand extends Subcommand {
    private static final String TAINTS = "taints";
    private static final String WORKLOADS = "workloads";

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--taint",
            order = 1,
            paramLabel = "TAINT",
            description = "Only what has a taint like KEY[=VALUE][:EFFECT].")
    @Nullable
    String taint;

    @Option(
            names = {"-o", "--output"},
            order = 2,
            paramLabel = "FORMAT",
            description = "wide, json, yaml or, for a TYPE, name.")
    @Nullable
    String output;

    @Option(names = "--no-headers", order = 3, description = "Leave out the column names.")
    boolean noHeaders;

    @Option(
            names = {"-n", "--namespace"},
            order = 4,
            paramLabel = "NAME",
            description = "Only the workloads of this namespace.")
    String namespace = "";

    @Mixin
    final UntypedSelectFlags select = new UntypedSelectFlags();

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = selection();
        Platform platform = Platforms.owning(selection.types().get(0));
        Predicate<Taint> wanted = taint == null ? any -> true : TaintPattern.parse(taint, platform.rules())::matches;
        Terminal terminal = invocation.terminal();
        Listings listings = new Listings(
                terminal,
                platform,
                Format.parse(output, formats()),
                !noHeaders,
                invocation.clock().instant());
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            List<Found> found = select.of(fleet, selection, terminal).get();
            List<Resource> read =
                    found.stream().map(Found::object).filter(Objects::nonNull).toList();
            List<Resource> objects = read.stream()
                    .filter(object -> taint == null || object.taints().stream().anyMatch(wanted))
                    .toList();
            int rows =
                    switch (subject()) {
                        case TAINTS -> listings.taints(objects, wanted);
                        case WORKLOADS ->
                            listings.workloads(objects, workloads(fleet, platform), selection.isAll() && taint == null);
                        default ->
                            listings.objects(
                                    objects,
                                    selection instanceof Selection.Named named
                                            && named.refs().size() == 1);
                    };
            if (rows == 0 && !read.isEmpty() && !select.ignoreNotFound) {
                terminal.status("No " + (subject().isEmpty() ? platform.type().plural() : subject()) + " found"
                        + (namespace.isEmpty() ? "" : " in namespace " + Words.quote(namespace))
                        + (taint == null ? "." : " with the taint " + taint + "."));
            }
            found.stream().filter(each -> each.object() == null).forEach(each -> terminal.error(each.error()));
            return read.size() == found.size() ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    List<Format> formats() {
        return subject().isEmpty()
                ? List.of(Format.WIDE, Format.NAME, Format.JSON, Format.YAML)
                : List.of(Format.WIDE, Format.JSON, Format.YAML);
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return subject().isEmpty()
                ? Stream.concat(
                        suggestions.typeThenNames(arguments),
                        arguments.isEmpty() ? Stream.of(TAINTS, WORKLOADS) : Stream.empty())
                : suggestions.names(select.platform());
    }

    private List<Workload> workloads(FleetClient fleet, Platform platform) {
        return fleet.workloads(platform).stream()
                .filter(each -> namespace.isEmpty() || each.id().namespace().equals(namespace))
                .toList();
    }

    /** {@code taints} or {@code workloads}; empty when the objects themselves are asked for. */
    private String subject() {
        return Stream.of(TAINTS, WORKLOADS)
                .filter(subject -> !arguments.isEmpty()
                        && List.of(arguments.get(0), arguments.get(0) + "s").contains(subject))
                .findFirst()
                .orElse("");
    }

    private Selection selection() {
        if (arguments.isEmpty()) {
            throw new FedctlException("say what to get: clusters, nodes or another type, taints, or workloads");
        }
        if (subject().isEmpty() && select.type != null) {
            throw new FedctlException(
                    "--type is for get taints and get workloads; here the first argument is the type");
        }
        if (!namespace.isEmpty() && !subject().equals(WORKLOADS)) {
            throw new FedctlException("--namespace is for get workloads; clusters, nodes and their taints have none");
        }
        Selection selection = subject().isEmpty()
                ? select.typed(arguments, true)
                : select.untyped(arguments.subList(1, arguments.size()), true);
        if (selection.types().size() > 1) {
            throw new FedctlException("get shows one type at a time; run it once for each");
        }
        return selection;
    }
}
