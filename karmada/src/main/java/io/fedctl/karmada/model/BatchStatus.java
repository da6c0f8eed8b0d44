package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import java.util.stream.Stream;

/** The status of a copy of work that comes to an end: a Job, a Pod, a workflow, or a CronJob's run. */
public record BatchStatus(String groupKind, JsonNode json) {

    /** Whether it has completed, or failed for good. A kind that is not listed may say so in the words that Jobs use. */
    public boolean isFinished() {
        if (kind().category() != Kind.Category.UNKNOWN) {
            return kind().isFinished(json);
        }
        return json.hasNonNull("completionTime")
                || Stream.of("Complete", "Succeeded")
                        .anyMatch(type -> Resource.conditionIn(json.path("conditions"), type)
                                .equals("True"));
    }

    /** Whether deleting the copy would cut work short. */
    public boolean isRunning() {
        return kind().isRunning(json);
    }

    public boolean hasFailed() {
        return kind().hasFailed(json);
    }

    /** A Job's Pods that run or have succeeded. Karmada passes on only {@code active}, which counts Pending Pods too. */
    public int pods() {
        return json.path(json.has("ready") ? "ready" : "active").asInt()
                + json.path("succeeded").asInt();
    }

    private Kind kind() {
        return Kind.of(groupKind);
    }
}
