package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An object of a stored Report. A field that is absent reads as empty, and one that is malformed is an error. */
record StoredFields(JsonNode json) {
    boolean has(String field) {
        return json.has(field);
    }

    int integer(String field) {
        return json.path(field).asInt();
    }

    long number(String field) {
        return json.path(field).asLong();
    }

    String text(String field) {
        return Json.text(json, field);
    }

    Instant time(String field) {
        return Json.time(json.path(field)).orElseThrow(() -> damaged(field));
    }

    boolean flag(String field) {
        return json.path(field).asBoolean();
    }

    List<String> strings(String field) {
        return Json.strings(json.path(field));
    }

    /** As {@link #strings}, where anything but a list of texts is an error. */
    List<String> requireStrings(String field) {
        return require(field, list -> list.isArray() && list.valueStream().allMatch(JsonNode::isTextual))
                .strings(field);
    }

    StoredFields object(String field) {
        return new StoredFields(json.path(field));
    }

    <T> List<T> list(String field, Function<StoredFields, T> element) {
        return Json.list(json.path(field), each -> element.apply(new StoredFields(each)));
    }

    <E> E constant(String field, E[] constants) {
        return Stream.of(constants)
                .filter(constant -> constant.toString().equals(text(field)))
                .findFirst()
                .orElseThrow(() -> damaged(field));
    }

    /** These fields, if the one named passes a test. */
    StoredFields require(String field, Predicate<JsonNode> wellFormed) {
        if (!wellFormed.test(json.path(field))) {
            throw damaged(field);
        }
        return this;
    }

    static FedctlException damaged(String field) {
        return new FedctlException("a " + Words.quote(field)
                + " field of this Report is missing or not understood; it is damaged, or from a later fedctl");
    }
}
