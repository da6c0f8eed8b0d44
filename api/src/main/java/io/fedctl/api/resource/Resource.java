package io.fedctl.api.resource;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Kubernetes object that keeps every field, known or not, in its order.
 *
 * <p>Lists and mappings below {@code metadata}, {@code spec} and {@code status} are held as bytes, and read when
 * asked for. That takes a fraction of a tree's memory, and lets an edited copy share all that it does not change.
 */
public final class Resource {
    private static final int PACKED_DEPTH = 2;
    private static final String METADATA = "metadata";
    private static final String SPEC = "spec";

    private static final String[] WHOLE = {};

    private final JsonNode packed;
    private final String name;
    private final String namespace;

    private Resource(JsonNode packed) {
        this.packed = packed;
        this.name = text(METADATA, "name");
        this.namespace = text(METADATA, "namespace");
    }

    public static Resource of(JsonNode json) {
        return new Resource(pack(json, 0));
    }

    /** The whole object as a tree of the caller's own. */
    public ObjectNode json() {
        return (ObjectNode) unpack(packed);
    }

    /** The value at a path as a tree of the caller's own, or a missing node. */
    public JsonNode at(String... path) {
        JsonNode node = packed;
        int depth = 0;
        while (depth < path.length && !(node instanceof BinaryNode)) {
            node = node.path(path[depth++]);
        }
        return node instanceof BinaryNode bytes ? PackedJson.unpack(bytes.binaryValue(), path, depth) : unpack(node);
    }

    /** The scalar at a path; empty if there is none. */
    public String text(String... path) {
        return at(path).asText("");
    }

    /** A copy with the value at a path set, or removed if it is null. */
    public Resource with(@Nullable JsonNode value, String... path) {
        if (value == null && at(path).isMissingNode()) {
            return this;
        }
        return new Resource(with(packed, value, path, 0));
    }

    public String apiVersion() {
        return text("apiVersion");
    }

    public String kind() {
        return text("kind");
    }

    public String name() {
        return name;
    }

    public String namespace() {
        return namespace;
    }

    public String uid() {
        return text(METADATA, "uid");
    }

    public String resourceVersion() {
        return text(METADATA, "resourceVersion");
    }

    public boolean isTerminating() {
        return !text(METADATA, "deletionTimestamp").isEmpty();
    }

    public Map<String, String> labels() {
        return Json.stringMap(at(METADATA, "labels"));
    }

    public Map<String, String> annotations() {
        return Json.stringMap(at(METADATA, "annotations"));
    }

    /** A copy with a label set, or removed if the value is null. */
    public Resource withLabel(String key, @Nullable String value) {
        return withEntry("labels", key, value);
    }

    /** A copy with an annotation set, or removed if the value is null. */
    public Resource withAnnotation(String key, @Nullable String value) {
        return withEntry("annotations", key, value);
    }

    public List<Taint> taints() {
        return Json.list(at(SPEC, "taints"), Taint::fromJson);
    }

    /** A copy with these taints. Those that the object has now keep any field that {@link Taint} does not know. */
    public Resource withTaints(List<Taint> taints) {
        return withList(taints, Taint::fromJson, Taint::toJson, SPEC, "taints");
    }

    public List<Toleration> tolerations(List<String> path) {
        return Json.list(at(path.toArray(String[]::new)), Toleration::fromJson);
    }

    public Resource withTolerations(List<String> path, List<Toleration> tolerations) {
        return withList(tolerations, Toleration::fromJson, Toleration::toJson, path.toArray(String[]::new));
    }

    /** The status of a condition: {@code True}, {@code False} or {@code Unknown}; empty if it is absent. */
    public String condition(String type) {
        return conditionIn(at("status", "conditions"), type);
    }

    /** As {@link #condition}, for any list of conditions. */
    public static String conditionIn(JsonNode conditions, String type) {
        for (JsonNode condition : conditions) {
            if (Json.text(condition, "type").equals(type)) {
                return Json.text(condition, "status");
            }
        }
        return "";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Resource that && packed.equals(that.packed);
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }

    /** As {@code cluster foo}. */
    @Override
    public String toString() {
        return kind().toLowerCase(Locale.ROOT) + " " + name();
    }

    private Resource withEntry(String map, String key, @Nullable String value) {
        JsonNode entries = at(METADATA, map);
        if (Objects.equals(value, entries.has(key) ? Json.text(entries, key) : null)) {
            return this;
        }
        return value == null && entries.size() == 1
                ? with(null, METADATA, map)
                : with(TextNode.valueOf(value), METADATA, map, key);
    }

    private <T> Resource withList(
            List<T> values, Function<JsonNode, T> fromJson, Function<T, JsonNode> toJson, String... path) {
        JsonNode stored = at(path);
        List<T> current = Json.list(stored, fromJson);
        if (current.equals(values)) {
            return this;
        }
        Map<T, JsonNode> asStored = new HashMap<>();
        for (int i = 0; i < current.size(); i++) {
            asStored.putIfAbsent(current.get(i), stored.get(i));
        }
        Function<T, JsonNode> storedOrNew = value -> asStored.computeIfAbsent(value, toJson);
        return with(values.isEmpty() ? null : Json.array(values, storedOrNew), path);
    }

    private static JsonNode with(JsonNode parent, @Nullable JsonNode value, String[] path, int depth) {
        ObjectNode copy = Json.object();
        if ((parent.isBinary() ? unpack(parent) : parent) instanceof ObjectNode fields) {
            copy.setAll(fields);
        }
        if (depth < path.length - 1) {
            copy.set(path[depth], with(copy.path(path[depth]), value, path, depth + 1));
        } else if (value == null) {
            copy.remove(path[depth]);
        } else {
            copy.set(path[depth], depth < PACKED_DEPTH ? pack(value, depth + 1) : value);
        }
        return depth == PACKED_DEPTH ? pack(copy, depth) : copy;
    }

    private static JsonNode pack(JsonNode node, int depth) {
        if (node.isObject() && depth < PACKED_DEPTH) {
            return mapFields(node, value -> pack(value, depth + 1));
        }
        return node.isContainerNode() ? new BinaryNode(PackedJson.pack(node)) : node;
    }

    private static JsonNode unpack(JsonNode node) {
        if (node instanceof BinaryNode bytes) {
            return PackedJson.unpack(bytes.binaryValue(), WHOLE, 0);
        }
        return node.isObject() ? mapFields(node, Resource::unpack) : node;
    }

    private static ObjectNode mapFields(JsonNode object, UnaryOperator<JsonNode> mapper) {
        ObjectNode mapped = Json.object();
        object.properties().forEach(field -> mapped.set(field.getKey(), mapper.apply(field.getValue())));
        return mapped;
    }
}
