package io.fedctl.api.taint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes toleration. An empty key or effect matches any.
 *
 * @param seconds how long the taint is tolerated; null for ever
 */
public record Toleration(
        String key,
        String operator,
        String value,
        String effect,
        @Nullable Long seconds) {
    private static final String EQUAL = "Equal";
    private static final String EXISTS = "Exists";

    public Toleration {
        operator = operator.isEmpty() ? EQUAL : operator;
    }

    /** A pattern with a value gives an {@code Equal} toleration, and one without gives {@code Exists}. */
    public static Toleration of(TaintPattern pattern, @Nullable Long seconds) {
        String value = pattern.value();
        return new Toleration(
                pattern.key(),
                value == null ? EXISTS : EQUAL,
                Objects.toString(value, ""),
                Objects.toString(pattern.effect(), ""),
                seconds);
    }

    public static Toleration fromJson(JsonNode json) {
        JsonNode seconds = json.path("tolerationSeconds");
        return new Toleration(
                Json.text(json, "key"),
                Json.text(json, "operator"),
                Json.text(json, "value"),
                Json.text(json, "effect"),
                seconds.isNumber() || seconds.isTextual() ? seconds.asLong() : null);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("key", key)
                .put("operator", operator)
                .put("value", value)
                .put("effect", effect);
        json.properties().removeIf(field -> field.getValue().asText().isEmpty());
        return seconds == null ? json : json.put("tolerationSeconds", seconds);
    }

    public boolean tolerates(Taint taint) {
        return appliesTo(taint) && (isExists() || (operator.equals(EQUAL) && value.equals(taint.value())));
    }

    /** Whether the key and effect match, whatever the operator then says. */
    public boolean appliesTo(Taint taint) {
        return (key.isEmpty() || key.equals(taint.key()))
                && (effect.isEmpty() || effect.equals(taint.effect().name()));
    }

    public boolean isExists() {
        return operator.equals(EXISTS);
    }

    /** Whether the operator is {@code Equal} or {@code Exists}. */
    public boolean hasKnownOperator() {
        return isExists() || operator.equals(EQUAL);
    }

    /** This toleration without its time limit: what identifies it in a list. */
    public Toleration forever() {
        return new Toleration(key, operator, value, effect, null);
    }

    /** As {@code key=value:Effect for 300s}, with {@code *} for any key. */
    @Override
    public String toString() {
        String comparison = isExists() ? "" : (operator.equals(EQUAL) ? "=" : " " + operator + " ") + value;
        return (key.isEmpty() ? "*" : key)
                + comparison
                + (effect.isEmpty() ? "" : ":" + effect)
                + (seconds == null ? "" : " for " + seconds + "s");
    }
}
