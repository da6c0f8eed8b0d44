package io.fedctl.karmada.roll;

import io.fedctl.karmada.reconcile.Command;

/** The user's COMMAND or check for one cluster, by the phase that runs it. */
public record ClusterCommand(RollPhase phase, String cluster) implements Command {
    String title() {
        return phase == RollPhase.MAINTAINING ? "COMMAND" : "the check";
    }
}
