package io.fedctl.api.impact.internal.karmada.move;

import io.fedctl.api.impact.internal.karmada.objects.Binding;
import io.fedctl.api.impact.internal.karmada.objects.KarmadaVersion;
import io.fedctl.api.impact.internal.karmada.objects.MemberCluster;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the server shows at one moment. Every step of a move is decided from this alone. */
public final class Scene {
    /** What stays the same throughout a run. */
    public record Setting(KarmadaVersion version, TaskDialect dialect, String run) {}

    private final SortedMap<String, Binding> bindings = new TreeMap<>();
    private final Map<String, List<Binding>> dependencies = new HashMap<>();
    private final Map<String, MemberCluster> clusters;
    private final Set<String> silent;
    private final Setting setting;
    private final Instant now;

    /** A scene in which the {@code silent} clusters do not answer, although they may still be called Ready. */
    public Scene(
            Collection<Binding> bindings,
            Collection<Resource> clusters,
            Set<String> silent,
            Setting setting,
            Instant now) {
        for (Binding binding : bindings) {
            this.bindings.put(binding.key(), binding);
            binding.requirers()
                    .forEach(requirer -> dependencies
                            .computeIfAbsent(requirer.key(), key -> new ArrayList<>())
                            .add(binding));
        }
        this.clusters = MemberCluster.byName(clusters, setting.version());
        this.silent = Set.copyOf(silent);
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

    /** Why nothing can be trusted to run on a cluster; empty if it is up. */
    public Optional<String> whyDown(String name) {
        if (cluster(name).filter(MemberCluster::isReady).isEmpty()) {
            return Optional.of(name + " is not Ready");
        }
        return silent.contains(name) ? Optional.of(name + " does not answer") : Optional.empty();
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
