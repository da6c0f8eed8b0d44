package io.fedctl.api.internal.karmada.diagnosis;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Probes;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** One reading of a fleet's clusters and bindings. */
public final class Survey {
    private final SortedMap<String, Resource> objects = new TreeMap<>();
    private final List<MemberCluster> clusters;
    private final KarmadaVersion version;
    private final FleetState scene;

    public Survey(Inventory fleet, Instant now) {
        fleet.list(Cluster.TYPE).forEach(cluster -> objects.put(cluster.name(), cluster));
        version = KarmadaVersion.of(fleet);
        scene = new FleetState(
                Binding.all(fleet).toList(),
                objects.values(),
                Probes.NONE,
                new FleetState.Setting(version, TaskDialect.CURRENT, ""),
                now);
        clusters = objects.keySet().stream()
                .flatMap(name -> scene.cluster(name).stream())
                .toList();
    }

    KarmadaVersion version() {
        return version;
    }

    FleetState scene() {
        return scene;
    }

    /** In the order of their names. */
    List<MemberCluster> clusters() {
        return clusters;
    }

    Resource objectOf(MemberCluster cluster) {
        return requireNonNull(objects.get(cluster.name()));
    }

    boolean isUp(String cluster) {
        return scene.whyDown(cluster).isEmpty();
    }

    /** Whether a drain would move it, at once or when a toleration runs out. */
    boolean isDrainable(Binding binding) {
        return binding.eviction(List.of(MemberCluster.DRAIN), scene.now()).isPresent();
    }

    /** The workloads that need a dependency, as far as their bindings are there. */
    List<Binding> requiring(Binding dependency) {
        return dependency.requirers().stream()
                .flatMap(requirer -> scene.binding(requirer.key()).stream())
                .toList();
    }
}
