package io.fedctl.api.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replicas by cluster, or by node. An object without replicas has 0 on each of its clusters. A large fleet has very many of
 * these, so each is just two arrays, in the order of the clusters' names.
 */
public final class Placement {
    public static final Placement NOWHERE = of(Map.of());

    private final String[] clusters;
    private final int[] replicas;

    private Placement(String[] clusters, ToIntFunction<String> replicasOn) {
        this.clusters = clusters;
        this.replicas = new int[clusters.length];
        Arrays.sort(clusters);
        Arrays.setAll(replicas, index -> replicasOn.applyAsInt(clusters[index]));
    }

    public static Placement of(Map<String, Integer> replicas) {
        return of(replicas.keySet(), cluster -> replicas.getOrDefault(cluster, 0));
    }

    /** No cluster may be named twice. */
    public static Placement of(Collection<String> clusters, ToIntFunction<String> replicas) {
        return new Placement(clusters.toArray(new String[0]), replicas);
    }

    public static Placement fromJson(JsonNode json) {
        return of(
                json.propertyStream().map(Map.Entry::getKey).toList(),
                cluster -> json.path(cluster).asInt());
    }

    public JsonNode toJson() {
        ObjectNode json = Json.object();
        forEach(json::put);
        return json;
    }

    /** In the order of their names. */
    public Set<String> clusters() {
        return new AbstractSet<>() {
            @Override
            public Iterator<String> iterator() {
                return Arrays.asList(clusters).iterator();
            }

            @Override
            public Spliterator<String> spliterator() {
                return Arrays.spliterator(clusters);
            }

            @Override
            public boolean contains(@Nullable Object cluster) {
                return cluster instanceof String name && has(name);
            }

            @Override
            public int size() {
                return clusters.length;
            }
        };
    }

    public void forEach(ObjIntConsumer<String> action) {
        for (int index = 0; index < clusters.length; index++) {
            action.accept(clusters[index], replicas[index]);
        }
    }

    public boolean has(String cluster) {
        return Arrays.binarySearch(clusters, cluster) >= 0;
    }

    public boolean hasAny(Collection<String> names) {
        for (String name : names) {
            if (has(name)) {
                return true;
            }
        }
        return false;
    }

    /** The replicas on a cluster; 0 if it has no copy there. */
    public int on(String cluster) {
        int index = Arrays.binarySearch(clusters, cluster);
        return index < 0 ? 0 : replicas[index];
    }

    public long total() {
        long total = 0;
        for (int each : replicas) {
            total += each;
        }
        return total;
    }

    /** The number of its clusters. */
    public int size() {
        return clusters.length;
    }

    public boolean isEmpty() {
        return clusters.length == 0;
    }

    public Placement where(Predicate<String> test) {
        List<String> kept = new ArrayList<>();
        for (String cluster : clusters) {
            if (test.test(cluster)) {
                kept.add(cluster);
            }
        }
        return kept.size() == size() ? this : of(kept, this::on);
    }

    public Placement without(Collection<String> names) {
        return where(cluster -> !names.contains(cluster));
    }

    /** With a copy of this size on each of these clusters where it has none yet. */
    public Placement with(Collection<String> names, ToIntFunction<String> size) {
        Set<String> all = new LinkedHashSet<>(clusters());
        return all.addAll(names) ? of(all, cluster -> has(cluster) ? on(cluster) : size.applyAsInt(cluster)) : this;
    }

    /** Whether it has a copy on a cluster where the other has none, or a smaller one. */
    public boolean exceeds(Placement other, String cluster) {
        return has(cluster) && (!other.has(cluster) || on(cluster) > other.on(cluster));
    }

    /** Whether it does so anywhere. */
    public boolean exceeds(Placement other) {
        return !surplusOver(other).isEmpty();
    }

    /** The clusters where it does so, each with the replicas that it has more. */
    public Placement surplusOver(Placement other) {
        List<String> larger = new ArrayList<>();
        forEach((cluster, size) -> {
            int index = Arrays.binarySearch(other.clusters, cluster);
            if (index < 0 || size > other.replicas[index]) {
                larger.add(cluster);
            }
        });
        return of(larger, cluster -> on(cluster) - other.on(cluster));
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Placement other
                && Arrays.equals(replicas, other.replicas)
                && Arrays.equals(clusters, other.clusters);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(clusters) + Arrays.hashCode(replicas);
    }

    /** One of its copies, as {@code bar=2}, or {@code bar} without replicas. */
    public String describe(String cluster) {
        return on(cluster) == 0 ? cluster : cluster + "=" + on(cluster);
    }

    /** As {@code bar=2, foo=1}. */
    @Override
    public String toString() {
        return isEmpty()
                ? "nowhere"
                : Words.some(Stream.of(clusters).map(this::describe).toList());
    }
}
