package io.fedctl.api.impact.internal.ocm;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Open Cluster Management's placement controller. Its scores are not modelled, so a choice by score is left open. */
public final class OcmModel implements PlacementModel {
    static final String GROUP = "cluster.open-cluster-management.io";

    private static final ResourceType CLUSTERS =
            new ResourceType(GROUP, "v1", "ManagedCluster", "managedclusters", false);
    private static final ResourceType PLACEMENTS = new ResourceType(GROUP, "v1beta1", "Placement", "placements", true);
    private static final ResourceType DECISIONS =
            new ResourceType(GROUP, "v1beta1", "PlacementDecision", "placementdecisions", true);

    @Override
    public List<ResourceType> workloadTypes() {
        return List.of(PLACEMENTS, DECISIONS);
    }

    @Override
    public List<ResourceType> contextTypes() {
        return List.of(OcmClusterSets.SETS, OcmClusterSets.BINDINGS);
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return List.copyOf(placements(fleet));
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        Map<String, Resource> clusters = new TreeMap<>();
        fleet.list(CLUSTERS).forEach(cluster -> clusters.put(cluster.name(), cluster));
        changes.forEach(change -> clusters.put(change.after().name(), change.after()));
        OcmClusterSets sets = OcmClusterSets.read(fleet);
        OcmForecast forecast = new OcmForecast(clusters, sets, changes, Departures.addedTaints(changes), now);
        List<Prediction> predictions = placements(fleet).stream()
                .flatMap(placement ->
                        NotModelledException.orUnknown(placement, () -> forecast.predict(placement)).stream())
                .toList();
        List<String> caveats = sets.known()
                ? List.of()
                : List.of(
                        "ManagedClusterSets could not be read, so every set is taken as bound and a cluster's set is taken from its label.");
        return new Impact(predictions, caveats, List.of(), false);
    }

    private static List<OcmPlacement> placements(Inventory fleet) {
        Map<String, Map<String, Integer>> decided = new HashMap<>();
        for (Resource decision : fleet.list(DECISIONS)) {
            Map<String, Integer> clusters = decided.computeIfAbsent(
                    decision.namespace() + "/" + decision.labels().get(GROUP + "/placement"), key -> new HashMap<>());
            decision.at("status", "decisions").forEach(each -> clusters.put(Json.text(each, "clusterName"), 0));
        }
        return fleet.list(PLACEMENTS).stream()
                .map(placement -> new OcmPlacement(
                        placement, decided.getOrDefault(placement.namespace() + "/" + placement.name(), Map.of())))
                .toList();
    }
}
