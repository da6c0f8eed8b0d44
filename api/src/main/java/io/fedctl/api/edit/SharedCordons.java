package io.fedctl.api.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * A cordon that several parties want. A cluster has one taint for all of them, so each who asks after the first is listed
 * in its note under {@code also}. Whoever set it then finds the note changed, and leaves the cluster closed.
 */
public final class SharedCordons {
    /** The owner in a roll's notes. No plan can have this name. */
    private static final String ROLL = "fedctl roll";

    private static final String ALSO = "also";
    private static final int MOST_LISTED = 10;

    private SharedCordons() {}

    /** The stamp of a roll, which notes the taints that it adds as its own and never touches another's note. */
    public static TaintAttribution ofRoll(TaintAttribution stamp) {
        return stamp.forPlan(ROLL);
    }

    public static boolean isOfRoll(TaintAttribution stamp) {
        return stamp.plan().equals(ROLL);
    }

    public static boolean isOfRoll(Note note, String reason) {
        return note.plan().equals(ROLL) && note.reason().equals(reason);
    }

    /** Those who have asked for a taint since it was noted. */
    public static List<String> joiners(Resource object, Taint taint) {
        return noteIn(documentOf(object), taint)
                .map(note -> Json.list(note.path(ALSO), each -> Json.text(each, "by")))
                .orElse(List.of());
    }

    /** Lists the stamp's user on a cordon that a roll or another user has noted. The change keeps its result. */
    public static Change join(Change change, Taint cordon, TaintAttribution stamp) {
        Optional<Note> present = Notes.of(change.after()).on(cordon);
        if (present.isEmpty()
                || !present.equals(Notes.of(change.before()).on(cordon))
                || stamp.equals(TaintAttribution.NONE)) {
            return change;
        }
        String user = stamp.by().get();
        List<String> joiners = joiners(change.after(), cordon);
        boolean own = present.get().by().equals(user) && !present.get().plan().equals(ROLL);
        if (own || joiners.contains(user) || joiners.size() >= MOST_LISTED) {
            return change;
        }
        JsonNode document = documentOf(change.after());
        ObjectNode note = noteIn(document, cordon).orElseThrow();
        ArrayNode also = note.get(ALSO) instanceof ArrayNode listed ? listed : note.putArray(ALSO);
        also.addObject()
                .put("by", user)
                .put("at", stamp.at().truncatedTo(ChronoUnit.SECONDS).toString());
        return storing(document, change);
    }

    /** Gives a cordon that has no note one by the stamp's user, unless the notes cannot be read. The change keeps its result. */
    public static Change note(Change change, Taint cordon, TaintAttribution stamp) {
        JsonNode document = change.after().annotations().containsKey(Notes.ANNOTATION)
                ? documentOf(change.after())
                : Json.object().put("version", 1);
        if (document.path("version").asInt() != 1
                || (document.has("notes") && !document.get("notes").isArray())) {
            return change;
        }
        document.withArrayProperty("notes")
                .addObject()
                .put("key", cordon.key())
                .put("value", cordon.value())
                .put("effect", cordon.effect().name())
                .put("by", stamp.by().get())
                .put("at", stamp.at().truncatedTo(ChronoUnit.SECONDS).toString());
        return storing(document, change);
    }

    private static Change storing(JsonNode document, Change change) {
        return new Change(
                change.before(),
                change.after().withAnnotation(Notes.ANNOTATION, Json.compact(document)),
                change.result(),
                change.warnings());
    }

    private static JsonNode documentOf(Resource object) {
        return Json.tryParse(object.text("metadata", "annotations", Notes.ANNOTATION))
                .deepCopy();
    }

    private static Optional<ObjectNode> noteIn(JsonNode document, Taint taint) {
        return document.path("notes")
                .valueStream()
                .filter(note ->
                        note.isObject() && Taint.fromJson(note).untimed().equals(taint.untimed()))
                .map(ObjectNode.class::cast)
                .findFirst();
    }
}
