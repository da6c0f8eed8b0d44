package io.fedctl.api.taint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes taint.
 *
 * @param value empty if the taint has none
 * @param timeAdded set by the server, never by fedctl: eviction timers count from it
 */
public record Taint(
        String key, String value, Effect effect, @Nullable Instant timeAdded) {
    public Taint(String key, String value, Effect effect) {
        this(key, value, effect, null);
    }

    public static Taint fromJson(JsonNode json) {
        return new Taint(
                Json.text(json, "key"),
                Json.text(json, "value"),
                new Effect(Json.text(json, "effect")),
                Json.time(json.path("timeAdded")).orElse(null));
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("key", key);
        if (!value.isEmpty()) {
            json.put("value", value);
        }
        json.put("effect", effect.name());
        return timeAdded == null ? json : json.put("timeAdded", timeAdded.toString());
    }

    /** This taint without its {@code timeAdded}. */
    public Taint untimed() {
        return new Taint(key, value, effect);
    }

    /** Whether the key, value and effect are equal. */
    public boolean sameAs(Taint other) {
        return sameKeyAndEffect(other) && value.equals(other.value);
    }

    public boolean sameKeyAndEffect(Taint other) {
        return key.equals(other.key) && effect.equals(other.effect);
    }

    /** Whether one of the taints has this key, value and effect. */
    public boolean isAmong(Collection<Taint> taints) {
        return taints.stream().anyMatch(this::sameAs);
    }

    /** The command-line form, {@code key=value:Effect} or {@code key:Effect}. */
    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }

    // Written out because a record's own are linked at first use, which costs every command 80 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Taint that && sameAs(that) && Objects.equals(timeAdded, that.timeAdded);
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, value, effect, timeAdded);
    }
}
