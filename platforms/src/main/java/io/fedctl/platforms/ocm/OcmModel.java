package io.fedctl.platforms.ocm;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Departures;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.UnmodelledPlatform;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Open Cluster Management's placement controller. What depends on the order of its choices, or on add-on scores, is left open. */
public final class OcmModel implements PlacementModel {
    static final String GROUP = "cluster.open-cluster-management.io";

    private static final ResourceType CLUSTERS = Platforms.OPEN_CLUSTER_MANAGEMENT.type();
    private static final ResourceType PLACEMENTS = new ResourceType(GROUP, "v1beta1", "Placement", "placements", true);
    private static final ResourceType DECISIONS =
            new ResourceType(GROUP, "v1beta1", "PlacementDecision", "placementdecisions", true);
    private static final String SETS_ARE_GUESSED =
            "ManagedClusterSets could not be read, so every set is taken as bound and a cluster's set is taken from its label.";

    private record Key(String namespace, String name) {
        static Key of(Resource placement) {
            return new Key(placement.namespace(), placement.name());
        }
    }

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
        Map<Key, Placement> decisions = decisions(fleet);
        return fleet.list(PLACEMENTS).stream()
                .<Workload>map(placement ->
                        new OcmPlacement(placement, decisions.getOrDefault(Key.of(placement), Placement.NOWHERE)))
                .toList();
    }

    /** The changes may be to ManagedClusters and to Placements. */
    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        Map<Boolean, List<Change>> byKind = changes.stream()
                .collect(partitioningBy(change -> change.after().kind().equals(PLACEMENTS.kind())));
        List<Change> toClusters = byKind.getOrDefault(false, List.of());
        try {
            return predict(fleet, toClusters, byKind.getOrDefault(true, List.of()), now);
        } catch (Inventory.MissingTypeException missing) {
            if (!toClusters.isEmpty()) {
                throw missing;
            }
            return new UnmodelledPlatform("a Placement without its ManagedClusters and PlacementDecisions")
                    .predict(fleet, changes, now);
        }
    }

    private static Impact predict(Inventory fleet, List<Change> toClusters, List<Change> toPlacements, Instant now) {
        Map<Key, Placement> decisions = decisions(fleet);
        Stream<String> decided = decisions.values().stream().flatMap(clusters -> clusters.clusters().stream());
        HubChange change = HubChange.of(fleet.list(CLUSTERS), decided, toClusters, OcmClusterSets.read(fleet), now);
        Map<Key, Change> edits = toPlacements.stream().collect(toMap(edit -> Key.of(edit.after()), edit -> edit));
        List<Prospects> all = new ArrayList<>();
        for (Resource placement : fleet.list(PLACEMENTS)) {
            Change edit = edits.getOrDefault(Key.of(placement), Change.of(placement, placement, Result.UNCHANGED));
            Placement selected = Objects.requireNonNullElse(decisions.remove(Key.of(placement)), Placement.NOWHERE);
            all.add(Prospects.of(
                    change, new OcmPlacement(edit.before(), selected), new OcmPlacement(edit.after(), selected)));
        }
        List<Bounds> orphaned = decisions.values().stream()
                .map(clusters -> change.after().numbers(clusters.clusters()))
                .toList();
        Map<String, List<Taint>> added = Departures.addedTaints(toClusters);
        List<Prediction> predictions = OcmForecast.of(change.after().size(), all, orphaned).stream()
                .flatMap(outcome -> prediction(outcome, edits.keySet(), added).stream())
                .toList();
        boolean guessed = !change.sets().known()
                && predictions.stream().anyMatch(prediction -> prediction.verdict() != Verdict.STAYS);
        return new Impact(predictions, guessed ? List.of(SETS_ARE_GUESSED) : List.of(), List.of(), false);
    }

    private static Optional<Prediction> prediction(Outcome outcome, Set<Key> edited, Map<String, List<Taint>> added) {
        OcmPlacement placement = outcome.prospects().placement();
        Set<String> selected = placement.placement().clusters();
        if (edited.contains(Key.of(placement.resource()))) {
            Hub hub = outcome.prospects().change().after();
            return outcome.prediction(
                    true,
                    selected.stream().flatMap(name -> hub.taints(name).stream()).toList());
        }
        return outcome.prediction(
                selected.stream().anyMatch(added::containsKey), Departures.reaching(placement, added));
    }

    private static Map<Key, Placement> decisions(Inventory fleet) {
        Map<Key, Placement> decided = new HashMap<>();
        for (Resource decision : fleet.list(DECISIONS)) {
            Key owner = new Key(
                    decision.namespace(), decision.labels().getOrDefault(GROUP + "/placement", "/" + decision.name()));
            List<String> names = Json.list(decision.at("status", "decisions"), each -> Json.text(each, "clusterName"));
            decided.put(owner, decided.getOrDefault(owner, Placement.NOWHERE).with(names, name -> 0));
        }
        return decided;
    }
}
