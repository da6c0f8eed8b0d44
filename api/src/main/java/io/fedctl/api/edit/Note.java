package io.fedctl.api.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who set a taint, when, why and until when. It keeps fields that it does not know. */
public final class Note {
    private final JsonNode json;

    Note(JsonNode json) {
        this.json = json;
    }

    static Note of(Taint taint, TaintAttribution attribution) {
        Instant at = attribution.at().truncatedTo(ChronoUnit.SECONDS);
        ObjectNode json = Json.object()
                .put("key", taint.key())
                .put("value", taint.value())
                .put("effect", taint.effect().name())
                .put("by", attribution.by().get())
                .put("at", at.toString());
        if (!attribution.reason().isEmpty()) {
            json.put("reason", attribution.reason());
        }
        if (attribution.ttl() != null) {
            json.put(
                    "expires",
                    at.plus(attribution.ttl()).truncatedTo(ChronoUnit.SECONDS).toString());
        }
        return new Note(attribution.plan().isEmpty() ? json : json.put("plan", attribution.plan()));
    }

    public Taint taint() {
        return Taint.fromJson(json);
    }

    public String by() {
        return Json.text(json, "by");
    }

    public Optional<Instant> at() {
        return Json.time(json.path("at"));
    }

    public String reason() {
        return Json.text(json, "reason");
    }

    public Optional<Instant> expires() {
        return Json.time(json.path("expires"));
    }

    public String plan() {
        return Json.text(json, "plan");
    }

    /** Those who have asked for the taint since it was noted. */
    List<String> joiners() {
        return Json.list(json.path("also"), each -> Json.text(each, "by"));
    }

    Note joinedBy(TaintAttribution attribution) {
        ObjectNode joined = json.deepCopy();
        ArrayNode also = joined.get("also") instanceof ArrayNode listed ? listed : joined.putArray("also");
        also.addObject()
                .put("by", attribution.by().get())
                .put("at", attribution.at().truncatedTo(ChronoUnit.SECONDS).toString());
        return new Note(joined);
    }

    public boolean hasExpired(Instant now) {
        return expires().filter(expiry -> !expiry.isAfter(now)).isPresent();
    }

    /** This note as made now by the attribution's user. The time to live starts again, unless the attribution has its own. */
    Note reattributed(TaintAttribution attribution) {
        return of(taint(), asked(attribution));
    }

    /** Whether it names an expiry that is no time. */
    boolean hasDamagedExpiry() {
        return json.hasNonNull("expires") && expires().isEmpty();
    }

    /** What this note asks for, as an attribution's user would ask for it now. */
    TaintAttribution asked(TaintAttribution attribution) {
        return new TaintAttribution(
                attribution.by(),
                attribution.at(),
                attribution.reason().isEmpty() ? reason() : attribution.reason(),
                attribution.ttl() == null ? ttl() : attribution.ttl(),
                plan());
    }

    /** The note on a taint that is there, and is asked for again: the later expiry holds, and none beats any. */
    static Optional<Note> askedAgain(Taint taint, Optional<Note> present, TaintAttribution attribution) {
        Instant at = attribution.at().truncatedTo(ChronoUnit.SECONDS);
        Optional<Instant> had = present.flatMap(Note::expires);
        Optional<Instant> expiry = had.flatMap(old -> Optional.ofNullable(attribution.ttl())
                .map(ttl -> Collections.max(List.of(old, at.plus(ttl).truncatedTo(ChronoUnit.SECONDS)))));
        String oldReason = present.map(Note::reason).orElse("");
        String reason = attribution.reason().isEmpty() ? oldReason : attribution.reason();
        if (reason.equals(oldReason) && expiry.equals(had)) {
            return present;
        }
        Duration ttl = expiry.map(end -> Duration.between(at, end)).orElse(null);
        return Optional.of(of(
                taint,
                new TaintAttribution(
                        attribution.by(),
                        at,
                        reason,
                        ttl,
                        present.map(Note::plan).orElse(""))));
    }

    /** Whether the notes differ at most in who made them and when. */
    boolean sameIntent(Note other) {
        return reason().equals(other.reason()) && plan().equals(other.plan()) && Objects.equals(ttl(), other.ttl());
    }

    JsonNode json() {
        return json;
    }

    /** Null if it never expires. */
    public @Nullable Duration ttl() {
        return at().flatMap(at -> expires().map(expiry -> Duration.between(at, expiry)))
                .orElse(null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Note that && json.equals(that.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }
}
