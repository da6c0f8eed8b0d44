package io.fedctl.karmada.copy;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The claims that hold only an older copy of data which a workload now uses elsewhere. */
public final class SupersededClaims {
    private record Claim(String cluster, String namespace, String name) {}

    private final Map<Claim, String> newestOn = new HashMap<>();

    public SupersededClaims(FleetState state) {
        for (Binding binding : state.bindings()) {
            VolumeLineage lineage = VolumeLineage.of(binding);
            if (!lineage.superseded().isEmpty() && binding.placed().has(lineage.newestOn())) {
                lineage.superseded()
                        .forEach(each -> newestOn.put(
                                new Claim(each.cluster(), binding.id().namespace(), each.claim()), lineage.newestOn()));
            }
        }
    }

    /** Where the newer data of a binding's claim on a cluster is, or that of a workload's own claims; empty if it has not been copied. */
    public Optional<String> newestOf(Binding binding, String cluster) {
        Stream<String> names = binding.isClaim()
                ? Stream.of(binding.id().name())
                : VolumeLineage.of(binding).superseded().stream().map(VolumeLineage.Superseded::claim);
        return names.flatMap(name -> Stream.ofNullable(
                        newestOn.get(new Claim(cluster, binding.id().namespace(), name))))
                .findFirst();
    }
}
