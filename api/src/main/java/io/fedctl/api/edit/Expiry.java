package io.fedctl.api.edit;

import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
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
        Resource untainted = object.withTaints(object.taints().stream()
                .filter(taint -> !taint.isAmong(expired))
                .toList());
        Resource after = Node.CORDON.isAmong(expired) ? new Node(untainted).withUnschedulable(false) : untainted;
        return Notes.track(
                Change.of(object, after, untainted.equals(object) ? Result.UNCORDONED : Result.UNTAINTED),
                Stamp.NONE,
                List.of());
    }
}
