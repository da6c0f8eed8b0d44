package io.fedctl.cli.command;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.patch.FleetClient;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "snapshot",
        header = "Print the clusters and their bindings as a file for --offline.",
        customSynopsis = "  fedctl snapshot [FLAG...]",
        description = "The file names its server, so a report made from it can be applied there later.",
        footer = {"  fedctl snapshot > fleet.json", "  fedctl --offline fleet.json drain bar --impact"})
final class SnapshotCommand extends Subcommand {
    @Option(
            names = "--type",
            order = 1,
            paramLabel = "TYPE",
            description = "The type to save, with its workloads. Default clusters.")
    String type = Cluster.TYPE.plural();

    @Option(
            names = {"-o", "--output"},
            order = 2,
            paramLabel = "FORMAT",
            description = "json (the default, and quicker to read back) or yaml.")
    @Nullable
    String output;

    @Override
    int run(Invocation invocation, List<String> words) {
        Platform platform = Platforms.named(type);
        Format format = Format.parse(output, formats());
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            format.print(fleet.snapshot(platform), invocation.terminal().out());
        }
        return Exit.DONE;
    }

    @Override
    List<Format> formats() {
        return List.of(Format.JSON, Format.YAML);
    }
}
