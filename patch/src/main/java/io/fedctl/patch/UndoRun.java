package io.fedctl.patch;

import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.text.Words;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.Task;
import java.util.List;
import java.util.Optional;

/** Takes back what one run changed, and the moves that it left in flight. */
final class UndoRun {
    private UndoRun() {}

    static Outcome execute(RunRequest run, Report report) {
        List<Task> tasks = Replays.undo(
                run.fleet(), report, run.attribution(), run.options().parallel());
        run.listener()
                .status((tasks.isEmpty() && report.moves().isEmpty() ? "Nothing was changed by run " : "Undo of run ")
                        + report.id()
                        + (report.command().isEmpty() ? "" : ": fedctl " + Words.shell(report.command())));
        if (!report.moves().isEmpty() && isOf(report, RecordedOptions.Operation.RESTORE)) {
            run.listener().warning("undo moves no workload away again; fedctl drain does, without downtime");
        }
        return run.reopen(tasks, closedBy(report));
    }

    /** The objects that a run drained, or gave a taint that evicts. */
    private static List<Ref> closedBy(Report report) {
        return report.changes().stream()
                .filter(entry -> isOf(report, RecordedOptions.Operation.DRAIN)
                        || (isOf(report, RecordedOptions.Operation.ROLL)
                                && !entry.transition().isEmpty())
                        || addsEvictingTaint(entry.transition()))
                .map(Report.Entry::ref)
                .toList();
    }

    private static boolean addsEvictingTaint(Transition transition) {
        return transition.after().taints().stream()
                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE)
                        && !taint.isAmong(transition.before().taints()));
    }

    private static boolean isOf(Report report, RecordedOptions.Operation operation) {
        return report.operation().equals(Optional.of(operation));
    }
}
