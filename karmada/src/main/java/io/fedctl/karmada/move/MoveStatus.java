package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import java.util.List;
import java.util.Optional;

/**
 * What is next for the bindings of an operation.
 *
 * @param writes at most one to a binding, in any order; any of them may be left out
 * @param hooks the calls that are due
 * @param problems what keeps the operation from succeeding
 * @param queued how many moves have yet to start
 * @param objection why the operation no longer makes sense at all
 */
public record MoveStatus(
        Operation operation,
        List<Action.WriteBinding> writes,
        List<Hook> hooks,
        List<WorkloadNote> waits,
        List<WorkloadNote> problems,
        int queued,
        Optional<Cause> objection) {
    /** Whether there is nothing left to do or to wait for. */
    public boolean isFinal() {
        return writes.isEmpty() && waits.isEmpty();
    }
}
