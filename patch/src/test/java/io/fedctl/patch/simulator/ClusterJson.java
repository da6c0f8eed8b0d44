package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A Cluster as Karmada reads it. */
record ClusterJson(JsonNode json) {
    static final String CORDON = "cluster.karmada.io/unschedulable";
    static final String DRAIN = "fedctl.io/drain";

    List<JsonNode> taints() {
        return json.path("spec").path("taints").valueStream().toList();
    }

    List<String> taintKeys() {
        return taints().stream().map(taint -> taint.path("key").asText()).toList();
    }

    boolean isCordoned() {
        return taintKeys().contains(CORDON);
    }

    boolean isReady() {
        return json.path("status")
                .path("conditions")
                .path(0)
                .path("status")
                .asText()
                .equals("True");
    }

    /** Its part in a roll; missing if it has none. */
    JsonNode roll() {
        return Raw.parse(Raw.annotation(json, "fedctl.io/roll"));
    }

    @Override
    public String toString() {
        return (isReady() ? "" : "NotReady ") + taintKeys() + " "
                + roll().path("phase").asText();
    }
}
