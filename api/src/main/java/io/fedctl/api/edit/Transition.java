package io.fedctl.api.edit;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintRules;
import java.util.Set;

/** The record of a change, from which it can be made again or taken back. */
public record Transition(State before, State after) {
    public static final Transition NONE = new Transition(State.EMPTY, State.EMPTY);

    public static Transition between(Resource before, Resource after, PolicyRules policy) {
        return new Transition(
                State.of(before, after, policy.tolerationPath()), State.of(after, before, policy.tolerationPath()));
    }

    public boolean isEmpty() {
        return before.equals(after);
    }

    /** Makes this change again. Its notes get the attribution's user and time, and their time to live starts anew. */
    public Edit replay(TaintRules rules, PolicyRules policy, TaintAttribution attribution) {
        // A report is a file that anyone may have edited, so what it adds is checked like an argument.
        Set<Taint> held = Notes.untimed(before.taints());
        TaintChanges.parse(
                after.taints().stream()
                        .filter(taint -> !held.contains(taint.untimed()))
                        .map(Taint::toString)
                        .toList(),
                rules);
        return new Replay(this, rules, policy, attribution, note -> note.reattributed(attribution), Result.CONFIGURED);
    }

    /** Takes this change back. Notes come back as they were. */
    public Edit undo(TaintRules rules, PolicyRules policy, TaintAttribution attribution) {
        return new Replay(new Transition(after, before), rules, policy, attribution, note -> note, Result.REVERTED);
    }

    /** Whether an object shows this change as made, notes and all. */
    public boolean isMadeOn(Resource object, TaintRules rules, PolicyRules policy) {
        try {
            return !new Replay(this, rules, policy, TaintAttribution.NONE, note -> note, Result.CONFIGURED)
                    .apply(object)
                    .needsWrite();
        } catch (FedctlException changedByAnother) {
            return false;
        }
    }
}
