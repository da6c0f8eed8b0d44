package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one run has tried. A later run tries again, so none of this is stored.
 *
 * @param followed the moves that it has seen go its way, by their ids
 * @param failures by binding key; after the first, no new move starts
 * @param recordoned the clusters that it has closed again itself
 */
public record Attempts(
        Set<String> followed, Map<String, Cause> failures, Set<String> recordoned, Map<Hook, Hook.Result> hooks) {
    public static final Attempts NONE = new Attempts(Set.of(), Map.of(), Set.of(), Map.of());

    /** With the writes that were refused, and the hooks that have ended, since the last look. */
    Attempts after(ReconcileContext context) {
        if (context.results().isEmpty()) {
            return this;
        }
        Map<String, Cause> failed = new LinkedHashMap<>(failures);
        context.results(ActionResult.BindingRejected.class)
                .forEach(write -> failed.put(write.key(), new Cause.NotWritten(write.error())));
        Map<Hook, Hook.Result> called = new HashMap<>(hooks);
        context.results(ActionResult.CommandEnded.class).forEach(ended -> {
            if (ended.command() instanceof Hook hook) {
                int earlier = Optional.ofNullable(hooks.get(hook)).map(Hook.Result::failures).orElse(0);
                called.put(hook, new Hook.Result(context.now(), earlier + (ended.error().isPresent() ? 1 : 0), ended.error()));
            }
        });
        return new Attempts(followed, failed, recordoned, called);
    }
}
