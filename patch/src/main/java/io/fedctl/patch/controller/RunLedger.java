package io.fedctl.patch.controller;

import io.fedctl.api.report.Report;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.RunContext;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** The Report of a drain, a restore or an uncordon. Each later edit of a cluster adds up with the earlier ones to one entry. */
final class RunLedger implements Ledger {
    private final RunContext context;
    private final ActiveRun run;
    private final ToIntFunction<String> indexOf;
    private final PauseLog pauses = new PauseLog();

    RunLedger(RunContext context, ActiveRun run, ToIntFunction<String> indexOf) {
        this.context = context;
        this.run = run;
        this.indexOf = indexOf;
    }

    @Override
    public void tell(Notice notice) {
        if (notice instanceof Notice.Paused paused && pauses.add(paused.copy())) {
            run.setCopies(pauses.copies());
            run.record();
        }
    }

    @Override
    public void waiting(List<String> lines) {
        context.listener().waiting(lines);
    }

    @Override
    public void record() {
        run.record();
    }

    @Override
    public void warn(String warning) {
        run.warn(warning);
    }

    @Override
    public void setMoves(List<Report.Move> moves) {
        run.setMoves(moves);
    }

    @Override
    public List<Edited> edit(List<Action.EditCluster> edits) {
        edits.forEach(step -> run.update(
                indexOf.applyAsInt(step.cluster()),
                each -> each.nextStep(step.edit(), context.fleet().get(each.ref()))));
        run.write();
        run.record();
        return edits.stream()
                .map(step -> run.get(indexOf.applyAsInt(step.cluster())))
                .map(each -> new Edited(
                        each.ref().name(),
                        Optional.ofNullable(each.isFailed() ? null : each.object()),
                        each.entry().error()))
                .toList();
    }
}
