package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;

/** The {@code spec.placement} that a PropagationPolicy gives its bindings, on the clusters a, b and c. */
record Policy(String fields) {
    static final Policy EVERYWHERE = new Policy("clusterAffinity: {}");
    static final Policy DIVIDED = EVERYWHERE.divided();
    static final Policy A_THEN_B = tiers("'a'", "'b'");
    static final Policy A_AND_B_THEN_C = tiers("'a', 'b'", "'c'");

    static Policy on(String... clusters) {
        return new Policy("clusterAffinity: {clusterNames: ['" + String.join("', '", clusters) + "']}");
    }

    static Policy tiers(String primary, String backup) {
        return new Policy(
                "clusterAffinities: [{affinityName: 'primary', clusterNames: [%s]}, {affinityName: 'backup', clusterNames: [%s]}]"
                        .formatted(primary, backup));
    }

    Policy divided() {
        return and("replicaScheduling: {replicaSchedulingType: 'Divided'}");
    }

    Policy onAtMost(int clusters) {
        return and("spreadConstraints: [{spreadByField: 'cluster', minGroups: 1, maxGroups: " + clusters + "}]");
    }

    Policy toleratingEverything() {
        return and("clusterTolerations: [{operator: 'Exists'}]");
    }

    Policy toleratingCordons() {
        return and("clusterTolerations: [{operator: 'Exists', effect: 'NoSchedule'}]");
    }

    Policy toleratingDrainsFor(int seconds) {
        return and(
                "clusterTolerations: [{operator: 'Exists', effect: 'NoExecute', tolerationSeconds: " + seconds + "}]");
    }

    boolean outlastsDrains() {
        return fields.contains("[{operator: 'Exists'}]");
    }

    boolean isDivided() {
        return fields.contains("'Divided'");
    }

    JsonNode placement() {
        return Raw.parse("{" + fields + "}");
    }

    private Policy and(String more) {
        return new Policy(fields + ", " + more);
    }
}
