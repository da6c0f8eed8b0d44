package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.resource.Resource;
import java.util.Set;

/**
 * What is to be done next about one binding.
 *
 * @param binding as the step leaves it
 * @param holds the copies of its dependencies that must be held before the step is written
 * @param why in words for the user; empty if there is nothing to say
 */
public record Step(Action action, Resource binding, Set<Holds.Hold> holds, String why) {
    /** The states of a move, and the ways out of it. */
    public enum Action {
        /** Nothing is to be done. */
        STAY,
        /** Place it anew, and hold the old copy. */
        START,
        /** Its turn, or its replacement, is still to come. */
        WAIT,
        /** The replacement runs: let the old copy go. */
        RELEASE,
        /** Put it back as it was. */
        TAKE_BACK,
        /** It can go neither on nor back. */
        GIVE_UP,
        /** Drop a hold or a record that has served its purpose. */
        TIDY
    }

    public static Step of(Action action, Binding binding, String why) {
        return new Step(action, binding.resource(), Set.of(), why);
    }

    public static Step stay(Binding binding) {
        return of(Action.STAY, binding, "");
    }
}
