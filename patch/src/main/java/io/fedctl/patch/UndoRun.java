package io.fedctl.patch;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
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
                        run.fleet(), report, run.attribution(), run.options().parallel())
                .stream()
                .map(task -> new Task(
                        task.found(), object -> evictingNothing(task.edit().apply(object), run)))
                .toList();
        run.listener()
                .status((tasks.isEmpty() && report.moves().isEmpty() ? "Nothing was changed by run " : "Undo of run ")
                        + report.id()
                        + (report.command().isEmpty() ? "" : ": fedctl " + Words.shell(report.command())));
        if (!report.moves().isEmpty() && isOf(report, RecordedOptions.Operation.RESTORE)) {
            run.listener().warning("undo moves no workload away again; fedctl drain does, without downtime");
        }
        return run.reopen(tasks, closedBy(report));
    }

    /** A drain adds its taint only to an empty cluster. On one that has filled since, Karmada would evict with no guard at all. */
    private static Change evictingNothing(Change change, RunRequest run) {
        Resource cluster = change.after();
        if (!Cluster.DRAIN.isAmong(cluster.taints())
                || Cluster.DRAIN.isAmong(change.before().taints())
                || !mayHaveWorkloads(cluster.name(), run.fleet())) {
            return change;
        }
        Resource cordoned = new Cordon.ByTaint(Cluster.TAINT_RULES, Cluster.DRAIN, null)
                .off()
                .apply(cluster)
                .after();
        Result result = cordoned.equals(change.before()) ? Result.UNCHANGED : change.result();
        return new Change(change.before(), cordoned, result, change.warnings())
                .warn(List.of(cluster
                        + " may have workloads again, so it gets back only its cordon. To empty it, run: fedctl drain "
                        + Words.shell(List.of(cluster.name()))));
    }

    private static boolean mayHaveWorkloads(String cluster, Fleet fleet) {
        try {
            return !fleet.origin().offline()
                    && Binding.TYPES.stream()
                            .flatMap(type -> fleet.find(type).orElse(List.of()).stream())
                            .anyMatch(binding -> new Binding(binding).placed().has(cluster));
        } catch (ApiException unreadable) {
            return true;
        }
    }

    /** The objects that a run drained, or gave a taint that evicts. */
    private static List<Ref> closedBy(Report report) {
        return report.changes().stream()
                .filter(entry -> isOf(report, RecordedOptions.Operation.DRAIN)
                        || (isOf(report, RecordedOptions.Operation.RESTORE) && !report.succeeded())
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
