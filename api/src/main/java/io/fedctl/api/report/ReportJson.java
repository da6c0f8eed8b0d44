package io.fedctl.api.report;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Report's stored format, {@code fedctl.io/v1}. Later releases may add fields, which this one passes over. */
public final class ReportJson {
    private static final String KIND = "Report";

    private ReportJson() {}

    /** The report as a tree for printing. */
    public static JsonNode toJson(Report report) {
        Document json = Document.ofKind(KIND)
                .put("id", report.id())
                .put("time", report.time())
                .put("user", report.user())
                .put("context", report.origin().context())
                .put("server", report.origin().server())
                .put("offline", report.origin().offline())
                .putIfSet("file", report.origin().file())
                .put("dryRun", report.dryRun())
                .put("command", report.command())
                .putIfSet("reason", report.reason());
        OptionsJson.write(json, report.options());
        json.putIfSet("refused", report.refusal()).putEach("changes", report.changes(), ReportJson::write);
        if (report.impact() != null) {
            json.putIfSet("karmadaVersion", report.impact().karmadaVersion())
                    .putEach("impact", report.impact().predictions(), PredictionJson::write)
                    .putEachIfAny("room", report.impact().room(), PredictionJson::write)
                    .putIfSet("caveats", report.impact().caveats());
        }
        return json.putEachIfAny("moves", report.moves(), PredictionJson::write)
                .putEachIfAny("copies", report.copies(), DataCopyJson::write)
                .putEachIfAny("steps", report.steps(), ReportJson::write)
                .putEachIfAny("probes", report.probes(), ProbeResult::toJson)
                .putIfSet("approval", report.approval() == null ? null : write(report.approval()))
                .putIfSet("roll", report.roll() == null ? null : RollLogJson.write(report.roll()))
                .putIfSet("warnings", report.warnings())
                .json();
    }

    /** The report in a file; empty if the file holds anything but one Report. */
    public static Optional<Report> read(Source source) {
        List<JsonNode> documents = Manifest.documents(source);
        return documents.size() == 1 ? read(source.name(), documents.get(0)) : Optional.empty();
    }

    /** The report in a document of a file; empty if that is no Report. */
    public static Optional<Report> read(String file, JsonNode document) {
        return Json.text(document, "kind").equals(KIND)
                ? Optional.of(Field.at(file, () -> report(new StoredFields(Redaction.ofStored(document)))))
                : Optional.empty();
    }

    private static Document write(Report.Entry entry) {
        Document json = new Document()
                .put("apiVersion", entry.ref().type().apiVersion())
                .put("kind", entry.ref().type().kind())
                .putIfSet("namespace", entry.ref().namespace())
                .put("name", entry.ref().name())
                .put("uid", entry.uid())
                .put("result", entry.result())
                .putIfSet("error", entry.error())
                .put("before", write(entry.transition().before()))
                .put("after", write(entry.transition().after()));
        return entry.patch().isMissingNode() ? json : json.put("patch", entry.patch());
    }

    private static JsonNode write(State state) {
        ObjectNode json = Json.object();
        json.set("taints", Json.array(state.taints(), Taint::toJson));
        state.labels().forEach((key, value) -> json.withObjectProperty("labels").put(key, value.orElse(null)));
        state.annotations()
                .forEach((key, value) -> json.withObjectProperty("annotations").put(key, value.orElse(null)));
        if (state.unschedulable() != null) {
            json.put("unschedulable", state.unschedulable());
        }
        return state.tolerations() == null
                ? json
                : json.set("tolerations", Json.array(state.tolerations(), Toleration::toJson));
    }

    private static Document write(Report.Step step) {
        return new Document()
                .put("number", step.number())
                .put("clusters", step.clusters())
                .putIfSet("domain", step.domain())
                .putIfSet("stage", step.stage())
                .putIfSet("refused", step.refusal())
                .putEach("impact", step.impact().predictions(), PredictionJson::write)
                .putEach("room", step.impact().room(), PredictionJson::write)
                .put("caveats", step.impact().caveats())
                .put("restore", new Document().putEach("impact", step.restore().predictions(), PredictionJson::write));
    }

