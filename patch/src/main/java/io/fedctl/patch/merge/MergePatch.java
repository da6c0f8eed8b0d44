package io.fedctl.patch.merge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.Map;
import java.util.Optional;

/** Computes JSON merge patches. */
public final class MergePatch {
    private MergePatch() {}

    /**
     * The patch from one state of an object to another. It carries the {@code resourceVersion} of the first, so the
     * server refuses it if anyone wrote in between.
     */
    public static Optional<ObjectNode> locked(Resource before, Resource after) {
        return between(
                        before.with(null, "status").json(),
                        after.with(null, "status").json())
                .map(changes -> {
                    if (before.resourceVersion().isEmpty()) {
                        return changes;
                    }
                    ObjectNode patch = Json.object();
                    patch.set(
                            "metadata",
                            changes.withObjectProperty("metadata").put("resourceVersion", before.resourceVersion()));
                    return patch.setAll(changes);
                });
    }

    /** The smallest patch between two objects; empty if it would have to set a null, which a merge patch cannot say. */
    static Optional<ObjectNode> between(JsonNode before, JsonNode after) {
        ObjectNode patch = Json.object();
        for (Map.Entry<String, JsonNode> field : after.properties()) {
            JsonNode old = before.path(field.getKey());
            JsonNode value = field.getValue();
            if (value.equals(old)) {
                continue;
            }
            Optional<? extends JsonNode> change =
                    value.isObject() ? between(old, value) : Optional.of(value).filter(MergePatch::hasNoNull);
            if (change.isEmpty()) {
                return Optional.empty();
            }
            patch.set(field.getKey(), change.get());
        }
        before.properties().stream()
                .map(Map.Entry::getKey)
                .filter(key -> !after.has(key))
                .forEach(patch::putNull);
        return Optional.of(patch);
    }

    /** The RFC replaces a list verbatim, but Kubernetes' implementation strips the nulls inside it. */
    private static boolean hasNoNull(JsonNode value) {
        return !value.isNull() && value.valueStream().allMatch(MergePatch::hasNoNull);
    }
}
