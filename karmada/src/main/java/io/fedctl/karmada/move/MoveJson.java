package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Json;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Version 2 of a {@link Move}'s annotation. */
final class MoveJson {
    private MoveJson() {}

    static boolean isWhole(JsonNode json) {
        boolean named = constant(Move.Direction.class, json.path("operation")).isPresent()
                && constant(Move.Stage.class, json.path("phase")).isPresent()
                && constant(Goal.Route.class, json.path("route")).isPresent();
        boolean placed = json.at("/origin/clusters").isObject()
                && json.at("/goal/clusters").isObject();
        return json.path("clusters").isArray()
                && (Records.version(json) == 1 ? json.path("before").isObject() : named && placed);
    }

    static Move read(JsonNode json) {
        Move.Leg leg = new Move.Leg(
                json.path("back").asBoolean(),
                new Goal(
                        Position.fromJson(json.path("goal")),
                        constant(Goal.Route.class, json.path("route")).orElseThrow()),
                new Baseline(Placement.fromJson(json.path("ready")), Records.names(json.path("unready"))),
                Json.text(json, "operator"),
                Optional.ofNullable(json.path("setback").textValue())
                        .map(why -> new Move.Setback(why, json.path("timedOut").asBoolean(true))));
        Move.Progress progress = new Move.Progress(
                constant(Move.Stage.class, json.path("phase")).orElseThrow(),
                Json.time(json.path("since")),
                Placement.fromJson(json.path("sizes")),
                Json.stringMap(json.path("revisions")),
                Json.stringMap(json.path("podLabels")));
        return new Move(
                Json.text(json, "id"),
                constant(Move.Direction.class, json.path("operation")).orElseThrow(),
                Records.names(json.path("clusters")),
                Position.fromJson(json.path("origin")),
                MovedFrom.fromJson(json.path("atOrigin")),
                MovedFrom.fromJson(json.path("atGoal")),
                leg,
                progress,
                constant(Move.ReleaseHook.class, json.path("beforeRelease")).orElse(Move.ReleaseHook.NONE));
    }

    static JsonNode write(Move move) {
        ObjectNode json = Json.object()
                .put("version", Records.VERSION)
                .put("id", move.id())
                .put("operation", word(move.direction()))
                .put("back", move.isGoingBack())
                .put("phase", word(move.stage()))
                .put("route", word(move.goal().route()))
                .put("operator", move.operator());
        move.since().ifPresent(since -> json.put("since", since.toString()));
        move.setback().ifPresent(setback -> json.put("setback", setback.why()).put("timedOut", setback.timedOut()));
        if (move.releaseHook() != Move.ReleaseHook.NONE) {
            json.put("beforeRelease", word(move.releaseHook()));
        }
        json.set("clusters", Records.names(move.clusters()));
        json.set("origin", move.origin().toJson());
        json.set("goal", move.goal().position().toJson());
        setUnlessEmpty(json, "ready", move.baseline().ready().toJson());
        setUnlessEmpty(json, "unready", Records.names(move.baseline().unready()));
        setUnlessEmpty(json, "sizes", move.progress().sizes().toJson());
        setUnlessEmpty(json, "revisions", object(move.progress().revisions()));
        setUnlessEmpty(json, "podLabels", object(move.progress().podLabels()));
        setUnlessEmpty(json, "atOrigin", move.atOrigin().toJson());
        setUnlessEmpty(json, "atGoal", move.atGoal().toJson());
        return json;
    }

    static ObjectNode object(Map<String, String> values) {
        ObjectNode json = Json.object();
        new TreeMap<>(values).forEach(json::put);
        return json;
    }

    private static void setUnlessEmpty(ObjectNode json, String field, JsonNode value) {
        if (!value.isEmpty()) {
            json.set(field, value);
        }
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <E extends Enum<E>> Optional<E> constant(Class<E> type, JsonNode word) {
        return EnumSet.allOf(type).stream()
                .filter(constant -> word(constant).equals(word.asText()))
                .findFirst();
    }
}
