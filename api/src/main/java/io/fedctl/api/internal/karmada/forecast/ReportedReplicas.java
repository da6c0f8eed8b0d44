package io.fedctl.api.internal.karmada.forecast;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.CopyStatus;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.text.Json;
import java.util.OptionalInt;

/** What a binding's copies last said of their replicas, as far as a forecast may rely on it. */
record ReportedReplicas(Binding binding) {
    boolean hasReadyOn(String cluster) {
        return readyOn(cluster).orElse(0) > 0;
    }

    /** Whether a copy is meant to run replicas, and is known to have none ready. */
    boolean isBrokenOn(String cluster) {
        Integer given = binding.assigned().get(cluster);
        return given != null
                && (given > 0 || binding.role() == Role.DAEMON)
                && readyOn(cluster).orElse(1) == 0;
    }

    /** The ready replicas of a copy that is healthy and at rest. A rollout has more than it needs for a while. */
    OptionalInt steadyOn(String cluster) {
        CopyStatus copy = binding.statusOn(cluster);
        JsonNode status = copy.json().path("status");
        int replicas = status.path("replicas").asInt();
        long generation = status.path("generation").asLong();
        boolean rolling = status.path("updatedReplicas").asInt(replicas) < replicas
                || status.path("observedGeneration").asLong(generation) < generation;
        return rolling || !copy.health().equals("Healthy") ? OptionalInt.empty() : readyOn(cluster);
    }

    private OptionalInt readyOn(String cluster) {
        CopyStatus copy = binding.statusOn(cluster);
        JsonNode status = copy.json().path("status");
        if (!status.isObject()) {
            boolean refused = !copy.json().path("applied").asBoolean()
                    && !Json.text(copy.json(), "appliedMessage").isEmpty();
            return refused ? OptionalInt.of(0) : OptionalInt.empty();
        }
        return status.has("numberReady")
                ? OptionalInt.of(status.path("numberReady").asInt())
                : copy.readyReplicas(binding.id().kind());
    }
}
