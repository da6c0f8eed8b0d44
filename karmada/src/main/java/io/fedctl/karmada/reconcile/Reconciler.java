package io.fedctl.karmada.reconcile;

import io.fedctl.api.FedctlException;
import java.util.function.Consumer;

/**
 * One phase of an operation, which decides what is due in it. It is an immutable value, and pure: the same context gives the
 * same plan. What must outlive the process is stored on the objects, so a new process passes through the finished phases at once.
 *
 * @param <R> the type of all the operation's phases
 */
public interface Reconciler<R extends Reconciler<R>> {
    /** Adds what is due to the plan, and returns the phase that follows, which may be this one. */
    R reconcile(ReconcileContext context, Plan.Builder plan);

    /** Ends the operation after an error or an interruption, and names the writes that tell colleagues so. */
    R stop(FedctlException cause, Consumer<Action> lastWrites);

    boolean hasEnded();

    /** Whether it looks at the context's bindings and clusters. They are not watched until a phase does. */
    default boolean watchesFleet() {
        return true;
    }
}
