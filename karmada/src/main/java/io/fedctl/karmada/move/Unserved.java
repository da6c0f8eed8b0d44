package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Binding;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The objects that serve workloads and have yet to move, by the namespace that may need them. */
final class Unserved {
    private static final Optional<String> ALL_NAMESPACES = Optional.empty();

    private final Map<Optional<String>, Binding> first = new HashMap<>();

    void add(Binding object) {
        first.putIfAbsent(WorkloadsByCluster.namespaceServedBy(object), object);
    }

    /** One of them that a workload may need. */
    Optional<Binding> neededBy(Binding workload) {
        return Optional.ofNullable(first.get(Optional.of(workload.resource().namespace())))
                .or(() -> Optional.ofNullable(first.get(ALL_NAMESPACES)));
    }
}
