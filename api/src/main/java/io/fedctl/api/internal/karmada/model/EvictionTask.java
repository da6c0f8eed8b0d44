package io.fedctl.api.internal.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;

/** An entry of a binding's {@code spec.gracefulEvictionTasks}. It bars the scheduler from its cluster. */
public record EvictionTask(JsonNode json) {
    public static final String FEDCTL = "fedctl";
    public static final String TAINT_MANAGER = "TaintManager";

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
        return !isDirect(Json.text(json, "purgeMode"));
    }

    /** Why another producer's held task blocks its cluster. */
    public String whyItNeverEnds() {
        return "its eviction task on " + cluster() + " never ends: " + producer() + " holds it with suppressDeletion";
    }

    static boolean isDirect(String purgeMode) {
        return purgeMode.equals("Directly") || purgeMode.equals("Immediately");
    }
}
