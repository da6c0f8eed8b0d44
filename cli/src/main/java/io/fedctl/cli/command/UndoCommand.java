package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.report.Operations;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.text.Words;
import io.fedctl.cli.completion.Suggestions;
import io.fedctl.cli.flags.RunArgument;
import io.fedctl.karmada.model.Work;
import io.fedctl.patch.controller.Reopening;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.Task;
import java.util.List;
import java.util.Optional;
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
    Work prepare(Invocation invocation) {
        Optional<Report> named = target.read(invocation.io());
        return (context, options, stamp) -> {
            Report report = named.orElseGet(() -> target.find(
                    requireNonNull(options.oversight().archive()),
                    context.fleet().origin(),
                    invocation.clock().instant(),
                    "undo"));
            List<Task> tasks = Replays.undo(context.fleet(), report, stamp, options.parallel());
            invocation
                    .terminal()
                    .status((tasks.isEmpty() && report.moves().isEmpty()
                                    ? "Nothing was changed by run "
                                    : "Undo of run ")
                            + report.id()
                            + (report.command().isEmpty() ? "" : ": fedctl " + Words.shell(report.command())));
            if (!report.moves().isEmpty() && isOf(report, RecordedOptions.Operation.RESTORE)) {
                invocation.terminal().warning("undo moves no workload away again; fedctl drain does, without downtime");
            }
            return Reopening.execute(context, options, tasks, closedBy(report));
        };
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return target.id == null ? suggestions.runs() : Stream.empty();
    }

    /** The objects that a run drained, or gave a taint that evicts. */
    private static List<Ref> closedBy(Report report) {

        return report.changes().stream()
                .filter(entry -> isOf(report, RecordedOptions.Operation.DRAIN)
                        || (isOf(report, RecordedOptions.Operation.ROLL)
                                && !entry.transition().isEmpty())
                        || entry.transition().after().taints().stream()
                                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE)
                                        && !taint.isAmong(
                                                entry.transition().before().taints())))
                .map(Report.Entry::ref)
                .toList();
    }

    private static boolean isOf(Report report, RecordedOptions.Operation operation) {
        return Operations.of(report).equals(Optional.of(operation));
    }
}
