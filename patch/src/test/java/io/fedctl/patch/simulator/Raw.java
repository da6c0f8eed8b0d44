package io.fedctl.patch.simulator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** JSON for the world and the oracle. A tree is never changed once it is stored, so versions share their parts. */
final class Raw {
    private static final ObjectMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private Raw() {}

    /** As {@code json("{spec: {name: '%s'}}", name)}. */
    static ObjectNode json(String format, Object... values) {
        return (ObjectNode) parse(values.length == 0 ? format : format.formatted(values));
    }

    static JsonNode parse(String text) {
        try {
            return LENIENT.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** The patch that sets one field of {@code spec} or {@code status} to a list, or removes it if that is empty. */
    static ObjectNode setting(String section, String field, List<? extends JsonNode> list) {
        ObjectNode patch = object();
        patch.putObject(section)
                .set(field, list.isEmpty() ? null : patch.arrayNode().addAll(list));
        return patch;
    }

    /** RFC 7386. */
    static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = object();
        if (target instanceof ObjectNode fields) {
            merged.setAll(fields);
        }
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getValue().isNull()) {
                merged.remove(field.getKey());
            } else {
                merged.set(field.getKey(), merge(target.path(field.getKey()), field.getValue()));
            }
        }
        return merged;
    }

    /** Empty if there is none. */
    static String annotation(JsonNode object, String name) {
        return object.path("metadata").path("annotations").path(name).asText("");
    }
}
