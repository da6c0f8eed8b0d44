package io.fedctl.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Command;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is next for the bindings of an operation.
 *
 * @param writes at most one to a binding, in any order; any of them may be left out
 * @param parked those of the waiting workloads that have done their part, and wait for the others
 * @param problems what keeps the operation from succeeding
 * @param queued how many moves have yet to start
 * @param objection why the operation no longer makes sense at all
 */
public record MoveStatus(
        Operation operation,
        List<Action.WriteBinding> writes,
        List<Command> commands,
        List<WorkloadNote> waits,
        Set<Workload.Id> parked,
        List<WorkloadNote> problems,
        int queued,
        Optional<Cause> objection) {
    /** Whether there is nothing left to do or to wait for. */
    public boolean isFinal() {
        return writes.isEmpty() && waits.isEmpty();
    }

    /** Whether nothing more happens until the writers stop together, or the traffic is switched. */
    boolean isAtBarrier() {
        return writes.isEmpty() && waits.stream().allMatch(wait -> parked.contains(wait.workload()));
    }

    boolean waitsFor(Class<? extends Cause> cause) {
        return waits.stream().map(WorkloadNote::cause).anyMatch(cause::isInstance);
    }
}
