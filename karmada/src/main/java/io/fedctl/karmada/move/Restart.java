package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a run still does that ends early, because it is interrupted, times out or is overtaken: it starts the workloads that it has
 * stopped for a copy. Each write is locked, so even a watch that lags will do.
 */
record Restart(MoveContext context) {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Adds their next steps to the plan, and says whether there are any. */
    boolean plan(Plan.Builder plan) {
        List<String> waits = new ArrayList<>();
        for (Binding binding : context.state().markedBindings()) {
            CopyRecord.of(binding)
                    .filter(record -> context.earlier().knows(new Attempts.Fact.Paused(record.id())))
                    .flatMap(record -> stepOf(binding, record))
                    .filter(not(Step.Blocked.class::isInstance))
                    .ifPresent(step -> {
                        if (step instanceof Step.Write write) {
                            plan.add(new Action.WriteBinding(binding, write.after(), write.remarks()));
                        }
                        waits.add(binding.id() + " (" + new Cause.Restarting().text() + ")");
                    });
        }
        if (!waits.isEmpty()) {
            context.objectWrites().forEach(plan::add);
            plan.add(new Action.DeferInterruption());
            plan.await(waits);
            plan.pause(Plan.Pause.A_MOMENT);
        }
        return !waits.isEmpty();
    }

    /** Even a commit is taken back, since the traffic and the workload's users are still at the source. */
    private Optional<Step> stepOf(Binding binding, CopyRecord record) {
        BindingEditor editor = new BindingEditor(binding, context.state());
        if (record.stage() == CopyRecord.Stage.STOPPED) {
            return Optional.of(Step.write(editor.record(record.aborting())));
        }
        if (record.stage() == CopyRecord.Stage.COMMITTED && context.state().isReady(record.target())) {
            return Optional.of(Step.write(editor.record(record.uncommitted())));
        }
        return new FenceKeeper(context, binding, record)
                .store()
                .or(() -> record.stage() == CopyRecord.Stage.RUNNING || record.isCopying()
                        ? Optional.empty()
                        : Optional.of(new CopyCleanup(context, binding, record).endCopy()));
    }
}
