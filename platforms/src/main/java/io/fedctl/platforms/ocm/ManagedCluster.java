package io.fedctl.platforms.ocm;

import io.fedctl.api.impact.Quantities;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** A ManagedCluster, with what every Placement asks of it read once. */
record ManagedCluster(Resource resource, Map<String, String> labels, Map<String, String> claims, List<Taint> taints) {
    private static final Set<String> OUTAGE_KEYS =
            Set.of(OcmModel.GROUP + "/unavailable", OcmModel.GROUP + "/unreachable");

    static ManagedCluster of(Resource resource) {
        Map<String, String> claims = new HashMap<>();
        resource.at("status", "clusterClaims")
                .forEach(claim -> claims.put(Json.text(claim, "name"), Json.text(claim, "value")));
        return new ManagedCluster(resource, resource.labels(), claims, resource.taints());
    }

    boolean isDown() {
        return List.of("False", "Unknown").contains(resource.condition("ManagedClusterConditionAvailable"))
                || taints.stream().anyMatch(taint -> OUTAGE_KEYS.contains(taint.key()));
    }

    /** The controller counts an allocatable amount only where the capacity is reported too. */
    OptionalDouble allocatable(String name) {
        return resource.at("status", "allocatable").has(name)
                        && resource.at("status", "capacity").has(name)
                ? OptionalDouble.of(Quantities.parse(resource.at("status", "allocatable", name))
                        .doubleValue())
                : OptionalDouble.empty();
    }
}
