package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** Writes and reads single fields of the documents that fedctl publishes. */
public final class JsonFields {
    private JsonFields() {}

    public static <E> E constant(E[] constants, JsonNode json, String field) {
        return Stream.of(constants)
                .filter(constant -> constant.toString().equals(Json.text(json, field)))
                .findFirst()
                .orElseThrow(() -> damaged(field));
    }

    public static void putUnlessEmpty(ObjectNode json, String field, String value) {
        if (!value.isEmpty()) {
            json.put(field, value);
        }
    }

    public static void putUnlessEmpty(ObjectNode json, String field, List<String> values) {
        if (!values.isEmpty()) {
            json.set(field, Json.array(values, TextNode::valueOf));
        }
    }

    public static FedctlException damaged(String field) {
        return new FedctlException("a " + Words.quote(field)
                + " field of this Report is missing or not understood; it is damaged, or from a later fedctl");
    }
}
