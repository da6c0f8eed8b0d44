package io.fedctl.patch.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.JsonFields;
import io.fedctl.api.text.Json;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What {@code verify -o json} prints. */
public final class VerificationJson {
    private VerificationJson() {}

    public static JsonNode toJson(Verification verification) {
        ObjectNode json = Json.object()
                .put("apiVersion", "fedctl.io/v1")
                .put("kind", "Verification")
                .put("run", verification.report().id())
                .put("time", verification.time().toString())
                .put("verified", verification.holds());
        JsonFields.putUnlessEmpty(json, "reopened", verification.reopened());
        return json.set("workloads", Json.lazyArray(verification.rows(), VerificationJson::toJson));
    }

    private static JsonNode toJson(Verification.Row row) {
        Workload.Id id = row.workload();
        ObjectNode json = Json.object()
                .put("binding", id.binding())
                .put("namespace", id.namespace())
                .put("kind", id.kind())
                .put("name", id.name());
        BiConsumer<String, @Nullable Prediction> put = (field, prediction) -> {
            if (prediction != null && prediction.verdict() != Verdict.UNKNOWN) {
                json.set(field, prediction.finalPlacement().toJson());
            }
        };
        put.accept("approved", row.approved());
        put.accept("predicted", row.predicted());
        if (row.actual() != null) {
            json.set("actual", row.actual().toJson());
        }
        if (!row.trouble().isEmpty()) {
            json.put("trouble", row.trouble());
        }
        return json.set("differences", Json.array(row.differences(), TextNode::valueOf));
    }
}
