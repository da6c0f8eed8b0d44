package io.fedctl.api.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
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

    private Placement(String[] clusters, int[] replicas) {
        this.clusters = clusters;
        this.replicas = replicas;
    }

    /** Takes copies in the order of their clusters' names, so that nothing need be sorted or searched. */
    private static final class InOrder {
        private final String[] clusters;
        private final int[] replicas;
        private int size;

        InOrder(int most) {
            this.clusters = new String[most];
            this.replicas = new int[most];
        }

        void add(String cluster, int count) {
            clusters[size] = cluster;
            replicas[size++] = count;
        }

        Placement build() {
            return size == 0 ? NOWHERE : new Placement(Arrays.copyOf(clusters, size), Arrays.copyOf(replicas, size));
        }
    }

    public static Placement of(Map<String, Integer> replicas) {
        return of(replicas.keySet(), cluster -> replicas.getOrDefault(cluster, 0));
    }

    /** No cluster may be named twice. */
    public static Placement of(Collection<String> clusters, ToIntFunction<String> replicas) {
        String[] names = clusters.toArray(new String[0]);
        Arrays.sort(names);
        int[] counts = new int[names.length];
        Arrays.setAll(counts, index -> replicas.applyAsInt(names[index]));
        return new Placement(names, counts);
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
        InOrder kept = new InOrder(size());
        for (int index = 0; index < size(); index++) {
            if (test.test(clusters[index])) {
                kept.add(clusters[index], replicas[index]);
            }
        }
        return kept.size == size() ? this : kept.build();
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
        for (String cluster : clusters) {
            if (exceeds(other, cluster)) {
                return true;
            }
        }
        return false;
    }

    /** The clusters where it does so, each with the replicas that it has more. */
    public Placement surplusOver(Placement other) {
        InOrder larger = new InOrder(size());
        for (int index = 0; index < size(); index++) {
            int theirs = Arrays.binarySearch(other.clusters, clusters[index]);
            if (theirs < 0 || replicas[index] > other.replicas[theirs]) {
                larger.add(clusters[index], replicas[index] - (theirs < 0 ? 0 : other.replicas[theirs]));
            }
        }
        return larger.build();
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
