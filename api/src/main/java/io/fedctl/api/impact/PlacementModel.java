package io.fedctl.api.impact;

import io.fedctl.api.edit.Change;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** How one platform places workloads, and what its taints do to them. */
public interface PlacementModel {

    /** The types that say what runs where. */
    List<ResourceType> workloadTypes();

    /** The further types that a prediction consults where the fleet has them. */
    default List<ResourceType> contextTypes() {
        return List.of();
    }

    /** The part of a workload, or of an object of a context type, that belongs in a snapshot. */
    default Resource essentials(Resource workload) {
        return workload;
    }

    /** What a prediction reads of the workloads' own manifests, for a snapshot. It is told of those that cannot be read. */
    default List<Resource> templates(Inventory fleet, Consumer<String> warnings) {
        return List.of();
    }

    /** The version of the platform that a fleet runs, if the model depends on it and it can be told. */
    default Optional<String> version(Inventory fleet) {
        return Optional.empty();
    }

    /** What runs where. A fleet whose workloads cannot be read is an error, never an empty list. */
    List<Workload> workloads(Inventory fleet);

    /** What making all these changes at once would do. They are of one type: the platform's own, or a policy's. */
    Impact predict(Inventory fleet, List<Change> changes, Instant now);
}
