package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A Report's {@code operation} and {@code options}. What is as by default is left out. */
public final class TermsJson {
    private static final String FIELD = "options";
    private static final String OPERATION = "operation";

    private TermsJson() {}

    public static void put(ObjectNode parent, RecordedOptions terms) {
        if (terms.operation() != null) {
            parent.put(OPERATION, terms.operation().toString());
        }
        ObjectNode json = Json.object();
        if (terms.method() != null) {
            json.put("method", terms.method().toString());
        }
        putIfSet(json, "allowStranded", terms.allowStranded());
        putIfSet(json, "deleteClaims", terms.deleteClaims());
        JsonFields.putUnlessEmpty(json, "accept", terms.accept().words());
        JsonFields.putUnlessEmpty(json, "only", terms.only());
        JsonFields.putUnlessEmpty(json, "skip", terms.skip());
        putIfSet(json, "minReady", terms.minReady());
        putIfSet(json, "waitForJobs", terms.waitForJobs());
        putIfSet(json, "permanent", terms.permanent());
        putIfSet(json, "beforeMove", terms.beforeMove());
        putIfSet(json, "beforeRelease", terms.beforeRelease());
        if (!json.isEmpty()) {
            parent.set(FIELD, json);
        }
    }

    /** A field that cannot be read is an error, since a pattern that was passed over would widen a drain. */
    public static RecordedOptions read(JsonNode parent) {
        if (!parent.has(FIELD)) {
            return RecordedOptions.NONE;
        }
        JsonNode json = checked(parent, FIELD, JsonNode::isObject);
        List<String> accept = strings(json, "accept");
        if (!Accepted.EVERYTHING.words().containsAll(accept)) {
            throw JsonFields.damaged("accept");
        }
        return new RecordedOptions(
                json.has("method") ? JsonFields.constant(RecordedOptions.Method.values(), json, "method") : null,
                flag(json, "allowStranded"),
                flag(json, "deleteClaims"),
                Accepted.of(accept),
                strings(json, "only"),
                strings(json, "skip"),
                duration(json, "minReady"),
                duration(json, "waitForJobs"),
                flag(json, "permanent"),
                flag(json, "beforeMove"),
                flag(json, "beforeRelease"),
                Operations.named(Json.text(parent, OPERATION)).orElse(null));
    }

    private static void putIfSet(ObjectNode json, String field, boolean value) {
        if (value) {
            json.put(field, true);
        }
    }

    /** In seconds, since the form for people is rounded. */
    private static void putIfSet(ObjectNode json, String field, Duration value) {
        if (!value.isZero()) {
            json.put(
                    field,
                    BigDecimal.valueOf(value.toMillis(), 3).stripTrailingZeros().toPlainString() + "s");
        }
    }

    private static boolean flag(JsonNode json, String field) {
        return checked(json, field, JsonNode::isBoolean).asBoolean();
    }

    private static List<String> strings(JsonNode json, String field) {
        return Json.strings(checked(
                json, field, each -> each.isArray() && each.valueStream().allMatch(JsonNode::isTextual)));
    }

    private static Duration duration(JsonNode json, String field) {
        return json.has(field) ? Field.at(field, () -> Durations.parse(Json.text(json, field))) : Duration.ZERO;
    }

    private static JsonNode checked(JsonNode json, String field, Predicate<JsonNode> wellFormed) {
        if (json.has(field) && !wellFormed.test(json.path(field))) {
            throw JsonFields.damaged(field);
        }
        return json.path(field);
    }
}
