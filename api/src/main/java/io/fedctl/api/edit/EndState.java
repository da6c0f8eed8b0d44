package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What one plan wants of one object. It overwrites and is idempotent, and it leaves alone what it does not name.
 *
 * @param labels an empty value removes the label; likewise {@code annotations}
 * @param stamp names the plan, which owns the taints that it adds
 * @param prune which of the taints that the plan added earlier are to go
 */
public record EndState(
        TaintChanges taints,
        Map<String, Optional<String>> labels,
        Map<String, Optional<String>> annotations,
        Stamp stamp,
        Predicate<Taint> prune)
        implements Edit {
    @Override
    public Change apply(Resource before) {
        Notes notes = Notes.of(before);
        List<Taint> kept = before.taints().stream()
                .filter(taint -> !prune.test(taint)
                        || notes.on(taint)
                                .filter(note -> note.plan().equals(stamp.plan()))
                                .isEmpty())
                .toList();
        Resource object = before.withTaints(
                taints.reorganizeTaints(before.toString(), kept, true, true).taints());
        for (Map.Entry<String, Optional<String>> label : labels.entrySet()) {
            object = object.withLabel(label.getKey(), label.getValue().orElse(null));
        }
        for (Map.Entry<String, Optional<String>> annotation : annotations.entrySet()) {
            object = object.withAnnotation(
                    annotation.getKey(), annotation.getValue().orElse(null));
        }
        return Notes.track(Change.of(before, object, Result.CONFIGURED), stamp, List.of());
    }
}
