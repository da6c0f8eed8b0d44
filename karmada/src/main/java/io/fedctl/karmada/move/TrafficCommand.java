package io.fedctl.karmada.move;

import io.fedctl.karmada.reconcile.Command;

/** One call of {@code --traffic}. */
public record TrafficCommand(String cluster, boolean on) implements Command {}
