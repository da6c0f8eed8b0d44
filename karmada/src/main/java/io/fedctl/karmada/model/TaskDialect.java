package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Optional;

/** A Karmada's words for an eviction task's purge modes, which were renamed in v1.15. */
public record TaskDialect(String graceful, String direct) {
    public static final TaskDialect CURRENT = new TaskDialect("Gracefully", "Directly");

    /** The dialect that the bindings' schema takes; empty if it has no way to hold a task. */
    public static Optional<TaskDialect> of(JsonNode openApi) {
        JsonNode spec =
                openApi.at("/components/schemas/io.karmada.work.v1alpha2.ResourceBinding/properties/spec/properties");
        JsonNode task = spec.at("/gracefulEvictionTasks/items/properties");
        if (spec.isEmpty()) {
            return Optional.of(CURRENT);
        }
        if (!task.has("suppressDeletion") || !task.has("purgeMode")) {
            return Optional.empty();
        }
        List<String> modes = Json.strings(task.at("/purgeMode/enum"));
        return Optional.of(
                modes.isEmpty() || modes.contains(CURRENT.graceful)
                        ? CURRENT
                        : new TaskDialect("Graciously", "Immediately"));
    }
}
