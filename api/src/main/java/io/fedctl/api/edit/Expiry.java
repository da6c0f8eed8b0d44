package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Removes the taints whose noted time has passed. It judges each object as it is now, so a renewal always wins. */
public record Expiry(Instant now) implements Edit {
    @Override
    public Change apply(Resource object) {
        Notes notes = Notes.of(object);
        List<Taint> expired = noted(object, notes, note -> note.hasExpired(now)).toList();
        Resource after = Taintable.of(object).without(expired);
        Result result = after.taints().equals(object.taints()) ? Result.UNCORDONED : Result.UNTAINTED;
        Stream<String> damaged = noted(object, notes, Note::hasDamagedExpiry)
                .map(taint -> "the note on " + taint + " is damaged; renew it with --overwrite");
        List<String> warnings = Stream.concat(notes.whyUnreadable().stream(), damaged)
                .map(why -> "cannot tell what has expired on " + object + ": " + why)
                .toList();
        return Notes.track(Change.of(object, after, result), TaintAttribution.NONE, List.of())
                .warn(warnings);
    }

    private static Stream<Taint> noted(Resource object, Notes notes, Predicate<Note> test) {
        return Notes.notable(object).stream()
                .filter(taint -> notes.on(taint).filter(test).isPresent());
    }
}
