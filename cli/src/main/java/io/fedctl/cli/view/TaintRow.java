package io.fedctl.cli.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Note;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Json;
import io.fedctl.cli.view.Table.Cell;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One taint on one object, with what is known of it. */
record TaintRow(Ref ref, Taint taint, @Nullable Note note, boolean controllerOwned, boolean expired) {
    /** The rows of an object: its taints, and a node's noted cordon even before Kubernetes adds the taint for it. */
    static Stream<TaintRow> of(Ref ref, Resource object, Instant now) {
        Notes notes = Notes.of(object);
        List<Taint> taints = object.taints();
        TaintRules rules = Platforms.owning(ref.type()).rules();
        return Stream.concat(
                        taints.stream(),
                        Notes.notable(object).stream()
                                .filter(taint -> !taint.isAmong(taints)
                                        && notes.on(taint).isPresent()))
                .map(taint -> new TaintRow(
                        ref,
                        taint,
                        notes.on(taint).orElse(null),
                        rules.isControllerOwned(taint),
                        notes.on(taint).filter(note -> note.hasExpired(now)).isPresent()));
    }

    static List<String> headings(String name) {
        return List.of(name, "KEY", "VALUE", "EFFECT", "AGE", "BY", "EXPIRES", "REASON");
    }

    /** With {@code exact}, times are timestamps rather than spans. */
    List<Cell> cells(Instant now, boolean exact) {
        Optional<Note> noted = Optional.ofNullable(note);
        String age = added().map(at -> exact ? at.toString() : Durations.format(Duration.between(at, now)))
                .orElse("<unknown>");
        String expires = noted.flatMap(Note::expires)
                .map(at -> exact
                        ? at + (expired ? ",expired" : "")
                        : expired ? "expired" : Durations.format(Duration.between(now, at)))
                .orElse("");
        String reason = noted.map(each ->
                        each.reason().isEmpty() && !each.plan().isEmpty() ? "plan " + each.plan() : each.reason())
                .orElse("");
        boolean evicts = List.of(Effect.NO_EXECUTE, Effect.NO_SELECT).contains(taint.effect());
        return List.of(
                Cell.of(ref.name()),
                Cell.of(taint.key()),
                Cell.of(taint.value()),
                new Cell(taint.effect().name(), evicts ? Colour.RED : Colour.PLAIN),
                Cell.of(age),
                Cell.of(noted.map(Note::by).orElse(controllerOwned ? "<controller>" : "")),
                new Cell(expires, expired ? Colour.RED : Colour.PLAIN),
                Cell.of(reason));
    }

    JsonNode toJson() {
        ObjectNode json = Json.object().put("kind", ref.type().kind()).put("name", ref.name());
        json.setAll(taint.toJson());
        if (note != null) {
            json.put("by", note.by()).put("reason", note.reason()).put("plan", note.plan());
            note.at().ifPresent(at -> json.put("at", at.toString()));
            note.expires().ifPresent(at -> json.put("expires", at.toString()));
        }
        return json.put("controllerOwned", controllerOwned).put("expired", expired);
    }

    private Optional<Instant> added() {
        return Optional.ofNullable(taint.timeAdded())
                .or(() -> Optional.ofNullable(note).flatMap(Note::at));
    }
}
