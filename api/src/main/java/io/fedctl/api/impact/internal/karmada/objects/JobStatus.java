package io.fedctl.api.impact.internal.karmada.objects;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.Optional;

/** The status of a Job's copy. Karmada calls every Job Healthy, and passes on all of this but {@code ready}. */
public record JobStatus(JsonNode json) {
    public static final ResourceType TYPE = new ResourceType("batch", "v1", "Job", "jobs", true);

    /** Whether it has completed, or failed for good. */
    public boolean isFinished() {
        return has("Complete") || has("Failed");
    }

    /** Why fewer than this many Pods run or have succeeded; empty if they do. An active Pod may still be Pending. */
    public Optional<String> shortfall(int wanted) {
        if (isFinished()) {
            return has("Failed") ? Optional.of("it has failed") : Optional.empty();
        }
        String measure = json.has("ready") ? "ready" : "active";
        int running = json.path(measure).asInt() + json.path("succeeded").asInt();
        return running < wanted ? Optional.of(running + " of " + wanted + " " + measure) : Optional.empty();
    }

    private boolean has(String condition) {
        return json.path("conditions")
                .valueStream()
                .anyMatch(each -> Json.text(each, "type").equals(condition)
                        && Json.text(each, "status").equals("True"));
    }
}
