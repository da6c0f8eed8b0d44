package io.fedctl.api.report;

import static io.fedctl.api.report.JsonFields.constant;
import static io.fedctl.api.report.JsonFields.damaged;
import static io.fedctl.api.report.JsonFields.putUnlessEmpty;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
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
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Report's stored format, {@code fedctl.io/v1}. Later releases may add fields, which this one passes over. */
public final class ReportJson {
    private static final String API_VERSION = "fedctl.io/v1";
    private static final String KIND = "Report";

    private ReportJson() {}

    /** The report as a tree for printing. */
    public static JsonNode toJson(Report report) {
        ObjectNode json = Json.object()
                .put("apiVersion", API_VERSION)
                .put("kind", KIND)
                .put("id", report.id())
                .put("time", report.time().toString())
                .put("user", report.user())
                .put("context", report.origin().context())
                .put("server", report.origin().server())
                .put("offline", report.origin().offline());
        putUnlessEmpty(json, "file", report.origin().file());
        json.put("dryRun", report.dryRun().toString());
        json.set("command", Json.array(report.command(), TextNode::valueOf));
        putUnlessEmpty(json, "reason", report.reason());
        TermsJson.put(json, report.terms());
        putUnlessEmpty(json, "refused", report.refusal());
        json.set("changes", Json.lazyArray(report.changes(), ReportJson::toJson));
        if (report.impact() != null) {
            putUnlessEmpty(json, "karmadaVersion", report.impact().karmadaVersion());
            json.set("impact", Json.lazyArray(report.impact().predictions(), PredictionJson::toJson));
            if (!report.impact().room().isEmpty()) {
                json.set("room", Json.array(report.impact().room(), PredictionJson::toJson));
            }
            putUnlessEmpty(json, "caveats", report.impact().caveats());
        }
        if (!report.moves().isEmpty()) {
            json.set("moves", Json.lazyArray(report.moves(), PredictionJson::toJson));
        }
        if (!report.steps().isEmpty()) {
            json.set("steps", Json.lazyArray(report.steps(), StepJson::toJson));
        }
        if (report.approval() != null) {
            json.set("approval", toJson(report.approval()));
        }
        putUnlessEmpty(json, "warnings", report.warnings());
        return json;
    }

    /** The report in a file; empty if the file holds anything but one Report. */
    public static Optional<Report> read(Source source) {
        List<JsonNode> documents = Manifest.documents(source);
        if (documents.size() != 1 || !Json.text(documents.get(0), "kind").equals(KIND)) {
            return Optional.empty();
        }
        return Optional.of(Field.at(source.name(), () -> fromJson(Redaction.ofStored(documents.get(0)))));
    }

    private static Report fromJson(JsonNode json) {
        if (!Json.text(json, "apiVersion").equals(API_VERSION)) {
            throw new FedctlException("this fedctl reads a Report of apiVersion " + API_VERSION + ", not "
                    + Words.quote(Json.text(json, "apiVersion")) + "; upgrade fedctl");
        }
        JsonNode impact = json.path("impact");
        return new Report(
                Json.text(json, "id"),
                Json.time(json.path("time")).orElseThrow(() -> damaged("time")),
                Json.text(json, "user"),
                new Origin(
                        Json.text(json, "context"),
                        Json.text(json, "server"),
                        json.path("offline").asBoolean(),
                        Json.text(json, "file")),
                constant(DryRun.values(), json, "dryRun"),
                Json.strings(json.path("command")),
                Json.text(json, "reason"),
                Json.list(array(json, "changes"), ReportJson::entry),
                impact.isArray()
                        ? new Impact(
                                Json.list(impact, PredictionJson::fromJson),
                                Json.strings(json.path("caveats")),
                                List.of(),
                                false,
                                Json.list(json.path("room"), PredictionJson::room),
                                Json.text(json, "karmadaVersion"))
                        : null,
                Json.strings(json.path("warnings")),
                Json.text(json, "refused"),
                Json.list(json.path("moves"), PredictionJson::move),
                json.hasNonNull("approval") ? approval(json.path("approval")) : null,
                TermsJson.read(json),
                Json.list(json.path("steps"), StepJson::fromJson));
    }

    private static JsonNode toJson(Report.Approval approval) {
        ObjectNode json = Json.object()
                .put("id", approval.id())
                .put("user", approval.user())
                .put("time", approval.time().toString());
        if (approval.acceptNewImpact()) {
            json.put("acceptNewImpact", true);
        }
        TermsJson.put(json, approval.terms());
        return approval.impact() == null
                ? json
                : json.set("impact", Json.lazyArray(approval.impact().predictions(), PredictionJson::toJson));
    }

    private static Report.Approval approval(JsonNode json) {
        JsonNode impact = json.path("impact");
        return new Report.Approval(
                Json.text(json, "id"),
                Json.text(json, "user"),
                Json.time(json.path("time")).orElseThrow(() -> damaged("time")),
                impact.isArray()
                        ? new Impact(Json.list(impact, PredictionJson::fromJson), List.of(), List.of(), false)
                        : null,
                json.path("acceptNewImpact").asBoolean(),
                TermsJson.read(json));
    }

    private static JsonNode toJson(Report.Entry entry) {
        Ref ref = entry.ref();
        ObjectNode json = Json.object()
                .put("apiVersion", ref.type().apiVersion())
                .put("kind", ref.type().kind());
        putUnlessEmpty(json, "namespace", ref.namespace());
        json.put("name", ref.name())
                .put("uid", entry.uid())
                .put("result", entry.result().toString());
        putUnlessEmpty(json, "error", entry.error());
        json.set("before", toJson(entry.transition().before()));
        json.set("after", toJson(entry.transition().after()));
        return entry.patch().isMissingNode() ? json : json.set("patch", entry.patch());
    }

    private static Report.Entry entry(JsonNode json) {
        ResourceType type = Platforms.editableType(Json.text(json, "apiVersion"), Json.text(json, "kind"))
                .orElseThrow(() -> damaged("kind"));
        Result result = constant(Result.values(), json, "result");
        boolean stateless = !json.has("before")
                && !json.has("after")
                && (!result.isSuccess() || result == Result.UNCHANGED || result == Result.DELETED);
        return new Report.Entry(
                new Ref(type, Json.text(json, "namespace"), Json.text(json, "name")),
                Json.text(json, "uid"),
                result,
                stateless ? Transition.NONE : new Transition(state(json.path("before")), state(json.path("after"))),
                json.path("patch"),
                Json.text(json, "error"));
    }

    private static JsonNode toJson(State state) {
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

    private static State state(JsonNode json) {
        List<Taint> taints = Json.list(array(json, "taints"), Taint::fromJson);
        if (taints.stream().anyMatch(taint -> taint.key().isEmpty())) {
            throw damaged("key");
        }
        return new State(
                taints,
                entries(json.path("labels")),
                entries(json.path("annotations")),
                json.has("unschedulable") ? json.path("unschedulable").asBoolean() : null,
                json.has("tolerations") ? Json.list(array(json, "tolerations"), Toleration::fromJson) : null);
    }

    private static Map<String, Optional<String>> entries(JsonNode object) {
        return object.properties().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        entry -> Optional.ofNullable(entry.getValue().asText(null))));
    }

    private static JsonNode array(JsonNode json, String field) {
        if (!json.path(field).isArray()) {
            throw damaged(field);
        }
        return json.path(field);
    }
}
