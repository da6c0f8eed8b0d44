package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the server shows at one moment. Every step of a move is decided from this alone. */
public final class FleetState {
    /** What stays the same throughout a run. */
    public record Setting(KarmadaVersion version, TaskDialect dialect, String run) {}

    private final SortedMap<String, Binding> bindings = new TreeMap<>();
    private final Map<String, List<Binding>> dependencies = new HashMap<>();
    private final Map<String, MemberCluster> clusters;
    private final Probes probes;
    private final Setting setting;
    private final Instant now;

    public FleetState(
            Collection<Binding> bindings, Collection<Resource> clusters, Probes probes, Setting setting, Instant now) {
        for (Binding binding : bindings) {
            this.bindings.put(binding.key(), binding);
            binding.requirers()
                    .forEach(requirer -> dependencies
                            .computeIfAbsent(requirer.key(), key -> new ArrayList<>())
                            .add(binding));
        }
        this.clusters = MemberCluster.byName(clusters, setting.version());
        this.probes = probes;
        this.setting = setting;
        this.now = now;
    }

    public Collection<Binding> bindings() {
        return bindings.values();
    }

    public Optional<Binding> binding(String key) {
        return Optional.ofNullable(bindings.get(key));
    }

    public Optional<MemberCluster> cluster(String name) {
        return Optional.ofNullable(clusters.get(name));
    }

    Collection<MemberCluster> clusters() {
        return clusters.values();
    }

    /** The bindings of the ConfigMaps, Secrets and claims that follow a workload. */
    List<Binding> dependenciesOf(Binding workload) {
        return dependencies.getOrDefault(workload.key(), List.of());
    }

    /** The bindings of the workloads that a dependency follows. */
    Stream<Binding> workloadsOf(Binding dependency) {
        return dependency.requirers().stream().flatMap(requirer -> binding(requirer.key()).stream());
    }

    /** Why nothing can be trusted to run on a cluster; empty if it is up. */
    public Optional<String> whyDown(String name) {
        if (cluster(name).filter(MemberCluster::isReady).isEmpty()) {
            return Optional.of(name + " is not Ready");
        }
        return probes.silent().contains(name) ? Optional.of(name + " does not answer") : Optional.empty();
    }

    Optional<String> whyUnready(Binding binding) {
        return Optional.ofNullable(probes.unready().get(binding.key()));
    }

    public boolean isCordoned(String name) {
        return cluster(name).filter(MemberCluster::isCordoned).isPresent();
    }

    boolean isDown(String name) {
        return whyDown(name).isPresent();
    }

    Setting setting() {
        return setting;
    }

    public Instant now() {
        return now;
    }
}
