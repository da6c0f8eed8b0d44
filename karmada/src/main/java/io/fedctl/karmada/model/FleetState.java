package io.fedctl.karmada.model;

import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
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
import org.jspecify.annotations.Nullable;

/** The bindings and clusters as the control plane shows them at one moment. */
public final class FleetState {
    private final SortedMap<String, Binding> bindings = new TreeMap<>();
    private final Map<String, List<Binding>> dependencies = new HashMap<>();
    private final SortedMap<String, MemberCluster> clusters;
    private final KarmadaVersion version;
    private final TaskDialect dialect;
    private final Instant now;
    private Reader reader = Reader.NONE;
    private @Nullable List<Binding> marked;

    public FleetState(
            Collection<Binding> bindings,
            Collection<Resource> clusters,
            KarmadaVersion version,
            TaskDialect dialect,
            Instant now) {
        for (Binding binding : bindings) {
            this.bindings.put(binding.key(), binding);
            binding.requirers()
                    .forEach(requirer -> dependencies
                            .computeIfAbsent(requirer.key(), key -> new ArrayList<>())
                            .add(binding));
        }
        this.clusters = MemberCluster.byName(clusters, version);
        this.version = version;
        this.dialect = dialect;
        this.now = now;
    }

    /** A state to answer questions from. Nothing that is decided on it may be written, as the dialect is not looked up. */
    public static FleetState of(Inventory fleet, Instant now) {
        return new FleetState(
                        Binding.all(fleet).toList(),
                        fleet.list(Cluster.TYPE),
                        KarmadaVersion.of(fleet),
                        TaskDialect.CURRENT,
                        now)
                .reading(fleet);
    }

    /** Lets {@link #reader} answer from a fleet. */
    public FleetState reading(Inventory fleet) {
        return readingBy(new FleetReader(fleet, clusters, FleetReader.Reach.WIDE));
    }

    /** Answers from a fleet; or, while the state is reconciled, through the plan. */
    public Reader reader() {
        return reader;
    }

    public FleetState readingBy(Reader source) {
        reader = source;
        return this;
    }

    /** The same, with these clusters in place of those of their names. */
    public FleetState withClusters(Collection<Resource> changed) {
        return new FleetState(
                        bindings(),
                        Stream.concat(clusters().stream().map(MemberCluster::resource), changed.stream())
                                .toList(),
                        version,
                        dialect,
                        now)
                .readingBy(reader);
    }

    /** In the order of their keys. */
    public Collection<Binding> bindings() {
        return bindings.values();
    }

    /** The few that have an eviction task, or a record of fedctl's. */
    public List<Binding> markedBindings() {
        if (marked == null) {
            marked = bindings().stream().filter(Binding::isMarked).toList();
        }
        return marked;
    }

    public Optional<Binding> binding(String key) {
        return Optional.ofNullable(bindings.get(key));
    }

    /** The bindings of the ConfigMaps, Secrets and claims that follow a workload. */
    public List<Binding> dependenciesOf(Binding workload) {
        return dependencies.getOrDefault(workload.key(), List.of());
    }

    /** The bindings of the workloads that a dependency follows. */
    public Stream<Binding> requirersOf(Binding dependency) {
        return dependency.requirers().stream().flatMap(requirer -> binding(requirer.key()).stream());
    }

    public Collection<MemberCluster> clusters() {
        return clusters.values();
    }

    public List<String> clusterNames() {
        return List.copyOf(clusters.keySet());
    }

    public Map<String, MemberCluster> clustersByName() {
        return clusters;
    }

    public Optional<MemberCluster> cluster(String name) {
        return Optional.ofNullable(clusters.get(name));
    }

    public boolean isReady(String name) {
        return cluster(name).filter(MemberCluster::isReady).isPresent();
    }

    public boolean isCordoned(String name) {
        return cluster(name).filter(MemberCluster::isCordoned).isPresent();
    }

    public KarmadaVersion version() {
        return version;
    }

    public TaskDialect dialect() {
        return dialect;
    }

    public Instant now() {
        return now;
    }

    /** The same, with just these bindings. */
    public FleetState withBindings(Collection<Binding> others) {
        return new FleetState(
                        others, clusters().stream().map(MemberCluster::resource).toList(), version, dialect, now)
                .readingBy(reader);
    }
}
