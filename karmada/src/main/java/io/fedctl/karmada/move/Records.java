package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What fedctl's annotations on a binding have in common: each is JSON with a version. */
final class Records {
    static final int VERSION = 2;

    private Records() {}

    /** An annotation's content; missing if there is none, or none that this release can read. */
    static JsonNode read(Binding binding, String annotation) {
        String text = binding.annotation(annotation);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        boolean whole = annotation.equals(Move.ANNOTATION) ? MoveJson.isWhole(json) : MovedFrom.isWhole(json);
        return whole && version(json) >= 1 && version(json) <= VERSION ? json : MissingNode.getInstance();
    }

    static int version(JsonNode json) {
        return json.path("version").asInt();
    }

    /** Why an annotation that is there was {@link #read} as missing. */
    static Optional<Cause> whyUnreadable(Binding binding, String annotation, JsonNode read) {
        String text = read.isMissingNode() ? binding.annotation(annotation) : "";
        if (text.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                version(Json.tryParse(text)) > VERSION
                        ? new Cause.LaterRecord(annotation)
                        : new Cause.DamagedRecord(annotation, Words.shell(removal(binding, annotation))));
    }

    static JsonNode names(Collection<String> names) {
        return Json.array(new TreeSet<>(names), TextNode::valueOf);
    }

    static SortedSet<String> names(JsonNode json) {
        return new TreeSet<>(Json.strings(json));
    }

    private static List<String> removal(Binding binding, String annotation) {
        Ref ref = binding.ref();
        Stream<String> namespace = ref.namespace().isEmpty() ? Stream.empty() : Stream.of("-n", ref.namespace());
        return Stream.of(
                        Stream.of("annotate", ref.type().singular(), ref.name()),
                        namespace,
                        Stream.of(annotation + "-"))
                .flatMap(words -> words)
                .toList();
    }
}
