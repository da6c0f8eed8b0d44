package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.cli.flags.UntypedSelectFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A changing command whose arguments are bare names, or {@code TYPE/NAME}. */
abstract class NamesCommand extends ChangeCommand {
    @Parameters(hidden = true)
    List<String> names = new ArrayList<>();

    @Mixin
    final UntypedSelectFlags select = new UntypedSelectFlags();

    @Override
    final Stream<String> suggest(Suggestions suggestions) {
        return suggestions.names(select.platform());
    }

    /** The Report that {@code -f} names in place of a selection; empty if the file is none. */
    final Optional<Report> approval(Invocation invocation, String file, List<String> clusters) {
        if (!clusters.isEmpty() || select.isGiven()) {
            throw new FedctlException("the report names the clusters, so -f does not go with names or a selector");
        }
        return ReportJson.read(invocation.read(file));
    }

    /** What finds the objects that the names or the flags select. */
    final Function<FleetClient, Targets> targets(Invocation invocation) {
        Selection selection = select.untyped(names, false);
        return fleet -> select.of(fleet, selection, invocation.terminal());
    }
}
