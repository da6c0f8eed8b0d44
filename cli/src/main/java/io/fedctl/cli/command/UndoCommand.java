package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.text.Words;
import io.fedctl.cli.internal.shell.Suggestions;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.move.Reopening;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        header = "Take back what one run changed, and nothing else.",
        customSynopsis = "  fedctl undo [ID | -f REPORT] [FLAG...]",
        description =
                "Without an ID, undoes your latest write to this server, which may itself be an undo. A taint that someone added since"
                        + " survives, and an object whose taint someone changed since is reported and left alone.",
        footer = {"  fedctl undo --dry-run --diff", "  fedctl undo", "  fedctl undo 20261225T101500Z-3f9a"})
final class UndoCommand extends ChangeCommand {
    @Parameters(hidden = true, arity = "0..1")
    @Nullable
    String id;

    @Option(
            names = {"-f", "--filename"},
            order = 1,
            paramLabel = "REPORT",
            description = "A colleague's run, from fedctl history ID -o report.")
    @Nullable
    String file;

    @Override
    Work prepare(Invocation invocation) {
        Optional<Report> named = named(invocation);
        return (context, options, stamp) -> {
            Report report =
                    named.orElseGet(() -> latest(invocation, context.fleet().origin()));
            List<Task> tasks = Replays.undo(context.fleet(), report, stamp, options.parallel());
            invocation
                    .terminal()
                    .status((tasks.isEmpty() && report.moves().isEmpty()
                                    ? "Nothing was changed by run "
                                    : "Undo of run ")
                            + report.id() + ": fedctl " + Words.shell(report.command()));
            return Reopening.execute(context, options, tasks, closedBy(report));
        };
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return id == null ? suggestions.runs() : Stream.empty();
    }

    private Optional<Report> named(Invocation invocation) {
        if (file == null) {
            return Optional.ofNullable(id).map(invocation.history()::get);
        }
        if (id != null) {
            throw new FedctlException("give either an ID or -f REPORT, not both");
        }
        return Optional.of(ReportJson.read(invocation.io().read(file))
                .orElseThrow(() ->
                        new FedctlException(file + " is not a Report; make one with: fedctl history ID -o report")));
    }

    private static Report latest(Invocation invocation, Origin fleet) {
        return invocation
                .history()
                .since(Instant.EPOCH, invocation.terminal()::warning)
                .filter(report -> report.mayHaveChanged()
                        && Replays.canUndoOn(fleet, report)
                        && (!fleet.keepsWrites() || report.origin().offline() == fleet.offline()))
                .findFirst()
                .orElseThrow(() -> new FedctlException("nothing to undo: the history has no write to " + fleet
                        + "; for a colleague's run, pass -f REPORT"));
    }

    /** The objects that a run drained, or gave a taint that evicts. */
    private static List<Ref> closedBy(Report report) {
        boolean drain = !report.command().isEmpty() && report.command().get(0).equals("drain");
        return report.changes().stream()
                .filter(entry -> drain
                        || entry.transition().after().taints().stream()
                                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE)
                                        && !taint.isAmong(
                                                entry.transition().before().taints())))
                .map(Report.Entry::ref)
                .toList();
    }
}