    private static Document write(Report.Approval approval) {
        Document json = new Document()
                .put("id", approval.id())
                .put("user", approval.user())
                .put("time", approval.time())
                .putIfSet("acceptNewImpact", approval.acceptNewImpact());
        OptionsJson.write(json, approval.options());
        return approval.impact() == null
                ? json
                : json.putEach("impact", approval.impact().predictions(), PredictionJson::write);
    }

    private static Report report(StoredFields report) {
        if (!report.text("apiVersion").equals(Document.API_VERSION)) {
            throw new FedctlException("this fedctl reads a Report of apiVersion " + Document.API_VERSION + ", not "
                    + Words.quote(report.text("apiVersion")) + "; upgrade fedctl");
        }
        return new Report(
                report.text("id"),
                report.time("time"),
                report.text("user"),
                new Origin(report.text("context"), report.text("server"), report.flag("offline"), report.text("file")),
                report.constant("dryRun", DryRun.values()),
                report.strings("command"),
                report.text("reason"),
                report.require("changes", JsonNode::isArray).list("changes", ReportJson::entry),
                impactIfAny(report),
                report.strings("warnings"),
                report.text("refused"),
                report.list("moves", PredictionJson::move),
                report.json().hasNonNull("approval") ? approval(report.object("approval")) : null,
                OptionsJson.read(report),
                report.list("steps", ReportJson::step),
                report.list("copies", DataCopyJson::read),
                report.list("probes", ProbeResult::read),
                report.json().hasNonNull("roll") ? RollLogJson.read(report.object("roll")) : null);
    }

    private static Report.Entry entry(StoredFields entry) {
        ResourceType type = Platforms.editableType(entry.text("apiVersion"), entry.text("kind"))
                .orElseThrow(() -> StoredFields.damaged("kind"));
        Result result = entry.constant("result", Result.values());
        boolean stateless = !entry.has("before")
                && !entry.has("after")
                && (!result.isSuccess() || result == Result.UNCHANGED || result == Result.DELETED);
        return new Report.Entry(
                new Ref(type, entry.text("namespace"), entry.text("name")),
                entry.text("uid"),
                result,
                stateless
                        ? Transition.NONE
                        : new Transition(state(entry.object("before")), state(entry.object("after"))),
                entry.json().path("patch"),
                entry.text("error"));
    }

    private static State state(StoredFields state) {
        JsonNode json = state.require("taints", JsonNode::isArray).json();
        List<Taint> taints = Json.list(json.path("taints"), Taint::fromJson);
        if (taints.stream().anyMatch(taint -> taint.key().isEmpty())) {
            throw StoredFields.damaged("key");
        }
        state.require("tolerations", list -> list.isMissingNode() || list.isArray());
        return new State(
                taints,
                entries(json.path("labels")),
                entries(json.path("annotations")),
                json.has("unschedulable") ? state.flag("unschedulable") : null,
                json.has("tolerations") ? Json.list(json.path("tolerations"), Toleration::fromJson) : null);
    }

    private static Map<String, Optional<String>> entries(JsonNode object) {
        return object.propertyStream()
                .collect(toMap(
                        Map.Entry::getKey,
                        entry -> Optional.ofNullable(entry.getValue().asText(null))));
    }

    private static Report.Step step(StoredFields step) {
        return new Report.Step(
                step.integer("number"),
                step.strings("clusters"),
                step.text("domain"),
                step.text("stage"),
                PredictionJson.impact(step),
                Objects.requireNonNullElse(impactIfAny(step.object("restore")), Impact.NONE),
                step.text("refused"));
    }

    private static Report.Approval approval(StoredFields approval) {
        return new Report.Approval(
                approval.text("id"),
                approval.text("user"),
                approval.time("time"),
                impactIfAny(approval),
                approval.flag("acceptNewImpact"),
                OptionsJson.read(approval));
    }

    private static @Nullable Impact impactIfAny(StoredFields parent) {
        return parent.json().path("impact").isArray() ? PredictionJson.impact(parent) : null;
    }
}
