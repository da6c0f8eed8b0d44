package io.fedctl.karmada.roll;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.move.MoveRequest;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * What a roll is asked to do.
 *
 * @param moves how each step drains and restores
 * @param parallel how many of a step's commands run at once
 * @param checks whether it has a check
 * @param maxFailed how many clusters it may go on without
 * @param selects whether a cluster still matches its selection
 */
public record RollRequest(
        MoveRequest moves,
        RollRules rules,
        int parallel,
        Duration soak,
        boolean checks,
        StepGate gate,
        int maxFailed,
        Predicate<Resource> selects) {
    public String reason() {
        return moves.attribution().reason();
    }

    Duration timeout() {
        return moves.options().timeout();
    }
}
