package io.fedctl.api.impact;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ResourceType;
import java.time.Instant;
import java.util.List;

/** Stands in where there is no model, so that silence is never taken for "no impact". */
public record UnmodelledPlatform(String what) implements PlacementModel {
    @Override
    public List<ResourceType> workloadTypes() {
        return List.of();
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        throw new FedctlException("workloads are not modelled for " + what);
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        List<Prediction> unknown = changes.stream()
                .map(Change::after)
                .map(object -> new Workload.Id(object.name(), object.namespace(), object.kind(), object.name()))
                .map(id -> Prediction.inPlace(
                        id, Placement.NOWHERE, Verdict.UNKNOWN, "impact is not modelled for " + what))
                .toList();
        return new Impact(unknown, List.of(), List.of(), false);
    }
}
