package io.fedctl.patch.move;

import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/**
 * News of a roll, for a {@link RollNotifier}.
 *
 * @param run the roll's ID in the history; empty if it was refused before it began
 * @param user who drives it
 * @param cluster what a {@code PHASE} or a {@code WAITING} is about
 * @param text a sentence for people, which may change between releases
 */
public record RollNotification(
        Type type, Instant time, String reason, String run, String user, Optional<RollEvent> cluster, String text) {
    /** What has happened. Each of the last five is the driver's end. More types may be added. */
    public enum Type {
        /** A driver has begun the roll, or goes on with it. */
        STARTED,
        PHASE,
        /** The next step cannot start yet. */
        WAITING,
        FINISHED,
        PAUSED,
        FAILED,
        INTERRUPTED,
        REFUSED;

        /** The word in the JSON. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** As {@code --notify} gets it, on one line. Its schema is docs/schemas/roll-event.schema.json. */
    public String toJson() {
        Document json = Document.ofKind("RollEvent")
                .put("type", type)
                .put("time", time.truncatedTo(ChronoUnit.SECONDS))
                .put("reason", reason)
                .put("run", run)
                .put("user", user);
        cluster.ifPresent(event -> json.put("cluster", event.cluster())
                .put("phase", event.phase())
                .put("step", event.step())
                .put("steps", event.steps()));
        return Json.compact(json.put("text", text).json());
    }
}
