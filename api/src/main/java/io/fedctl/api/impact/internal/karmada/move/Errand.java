package io.fedctl.api.impact.internal.karmada.move;

import io.fedctl.api.impact.internal.karmada.objects.Binding;
import java.util.Set;

/** What one command wants of some clusters. */
public sealed interface Errand permits Evacuation, Homecoming, Reversal {
    Set<String> clusters();

    /** The step for a binding that has no move in flight. */
    Step begin(Binding binding, Scene scene);

    /** Whether a move that is in flight goes against this errand, and is to be taken back. */
    boolean reverses(MoveInFlight move);

    /** Whether the user has agreed that a workload goes even if nothing replaces it. */
    default boolean abandons(Binding binding) {
        return false;
    }
}
