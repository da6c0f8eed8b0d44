package io.fedctl.cli.command;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.view.Format;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.fleet.Snapshot;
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
        try (Fleet fleet = fleetFlags.open(invocation.io())) {
            format.print(
                    Snapshot.take(fleet, platform, invocation.clock().instant(), invocation.terminal()::warning),
                    invocation.terminal().out());
        }
        return Exit.DONE;
    }

    @Override
    public List<Format> formats() {
        return List.of(Format.JSON, Format.YAML);
    }
}
