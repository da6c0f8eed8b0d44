package io.fedctl.api.report;

import static io.fedctl.api.report.JsonFields.putUnlessEmpty;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;

/** What {@code status}, {@code why} and {@code resilience} print for programs. Each has a schema in docs/schemas. */
public final class AnswerJson {
    private AnswerJson() {}

    public static JsonNode of(Status status) {
        ObjectNode json = document("Status");
        status.karmadaVersion().ifPresent(version -> json.put("karmadaVersion", version));
        json.set("clusters", Json.array(status.clusters(), AnswerJson::member));
        json.set("problems", Json.lazyArray(status.problems(), AnswerJson::problem));
        if (!status.staying().isEmpty()) {
            json.set("staying", Json.array(status.staying(), AnswerJson::stay));
        }
        putUnlessEmpty(json, "caveats", status.caveats());
        return json;
    }

    public static JsonNode of(Explanation explanation) {
        ObjectNode json = document("Explanation");
        json.set("workload", PredictionJson.toJson(explanation.workload()));
        putUnlessEmpty(json, "policy", explanation.policy());
        json.put("summary", explanation.summary());
        return json.set("clusters", Json.array(explanation.clusters(), AnswerJson::reason));
    }

    public static JsonNode of(Resilience resilience) {
        ObjectNode json = document("Resilience")
                .put("by", resilience.by().toString())
                .put("karmadaVersion", resilience.karmadaVersion());
        json.set("outages", Json.lazyArray(resilience.outages(), AnswerJson::outage));
        putUnlessEmpty(json, "unassigned", resilience.unassigned());
        putUnlessEmpty(json, "caveats", resilience.caveats());
        return json;
    }

    private static JsonNode member(Status.Member member) {
        ObjectNode json = Json.object()
                .put("name", member.name())
                .put("ready", member.ready())
                .put("cordoned", member.cordoned())
                .put("workloads", member.workloads())
                .put("away", member.away());
        json.set("taints", Json.array(member.taints(), Taint::toJson));
        ObjectNode resources = json.putObject("resources");
        member.usage()
                .forEach((resource, usage) -> resources
                        .putObject(resource)
                        .put("requested", Quantities.canonical(resource, usage.requested()))
                        .put("allocatable", Quantities.canonical(resource, usage.allocatable())));
        return json;
    }

    private static JsonNode problem(Problem problem) {
        ObjectNode json = Json.object().put("type", problem.type().toString());
        json.setAll(PredictionJson.toJson(problem.subject()));
        if (problem.subject().binding().isEmpty()) {
            json.remove("binding");
        }
        json.set("clusters", Json.array(problem.clusters(), TextNode::valueOf));
        return json.put("why", problem.why()).put("fix", problem.fix());
    }

    private static JsonNode stay(Status.Stay stay) {
        ObjectNode json = Json.object().setAll(PredictionJson.toJson(stay.workload()));
        return json.put("cluster", stay.cluster()).put("why", stay.why());
    }

    private static JsonNode reason(Explanation.Reason reason) {
        ObjectNode json = Json.object()
                .put("name", reason.cluster())
                .put("placed", reason.placed())
                .put("replicas", reason.replicas())
                .put("why", reason.why());
        putUnlessEmpty(json, "change", reason.change());
        putUnlessEmpty(json, "commands", reason.commands());
        return json;
    }

    private static JsonNode outage(Resilience.Outage outage) {
        ObjectNode json = Json.object().put("name", outage.name());
        json.set("clusters", Json.array(outage.clusters(), TextNode::valueOf));
        json.set("impact", Json.lazyArray(outage.impact().predictions(), PredictionJson::toJson));
        return json.set("room", Json.array(outage.impact().room(), PredictionJson::toJson));
    }

    private static ObjectNode document(String kind) {
        return Json.object().put("apiVersion", "fedctl.io/v1").put("kind", kind);
    }
}
