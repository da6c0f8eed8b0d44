package io.fedctl.cli.command;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.cli.flags.GetArguments;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.Listings;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
    @Mixin
    final GetArguments arguments = new GetArguments();

    @Option(
            names = {"-o", "--output"},
            order = 2,
            paramLabel = "FORMAT",
            description = "wide, json, yaml or, for a TYPE, name.")
    @Nullable
    String output;

    @Option(names = "--no-headers", order = 3, description = "Leave out the column names.")
    boolean noHeaders;

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = arguments.selection();
        Platform platform = Platforms.owning(selection.types().get(0));
        Predicate<Taint> wanted = arguments.wantedTaints(platform);
        Terminal terminal = invocation.terminal();
        Format format = Format.parse(output, formats());
        Listings listings = new Listings(
                terminal, platform, format, !noHeaders, invocation.clock().instant());
        boolean anyTaint = arguments.taint == null;
        boolean single =
                selection instanceof Selection.Named named && named.refs().size() == 1;
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            List<Found> found = arguments.select.of(fleet, selection, terminal).get();
            List<Resource> read =
                    found.stream().map(Found::object).filter(Objects::nonNull).toList();
            List<Resource> objects = read.stream()
                    .filter(object -> anyTaint || object.taints().stream().anyMatch(wanted))
                    .toList();
            int rows =
                    switch (arguments.subject()) {
                        case OBJECTS -> listings.objects(objects, single);
                        case TAINTS -> listings.taints(objects, wanted);
                        case WORKLOADS ->
                            listings.workloads(
                                    objects,
                                    arguments.inNamespace(fleet.workloads(platform)),
                                    selection.isAll() && anyTaint);
                    };
            if (rows == 0 && !read.isEmpty() && !arguments.select.ignoreNotFound) {
                terminal.status(arguments.noneFound(platform));
            }
            found.stream().filter(each -> each.object() == null).forEach(each -> terminal.error(each.error()));
            return read.size() == found.size() ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    List<Format> formats() {
        return arguments.subject() == GetArguments.Subject.OBJECTS
                ? List.of(Format.WIDE, Format.NAME, Format.JSON, Format.YAML)
                : List.of(Format.WIDE, Format.JSON, Format.YAML);
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        if (arguments.subject() != GetArguments.Subject.OBJECTS) {
            return suggestions.names(arguments.select.platform());
        }
        Stream<String> subjects = arguments.words.isEmpty() ? Stream.of("taints", "workloads") : Stream.empty();
        return Stream.concat(suggestions.typeThenNames(arguments.words), subjects);
    }
}
