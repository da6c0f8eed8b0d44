package io.fedctl.patch.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.text.Document;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What {@code verify -o json} prints. */
public final class VerificationJson {
    private VerificationJson() {}

    public static JsonNode toJson(Verification verification) {
        return Document.ofKind("Verification")
                .put("run", verification.report().id())
                .put("time", verification.time())
                .put("verified", verification.holds())
                .putIfSet("reopened", verification.reopened())
                .putEach("workloads", verification.rows(), VerificationJson::row)
                .json();
    }

    private static Document row(Verification.Row row) {
        Document json = new Document()
                .put("binding", row.workload().binding())
                .put("namespace", row.workload().namespace())
                .put("kind", row.workload().kind())
                .put("name", row.workload().name());
        BiConsumer<String, @Nullable Prediction> put = (field, prediction) -> {
            if (prediction != null && prediction.verdict() != Verdict.UNKNOWN) {
                json.put(field, prediction.finalPlacement().toJson());
            }
        };
        put.accept("approved", row.approved());
        put.accept("predicted", row.predicted());
        if (row.actual() != null) {
            json.put("actual", row.actual().toJson());
        }
        return json.putIfSet("trouble", row.trouble()).put("differences", row.differences());
    }
}
