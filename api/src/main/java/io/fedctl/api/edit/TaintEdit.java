package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Adds and removes taints as {@code fedctl taint} does.
 *
 * @param overwrite whether an addition may replace a taint, and renew the note of one that it repeats
 * @param idempotent whether a taint that is already there, or already gone, is no error. Asking for one again never shortens its life.
 */
public record TaintEdit(TaintChanges changes, boolean overwrite, boolean idempotent, TaintAttribution attribution)
        implements Edit {
    @Override
    public Change apply(Resource object) {
        Taintable target = Taintable.of(object);
        List<Taint> current = target.taints();
        if (!overwrite) {
            changes.checkNoOverwrite(object.toString(), current, idempotent);
        }
        TaintChanges.Reorganized outcome = changes.reorganizeTaints(object.toString(), current, overwrite, idempotent);
        Change change =
                new Change(object, target.withTaints(outcome.taints()), result(outcome), warnings(object, outcome));
        change = Notes.track(change, attribution, overwrite && !idempotent ? changes.additions() : List.of());
        if (!idempotent) {
            return change;
        }
        Change asked = Notes.askAgain(change, attribution, changes.additions());
        return change.needsWrite() ? asked : asked.withResult(asked.needsWrite() ? Result.MODIFIED : Result.UNCHANGED);
    }

    private Result result(TaintChanges.Reorganized outcome) {
        if (overwrite || (!outcome.added().isEmpty() && !outcome.removed().isEmpty())) {
            return Result.MODIFIED;
        }
        return outcome.added().isEmpty() ? Result.UNTAINTED : Result.TAINTED;
    }

    private List<String> warnings(Resource object, TaintChanges.Reorganized outcome) {
        List<String> warnings = new ArrayList<>();
        for (TaintPattern removal : changes.removals()) {
            outcome.removed().stream()
                    .filter(taint -> changes.rules().removes(removal, taint) && !removal.matches(taint))
                    .forEach(taint -> warnings.add(removal + "- removes " + taint + " from " + object
                            + ": a removal goes by key and effect, whatever the value"));
        }
        warnings.addAll(changes.rules()
                .controllerWarnings(Stream.concat(outcome.added().stream(), outcome.removed().stream())
                        .toList()));
        return warnings;
    }
}
