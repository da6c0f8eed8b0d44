package io.fedctl.platforms.ocm;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A hub's clusters at one moment, numbered in the order of their names, which is how the controller breaks ties. */
final class Hub {
    private final List<String> names;
    private final List<Optional<ManagedCluster>> clusters;
    private final Map<String, List<OptionalDouble>> allocatable = new HashMap<>();

    private Hub(List<String> names, List<Optional<ManagedCluster>> clusters) {
        this.names = names;
        this.clusters = clusters;
    }

    /** A decision may name a cluster that is gone, which gets a number all the same. */
    static Hub of(List<Resource> clusters, Stream<String> decided) {
        List<String> names = Stream.concat(clusters.stream().map(Resource::name), decided)
                .distinct()
                .sorted()
                .toList();
        return new Hub(names, Collections.nCopies(names.size(), Optional.empty())).with(clusters);
    }

    /** The same numbering, with some clusters in another state. */
    Hub with(List<Resource> updated) {
        Map<String, ManagedCluster> byName = new HashMap<>();
        updated.forEach(cluster -> byName.put(cluster.name(), ManagedCluster.of(cluster)));
        return new Hub(
                names,
                IntStream.range(0, size())
                        .mapToObj(i ->
                                Optional.ofNullable(byName.get(names.get(i))).or(() -> clusters.get(i)))
                        .toList());
    }

    int size() {
        return names.size();
    }

    int number(String name) {
        return Collections.binarySearch(names, name);
    }

    Bounds numbers(Collection<String> clusterNames) {
        return Bounds.exactly(Bounds.bits(clusterNames.stream().mapToInt(this::number)));
    }

    List<String> names(IntStream numbers) {
        return numbers.mapToObj(names::get).toList();
    }

    Optional<ManagedCluster> cluster(String name) {
        return clusters.get(number(name));
    }

    List<Taint> taints(String name) {
        return cluster(name).map(ManagedCluster::taints).orElse(List.of());
    }

    Stream<ManagedCluster> clusters() {
        return clusters.stream().flatMap(Optional::stream);
    }

    BitSet where(Predicate<ManagedCluster> test) {
        return Bounds.bits(IntStream.range(0, size())
                .filter(i -> clusters.get(i).filter(test).isPresent()));
    }

    /** Each cluster's allocatable amount of a resource, by its number. */
    List<OptionalDouble> allocatable(String resource) {
        return allocatable.computeIfAbsent(
                resource,
                name -> clusters.stream()
                        .map(cluster ->
                                cluster.map(each -> each.allocatable(name)).orElse(OptionalDouble.empty()))
                        .toList());
    }
}
