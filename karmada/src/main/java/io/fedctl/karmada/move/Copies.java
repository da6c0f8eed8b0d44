package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CopyStatus;
import io.fedctl.karmada.model.EvictionTask;
import java.util.List;

/** The sizes of the copies that a binding has in the members, placed or not. */
final class Copies {
    private Copies() {}

    /** Those that are placed, and those that any eviction task keeps. */
    static Placement of(Binding binding) {
        List<String> kept = binding.tasks().stream()
                .filter(EvictionTask::keepsCopy)
                .map(EvictionTask::cluster)
                .toList();
        return binding.placed().with(kept, cluster -> size(binding, cluster));
    }

    /** Those that only a task of fedctl's keeps. */
    static Placement held(Binding binding) {
        List<String> held = binding.leaving().stream()
                .filter(cluster ->
                        binding.isHeldOn(cluster) && !binding.placed().has(cluster))
                .toList();
        return Placement.of(held, binding::replicasOn);
    }

    /** Those that a write of fedctl's can delete or shrink. */
    static Placement own(Binding binding) {
        return of(binding).where(cluster -> binding.placed().has(cluster) || binding.isHeldOn(cluster));
    }

    /** A copy that was held before Karmada had made it, or had passed its last growth on, never gets that. */
    private static int size(Binding binding, String cluster) {

        CopyStatus status = binding.statusOn(cluster);
        return status.isReported() && status.replicas() == 0
                ? binding.replicasOn(cluster)
                : Math.min(status.replicas(), binding.replicasOn(cluster));
    }
}
