package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.List;

/** Removes the taints whose noted time has passed. It judges each object as it is now, so a renewal always wins. */
public record Expiry(Instant now) implements Edit {
    @Override
    public Change apply(Resource object) {
        Notes notes = Notes.of(object);
        List<Taint> expired = Notes.notable(object).stream()
                .filter(taint ->
                        notes.on(taint).filter(note -> note.hasExpired(now)).isPresent())
                .toList();
        Resource after = Taintable.of(object).without(expired);
        Result result = after.taints().equals(object.taints()) ? Result.UNCORDONED : Result.UNTAINTED;
        return Notes.track(Change.of(object, after, result), Stamp.NONE, List.of());
    }
}
