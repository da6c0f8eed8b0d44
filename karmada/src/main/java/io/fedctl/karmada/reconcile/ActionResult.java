package io.fedctl.karmada.reconcile;

import io.fedctl.karmada.model.Cause;
import java.util.Optional;

/** What came of an action, where the objects do not show it. */
public sealed interface ActionResult {
    /** The server refuses writes to a binding for good. */
    record BindingRejected(String key, String error) implements ActionResult {}

    /** A cluster's taints could not be changed. */
    record ClusterRejected(String cluster, String error) implements ActionResult {}

    /** The server refuses a write to one of a workload's other objects for good. */
    record ObjectRejected(String write, String error) implements ActionResult {}

    /**
     * A command has ended.
     *
     * @param value what it has returned, if anything
     */
    record CommandEnded(Command command, Optional<String> error, Optional<Object> value) implements ActionResult {}

    /** A command that still runs has got further. */
    record CommandProgressed(Command command) implements ActionResult {}

    /** Something that watches the run from outside calls it off: nothing more is released, and the moves in flight go back. */
    record Alarm(Cause why) implements ActionResult {}

    /** The run is to end, and waits only because a plan has deferred that. It is in every context from then on. */
    record Interruption() implements ActionResult {}

    /** A forecast has been made. */
    record Forecasted(Action.Forecast<?> forecast, Object value) implements ActionResult {}
}
