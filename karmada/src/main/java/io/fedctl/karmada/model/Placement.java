package io.fedctl.karmada.model;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placements;
import io.fedctl.api.impact.Predictions;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Replicas by cluster. An object without replicas has 0 on each of its clusters. */
public record Placement(SortedMap<String, Integer> replicas) {
    public static final Placement NOWHERE = of(Map.of());

    public Placement {
        replicas = Collections.unmodifiableSortedMap(new TreeMap<>(replicas));
    }

    public static Placement of(Map<String, Integer> replicas) {
        return new Placement(new TreeMap<>(replicas));
    }

    public static Placement of(Collection<String> clusters, ToIntFunction<String> replicas) {
        return of(clusters.stream().collect(toMap(cluster -> cluster, replicas::applyAsInt)));
    }

    public static Placement fromJson(JsonNode json) {
        return of(Placements.fromJson(json));
    }

    public JsonNode toJson() {
        return Placements.toJson(replicas);
    }

    /** In the order of their names. */
    public Set<String> clusters() {
        return replicas.keySet();
    }

    public boolean has(String cluster) {
        return replicas.containsKey(cluster);
    }

    public boolean hasAny(Collection<String> clusters) {
        return clusters.stream().anyMatch(this::has);
    }

    public int on(String cluster) {
        return replicas.getOrDefault(cluster, 0);
    }

    public long total() {
        return Predictions.total(replicas);
    }

    public boolean isEmpty() {
        return replicas.isEmpty();
    }

    public Placement where(Predicate<String> cluster) {
        return of(clusters().stream().filter(cluster).toList(), this::on);
    }

    public Placement without(Collection<String> clusters) {
        return where(cluster -> !clusters.contains(cluster));
    }

    /** Whether it has a copy on a cluster where the other has none, or a smaller one. */
    public boolean exceeds(Placement other, String cluster) {
        return has(cluster) && (!other.has(cluster) || on(cluster) > other.on(cluster));
    }

    /** Whether it does so anywhere. */
    public boolean exceeds(Placement other) {
        return clusters().stream().anyMatch(cluster -> exceeds(other, cluster));
    }

    /** As {@code bar=2, foo=1}. */
    @Override
    public String toString() {
        return Placements.describe(replicas);
    }
}
