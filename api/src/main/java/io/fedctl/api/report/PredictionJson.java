package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Json;

/** The entries of a Report's {@code impact}, {@code room} and {@code moves}. */
public final class PredictionJson {
    private PredictionJson() {}

    public static JsonNode toJson(Prediction prediction) {
        ObjectNode json = toJson(prediction.workload())
                .put("verdict", prediction.verdict().toString());
        json.set("evictedFrom", Json.array(prediction.evictedFrom(), TextNode::valueOf));
        json.set("before", prediction.before().toJson());
        json.set("after", prediction.after().toJson());
        Prediction.Later later = prediction.later();
        if (later != null) {
            ObjectNode then = json.put("evictsAt", later.at().toString()).putObject("later");
            then.set("evictedFrom", Json.array(later.evictedFrom(), TextNode::valueOf));
            then.set("after", later.after().toJson());
        }
        json.put("stranded", prediction.stranded()).put("why", prediction.why());
        if (!prediction.risks().isEmpty()) {
            json.set(
                    "risks",
                    Json.array(
                            prediction.risks(),
                            risk -> Json.object()
                                    .put("type", risk.type().toString())
                                    .put("cluster", risk.cluster())
                                    .put("why", risk.why())));
        }
        JsonFields.putUnlessEmpty(json, "remedy", prediction.remedy());
        return json;
    }

    public static Prediction fromJson(JsonNode json) {
        JsonNode then = json.path("later");
        return new Prediction(workload(json), JsonFields.constant(Verdict.values(), json, "verdict"), Json.strings(json.path("evictedFrom")), Placement.fromJson(json.path("before")), Placement.fromJson(json.path("after")), Json.time(json.path("evictsAt"))
                        .map(at -> new Prediction.Later(
                                at, Json.strings(then.path("evictedFrom")), Placement.fromJson(then.path("after"))))
                        .orElse(null), json.path("stranded").asBoolean(), Json.text(json, "why"), Json.strings(json.path("remedy")), Json.list(
                        json.path("risks"),
                        risk -> new Risk(
                                JsonFields.constant(Risk.Type.values(), risk, "type"),
                                Json.text(risk, "cluster"),
                                Json.text(risk, "why"))));
    }

    public static JsonNode toJson(Room room) {
        return Json.object()
                .put("cluster", room.cluster())
                .put("resource", room.resource())
                .put("allocatable", Quantities.canonical(room.resource(), room.allocatable()))
                .put("free", Quantities.canonical(room.resource(), room.free()))
                .put("needed", Quantities.canonical(room.resource(), room.needed()));
    }

    public static Room room(JsonNode json) {
        return new Room(
                Json.text(json, "cluster"),
                Json.text(json, "resource"),
                Quantities.parse(json.path("allocatable")),
                Quantities.parse(json.path("free")),
                Quantities.parse(json.path("needed")));
    }

    public static JsonNode toJson(Report.Move move) {
        ObjectNode json = toJson(move.workload());
        json.set("before", move.before().toJson());
        json.set("after", move.after().toJson());
        JsonFields.putUnlessEmpty(json.put("outcome", move.outcome().toString()), "why", move.why());
        return json;
    }

    public static Report.Move move(JsonNode json) {
        return new Report.Move(
                workload(json),
                Placement.fromJson(json.path("before")),
                Placement.fromJson(json.path("after")),
                JsonFields.constant(Report.Move.Outcome.values(), json, "outcome"),
                Json.text(json, "why"));
    }

    static ObjectNode toJson(Workload.Id id) {
        ObjectNode json = Json.object().put("binding", id.binding());
        JsonFields.putUnlessEmpty(json, "namespace", id.namespace());
        return json.put("kind", id.kind()).put("name", id.name());
    }

    private static Workload.Id workload(JsonNode json) {
        return new Workload.Id(
                Json.text(json, "binding"),
                Json.text(json, "namespace"),
                Json.text(json, "kind"),
                Json.text(json, "name"));
    }
}
