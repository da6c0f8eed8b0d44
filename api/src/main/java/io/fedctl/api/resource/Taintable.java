package io.fedctl.api.resource;

import io.fedctl.api.taint.Taint;
import java.util.List;
import java.util.Map;

/** A typed view of an object that carries taints. Edits go through it, so they need not know one kind from another. */
public sealed interface Taintable permits Cluster, Node, Taintable.Other {
    /** An object of which fedctl needs to know nothing but its taints. */
    record Other(Resource resource) implements Taintable {}
    /** The view that fits an object: a {@link Cluster}, a {@link Node}, or one that knows only {@code spec.taints}. */
    static Taintable of(Resource object) {
        if (Cluster.TYPE.describes(object.apiVersion(), object.kind())) {
            return new Cluster(object);
        }
        return Node.TYPE.describes(object.apiVersion(), object.kind()) ? new Node(object) : new Other(object);
    }

    Resource resource();

    default List<Taint> taints() {
        return resource().taints();
    }

    /** The object with these taints, and every other field as it is. */
    default Resource withTaints(List<Taint> taints) {
        return resource().withTaints(taints);
    }

    /** The taints in force, which include a cordon that the object keeps in a field. */
    default List<Taint> effectiveTaints() {
        return taints();
    }

    /** The object without some of its {@link #effectiveTaints}. */
    default Resource without(List<Taint> unwanted) {
        return withTaints(
                taints().stream().filter(taint -> !taint.isAmong(unwanted)).toList());
    }

    /** Whether the object is cordoned by a field, rather than by a taint. */
    default boolean unschedulable() {
        return false;
    }

    /** The object with that field set, if its kind has one. */
    default Resource withUnschedulable(boolean unschedulable) {
        return resource();
    }

    /** The values that a field selector can name. */
    default Map<String, List<String>> fields() {
        return Map.of();
    }
}
