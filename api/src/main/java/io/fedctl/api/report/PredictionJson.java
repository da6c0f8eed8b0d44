package io.fedctl.api.report;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Json;
import java.util.List;

/** The entries of a Report's {@code impact}, {@code room} and {@code moves}. */
final class PredictionJson {
    private PredictionJson() {}

    static Document write(Prediction prediction) {
        Document json = write(prediction.workload())
                .put("verdict", prediction.verdict())
                .put("evictedFrom", prediction.evictedFrom())
                .put("before", prediction.before().toJson())
                .put("after", prediction.after().toJson());
        Prediction.Later later = prediction.later();
        if (later != null) {
            Document then = new Document()
                    .put("evictedFrom", later.evictedFrom())
                    .put("after", later.after().toJson());
            json.put("evictsAt", later.at()).put("later", then);
        }
        return json.put("stranded", prediction.stranded())
                .put("why", prediction.why())
                .putEachIfAny("risks", prediction.risks(), PredictionJson::write)
                .putEachIfAny(
                        "rules",
                        prediction.rules(),
                        rule -> new Document()
                                .put("annotation", rule.annotation())
                                .put("value", rule.value())
                                .put("source", rule.source()))
                .putIfSet("remedy", prediction.remedy());
    }

    static Document write(Room room) {
        return new Document()
                .put("cluster", room.cluster())
                .put("resource", room.resource())
                .put("allocatable", Quantities.canonical(room.resource(), room.allocatable()))
                .put("free", Quantities.canonical(room.resource(), room.free()))
                .put("needed", Quantities.canonical(room.resource(), room.needed()));
    }

    static Document write(Report.Move move) {
        return write(move.workload())
                .put("before", move.before().toJson())
                .put("after", move.after().toJson())
                .put("outcome", move.outcome())
                .putIfSet("why", move.why());
    }

    static Document write(Workload.Id id) {
        return new Document()
                .put("binding", id.binding())
                .putIfSet("namespace", id.namespace())
                .put("kind", id.kind())
                .put("name", id.name());
    }

    private static Document write(Risk risk) {
        return new Document()
                .put("type", risk.type())
                .put("cluster", risk.cluster())
                .put("why", risk.why());
    }

    /** The impact in a Report, in its approval or in one of its steps. */
    static Impact impact(StoredFields parent) {
        return new Impact(
                parent.list("impact", PredictionJson::prediction),
                parent.strings("caveats"),
                List.of(),
                false,
                parent.list("room", PredictionJson::room),
                parent.text("karmadaVersion"));
    }

    static Report.Move move(StoredFields move) {
        return new Report.Move(
                workload(move),
                placement(move, "before"),
                placement(move, "after"),
                move.constant("outcome", Report.Move.Outcome.values()),
                move.text("why"));
    }

    private static Prediction prediction(StoredFields prediction) {
        StoredFields then = prediction.object("later");
        return new Prediction(
                workload(prediction),
                prediction.constant("verdict", Verdict.values()),
                prediction.strings("evictedFrom"),
                placement(prediction, "before"),
                placement(prediction, "after"),
                Json.time(prediction.json().path("evictsAt"))
                        .map(at -> new Prediction.Later(at, then.strings("evictedFrom"), placement(then, "after")))
                        .orElse(null),
                prediction.flag("stranded"),
                prediction.text("why"),
                prediction.strings("remedy"),
                prediction.list("risks", PredictionJson::risk),
                prediction.list(
                        "rules",
                        rule -> new Prediction.Rule(rule.text("annotation"), rule.text("value"), rule.text("source"))));
    }

    private static Risk risk(StoredFields risk) {
        return new Risk(risk.constant("type", Risk.Type.values()), risk.text("cluster"), risk.text("why"));
    }

    private static Room room(StoredFields room) {
        return new Room(
                room.text("cluster"),
                room.text("resource"),
                Quantities.parse(room.json().path("allocatable")),
                Quantities.parse(room.json().path("free")),
                Quantities.parse(room.json().path("needed")));
    }

    static Workload.Id workload(StoredFields id) {
        return new Workload.Id(id.text("binding"), id.text("namespace"), id.text("kind"), id.text("name"));
    }

    private static Placement placement(StoredFields parent, String field) {
        return Placement.fromJson(parent.json().path(field));
    }
}
