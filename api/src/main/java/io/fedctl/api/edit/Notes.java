package io.fedctl.api.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Taintable;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The notes in an object's annotation {@value #ANNOTATION}. One that this release cannot read is never rewritten. */
public final class Notes {
    public static final String ANNOTATION = "fedctl.io/taint-notes";

    private static final int VERSION = 1;
    /** Kubernetes' limit on all of an object's annotations together. */
    private static final int MAX_ANNOTATION_BYTES = 256 * 1024;

    private final JsonNode document;
    private final List<Note> notes;
    private final Map<Taint, Integer> positions = new HashMap<>();

    private Notes(JsonNode document, List<Note> notes) {
        this.document = document;
        this.notes = notes;
        for (int i = 0; i < notes.size(); i++) {
            positions.putIfAbsent(notes.get(i).taint().untimed(), i);
        }
    }

    public static Notes of(Resource object) {
        return parse(object.text("metadata", "annotations", ANNOTATION));
    }

    /** Reads the annotation's text, which is empty where the object has none. */
    static Notes parse(String annotation) {
        JsonNode document = annotation.isEmpty() ? Json.object().put("version", VERSION) : Json.tryParse(annotation);
        return new Notes(document, isReadable(document) ? Json.list(document.path("notes"), Note::new) : List.of());
    }

    public List<Note> all() {
        return List.copyOf(notes);
    }

    /** The note on a taint with just this key, value and effect. */
    public Optional<Note> on(Taint taint) {
        return Optional.ofNullable(positions.get(taint.untimed())).map(notes::get);
    }

    /**
     * Keeps the notes in step with a change: drops those of the taints that came or went, and notes those that came.
     *
     * @param renewed taints to note again although they were there before
     */
    static Change track(Change change, TaintAttribution attribution, List<Taint> renewed) {
        return track(change, taint -> attribution, renewed);
    }

    /** As {@link #track(Change, TaintAttribution, List)}, with an attribution for each taint. */
    static Change track(Change change, Function<Taint, TaintAttribution> attributions, List<Taint> renewed) {
        Set<Taint> before = inForce(change.before());
        Set<Taint> after = inForce(change.after());
        List<Taint> came =
                after.stream().filter(taint -> !before.contains(taint)).toList();
        Map<String, List<Taint>> touched = Stream.concat(
                        came.stream(), before.stream().filter(taint -> !after.contains(taint)))
                .collect(groupingBy(Taint::key));
        Notes kept = of(change.after())
                .without(taint -> after.contains(taint)
                        ? !before.contains(taint)
                        : touched.getOrDefault(taint.key(), List.of()).stream().anyMatch(taint::sameKeyAndEffect));
        List<Note> noted = new ArrayList<>();
        for (Taint taint :
                untimed(Stream.concat(came.stream(), renewed.stream()).toList())) {
            TaintAttribution attribution = attributions.apply(taint);
            if (!attribution.isBlank()) {
                String owner = kept.on(taint)
                        .map(Note::plan)
                        .filter(plan -> !plan.isEmpty())
                        .orElse(attribution.plan());
                noted.add(Note.of(taint, attribution.forPlan(owner)));
            }
        }
        return (noted.isEmpty() ? kept : kept.with(noted).without(taint -> !after.contains(taint))).writeInto(change);
    }

    /** Notes that taints are asked for again, which never shortens their lives. Those that the change adds are passed over. */
    static Change askAgain(Change change, TaintAttribution attribution, List<Taint> asked) {
        Set<Taint> kept = untimed(asked);
        kept.retainAll(inForce(change.before()));
        kept.retainAll(inForce(change.after()));
        if (kept.isEmpty()) {
            return change;
        }
        Notes notes = of(change.after());
        List<Note> renewed = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (Taint taint : kept) {
            Optional<Note> present = notes.on(taint);
            Note.askedAgain(taint, present, attribution).ifPresent(renewed::add);
            boolean expires = present.flatMap(Note::expires).isPresent();
            if (attribution.ttl() == null && expires) {
                warnings.add(
                        taint + " on " + change.after() + " no longer expires, as it is asked for again without --ttl");
            }
            if (attribution.ttl() != null && !expires) {
                warnings.add(
                        taint + " is on " + change.after() + " with no expiry, and --ttl does not shorten its life");
            }
        }
        return notes.with(renewed).writeInto(change.warn(warnings));
    }

    /** Why these notes cannot be read; empty if they can. */
    Optional<String> whyUnreadable() {
        if (isReadable(document)) {
            return Optional.empty();
        }
        return Optional.of(
                document.path("version").asInt() > VERSION
                        ? "its notes were written by a later fedctl; upgrade to use them"
                        : "its annotation " + ANNOTATION + " is damaged; remove it with kubectl annotate");
    }

    static Set<Taint> untimed(List<Taint> taints) {
        return taints.stream().map(Taint::untimed).collect(toCollection(LinkedHashSet::new));
    }

    /** The taints that a note can be about. */
    public static List<Taint> notable(Resource object) {
        return Taintable.of(object).effectiveTaints();
    }

    /** The {@link #notable} taints without their times, as a set of the caller's own. */
    static Set<Taint> inForce(Resource object) {
        return untimed(notable(object));
    }

    Notes with(List<Note> fresh) {
        List<Note> changed = new ArrayList<>(notes);
        for (Note note : fresh) {
            Integer position = positions.get(note.taint().untimed());
            if (position == null) {
                changed.add(note);
            } else {
                changed.set(position, note);
            }
        }
        return new Notes(document, changed);
    }

    Notes without(Predicate<Taint> drop) {
        return new Notes(
                document,
                notes.stream()
                        .filter(note -> !drop.test(note.taint().untimed()))
                        .toList());
    }

    /** Stores these notes with a change. Where that cannot be done, the taints matter more: it goes on with a warning. */
    Change writeInto(Change change) {
        Resource object = change.after();
        Notes stored = of(object);
        if (notes.equals(stored.notes)) {
            return change;
        }
        if (whyUnreadable().isPresent()) {
            return unnoted(change, whyUnreadable().get());
        }
        Resource noted = storedOn(object);
        if (size(noted) > MAX_ANNOTATION_BYTES && size(noted) > size(object)) {
            Resource cleaned =
                    stored.without(taint -> !stored.on(taint).equals(on(taint))).storedOn(object);
            return unnoted(change.withAfter(cleaned), "its annotations would pass Kubernetes' limit of 256 KiB");
        }
        return change.withAfter(noted);
    }

    private Resource storedOn(Resource object) {
        ObjectNode json = document.deepCopy();
        json.set("notes", Json.array(notes, Note::json));
        return object.withAnnotation(ANNOTATION, notes.isEmpty() ? null : Json.compact(json));
    }

    private static Change unnoted(Change change, String why) {
        return change.warn(List.of(
                "nothing was noted on " + change.after() + ", so its taint has no reason, expiry or owner: " + why));
    }

    private static boolean isReadable(JsonNode document) {
        return document.path("version").asInt() == VERSION
                && (document.path("notes").isArray() || !document.hasNonNull("notes"));
    }

    private static long size(Resource object) {
        return object.annotations().entrySet().stream()
                .mapToLong(entry -> (entry.getKey() + entry.getValue()).getBytes(UTF_8).length)
                .sum();
    }
}
