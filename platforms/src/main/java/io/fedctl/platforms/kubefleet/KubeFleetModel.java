package io.fedctl.platforms.kubefleet;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.UnmodelledPlatform;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** KubeFleet's scheduler never takes a binding away over a taint, which can be said without reading any. */
public final class KubeFleetModel implements PlacementModel {
    private static final PlacementModel THE_REST = new UnmodelledPlatform("KubeFleet");

    @Override
    public List<ResourceType> workloadTypes() {
        return List.of();
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return THE_REST.workloads(fleet);
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        List<Change> relabelled =
                changes.stream().filter(KubeFleetModel::relabels).toList();
        List<Prediction> kept = changes.stream()
                .filter(change -> !relabels(change))
                .map(change -> keeps(change.after()))
                .toList();
        List<String> opened = changes.stream()
                .filter(change -> !change.before().taints().stream()
                        .allMatch(taint -> taint.isAmong(change.after().taints())))
                .map(change -> change.after().name())
                .toList();
        List<String> caveats = opened.isEmpty()
                ? List.of()
                : List.of("PickAll and unfilled PickN placements may now select " + Words.some(opened)
                        + ", which is not modelled.");
        return new Impact(kept, caveats, List.of(), false).and(THE_REST.predict(fleet, relabelled, now));
    }

    private static boolean relabels(Change change) {
        return !change.before().labels().equals(change.after().labels());
    }

    private static Prediction keeps(Resource cluster) {
        return Prediction.inPlace(
                new Workload.Id(cluster.name(), "", cluster.kind(), cluster.name()),
                Placement.of(Map.of(cluster.name(), 0)),
                Verdict.STAYS,
                "KubeFleet's taints evict nothing: a placement stays until its policy changes");
    }
}
