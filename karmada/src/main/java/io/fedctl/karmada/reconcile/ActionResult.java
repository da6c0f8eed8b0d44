package io.fedctl.karmada.reconcile;

import java.util.Optional;

/** What came of an action, where the objects do not show it. */
public sealed interface ActionResult {
    /** The server refuses writes to a binding for good. */
    record BindingRejected(String key, String error) implements ActionResult {}

    /** A cluster's taints could not be changed. */
    record ClusterRejected(String cluster, String error) implements ActionResult {}

    /** A command has ended, with an error or without. */
    record CommandEnded(Command command, Optional<String> error) implements ActionResult {}

    /** A forecast has been made. */
    record Forecasted(Action.Forecast<?> forecast, Object value) implements ActionResult {}
}
