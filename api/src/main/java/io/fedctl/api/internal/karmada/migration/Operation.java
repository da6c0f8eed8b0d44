package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.internal.karmada.model.Binding;
import java.util.Optional;
import java.util.Set;

/** What one command wants of some clusters. */
public sealed interface Operation permits DrainOperation, RestoreOperation, UncordonOperation {
    Set<String> clusters();

    /** The step for a binding that has no move in flight. */
    Step begin(Binding binding, FleetState scene);

    /** Whether a move that is in flight goes against this operation, and is to be taken back. */
    boolean reverses(MoveInFlight move);

    /** Whether it sees a move through. It does so for another operation's too, if the binding must move again afterwards. */
    default boolean follows(Binding binding, MoveInFlight move, FleetState scene) {
        return move.isAbout(clusters()) || begin(binding, scene).action() != Step.Action.STAY;
    }

    /** Where a binding ends up if all goes well; empty where Karmada's own forecast holds. */
    default Optional<Prediction> predict(Binding binding, FleetState scene) {
        return Optional.empty();
    }

    /** Whether {@code --delete-claims} is about a claim's copy on a cluster, once the claim is {@code placed} elsewhere. */
    default boolean leavesBehind(Binding claim, Set<String> placed, String cluster, FleetState scene) {
        return false;
    }

    /** What is said of a workload with which it cannot go on. */
    default String setback() {
        return "is not moved";
    }

    /** Whether the user has agreed that a workload goes even if nothing replaces it. */
    default boolean abandons(Binding binding) {
        return false;
    }
}
