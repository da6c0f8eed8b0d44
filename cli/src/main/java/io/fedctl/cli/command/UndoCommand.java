package io.fedctl.cli.command;

import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.RunArgument;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "undo",
        header = "Take back what one run changed, and nothing else.",
        customSynopsis = "  fedctl undo [ID | -f REPORT] [FLAG...]",
        description =
                "Without an ID, undoes your latest write to this server, which may itself be an undo. A taint that someone added since"
                        + " survives, and an object whose taint someone changed or took over since is reported and left alone.",
        footer = {"  fedctl undo --dry-run --diff", "  fedctl undo", "  fedctl undo 20261225T101500Z-3f9a"})
final class UndoCommand extends ChangeCommand {
    @Mixin
    final RunArgument target = new RunArgument();

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        Function<FleetClient, Report> run = target.finder(invocation, "undo");
        return fleet -> fleet.undo(run.apply(fleet));
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return target.id == null ? suggestions.runs() : Stream.empty();
    }
}
