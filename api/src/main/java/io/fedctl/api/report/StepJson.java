package io.fedctl.api.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.text.Json;
import java.util.List;

/** A roll's step in a Report. */
public final class StepJson {
    private StepJson() {}

    public static JsonNode toJson(Report.Step step) {
        ObjectNode json = Json.object().put("number", step.number());
        json.set("clusters", Json.array(step.clusters(), TextNode::valueOf));
        if (!step.domain().isEmpty()) {
            json.put("domain", step.domain());
        }
        if (!step.refusal().isEmpty()) {
            json.put("refused", step.refusal());
        }
        json.set("impact", Json.lazyArray(step.impact().predictions(), PredictionJson::toJson));
        json.set("room", Json.array(step.impact().room(), PredictionJson::toJson));
        return json.set("caveats", Json.array(step.impact().caveats(), TextNode::valueOf));
    }

    public static Report.Step fromJson(JsonNode json) {
        return new Report.Step(
                json.path("number").asInt(),
                Json.strings(json.path("clusters")),
                Json.text(json, "domain"),
                new Impact(
                        Json.list(json.path("impact"), PredictionJson::fromJson),
                        Json.strings(json.path("caveats")),
                        List.of(),
                        false,
                        Json.list(json.path("room"), PredictionJson::room),
                        ""),
                Json.text(json, "refused"));
    }
}
