package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;

/** An entry of a binding's {@code spec.gracefulEvictionTasks}. It bars the scheduler from its cluster. */
public record EvictionTask(JsonNode json) {
    public static final String FEDCTL = "fedctl";
    public static final String TAINT_MANAGER = "TaintManager";

    /** The reason of a task of fedctl's that keeps the scheduler from a cluster for the length of a move. */
    public static final String FENCE = "Fence";

    /** The reason of one that keeps it from a cluster whose old copy is being deleted already. */
    public static final String BARRED = "Barred";

    public String cluster() {
        return Json.text(json, "fromCluster");
    }

    public int replicas() {
        return json.path("replicas").asInt();
    }

    public String producer() {
        return Json.text(json, "producer");
    }

    public boolean isFedctls() {
        return producer().equals(FEDCTL);
    }

    /** Whether Karmada leaves the task, and so the old copy, until its producer lets go. */
    public boolean isHeld() {
        return json.path("suppressDeletion").asBoolean();
    }

    /** Whether {@code restore} would take it back. */
    public boolean isReversible() {
        return isFedctls() || producer().equals(TAINT_MANAGER);
    }

    /** Whether the old copy runs on while the task lasts. */
    public boolean keepsCopy() {
        return !purgesDirectly() && !isFedctls(FENCE) && !isFedctls(BARRED);
    }

    /** Whether Karmada deletes the copy, and until it is gone updates no other. */
    public boolean purgesDirectly() {
        return isDirect(Json.text(json, "purgeMode"));
    }

    public boolean isFedctls(String reason) {
        return isFedctls() && Json.text(json, "reason").equals(reason);
    }

    static boolean isDirect(String purgeMode) {
        return purgeMode.equals("Directly") || purgeMode.equals("Immediately");
    }
}
