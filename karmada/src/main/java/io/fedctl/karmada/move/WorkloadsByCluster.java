package io.fedctl.karmada.move;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The workloads that have a copy on a cluster. No binding says what they need there, so any may need all of its namespace. */
final class WorkloadsByCluster {
    private final FleetState state;
    private final Map<String, Map<String, List<Binding>>> byCluster = new HashMap<>();
    private final Map<String, List<Binding>> workloads = new TreeMap<>();

    WorkloadsByCluster(FleetState state) {
        this.state = state;
    }

    /** The one namespace whose workloads an object may serve; empty if it may serve any. */
    static Optional<String> namespaceServedBy(Binding object) {
        if (object.groupKind().equals("Namespace")) {
            return Optional.of(object.id().name());
        }
        // Routes and releases refer to these across namespaces.
        boolean shared =
                object.id().kind().equals("Gateway") || object.groupKind().endsWith(".source.toolkit.fluxcd.io");
        return Optional.of(object.resource().namespace())
                .filter(namespace -> !namespace.isEmpty() && object.role() != Role.DAEMON && !shared);
    }

    /** Those on a cluster that may need an object. DaemonSets do not keep each other there. */
    Stream<Binding> of(Binding object, String cluster) {
        Map<String, List<Binding>> there = byCluster.computeIfAbsent(cluster, this::byNamespace);
        return namespaceServedBy(object)
                .map(namespace -> there.getOrDefault(namespace, List.of()).stream())
                .orElseGet(() -> there.values().stream().flatMap(List::stream))
                .filter(workload -> !workload.key().equals(object.key())
                        && (workload.role() != Role.DAEMON || object.role() != Role.DAEMON));
    }

    /** Those that have let go of their copy on a cluster, which is still shutting down. */
    Stream<Binding> stopping(Binding object, String cluster) {
        return servedBy(object).filter(each -> each.terminatingCopies().contains(cluster));
    }

    /** Those that the scheduler has yet to place. It may have decided before a cordon, and so still send them anywhere. */
    Stream<Binding> beingScheduled(Binding object) {
        return servedBy(object)
                .filter(each -> !each.isScheduled()
                        && each.schedulingFailure().isEmpty()
                        && each.whySkipped().isEmpty());
    }

    private Stream<Binding> servedBy(Binding object) {
        if (workloads.isEmpty()) {
            workloads.putAll(state.bindings().stream()
                    .filter(each -> each.role() == Role.WORKLOAD)
                    .collect(groupingBy(each -> each.id().namespace())));
        }
        return namespaceServedBy(object)
                .map(namespace -> workloads.getOrDefault(namespace, List.of()).stream())
                .orElseGet(() -> workloads.values().stream().flatMap(List::stream));
    }

    private Map<String, List<Binding>> byNamespace(String cluster) {
        return state.bindings().stream()
                .filter(each -> (each.placed().has(cluster)
                                || each.taskOn(cluster)
                                        .filter(EvictionTask::keepsCopy)
                                        .isPresent())
                        && each.role().runsPods())
                .collect(groupingBy(each -> each.resource().namespace(), TreeMap::new, toList()));
    }
}
