package io.fedctl.patch.controller;

import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts an interruption off while the plans ask for that, but no longer than a process that is told to end may take. */
final class InterruptionGuard implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final RunContext context;
    private @Nullable Deadline latest;

    InterruptionGuard(RunContext context) {
        this.context = context;
    }

    /** The interruption that waits, if any. */
    Optional<ActionResult> pending() {
        if (!context.cancellation().isRequested()) {
            return Optional.empty();
        }
        latest = latest == null ? context.scheduler().deadline(PATIENCE) : latest;
        return Optional.of(new ActionResult.Interruption());
    }

    void follow(Plan<?> plan) {
        if (plan.actions().contains(new Action.DeferInterruption()) && (latest == null || !latest.hasPassed())) {
            context.cancellation().defer(this);
        } else {
            close();
        }
    }

    @Override
    public void close() {
        context.cancellation().allow(this);
    }
}
