package io.fedctl.api.impact;

import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Something that a platform has placed: a Karmada binding, an Open Cluster Management Placement, or a Pod. */
public interface Workload {
    /**
     * Names a workload.
     *
     * @param binding the name of the object that records the placement
     * @param namespace empty if the workload is cluster-scoped
     */
    record Id(String binding, String namespace, String kind, String name) {
        public boolean isClaim() {
            return kind.equals("PersistentVolumeClaim");
        }

        /** As {@code Deployment shop/web}. */
        @Override
        public String toString() {
            return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
        }
    }

    Id id();

    /** The replicas on each cluster or node; 0 for a workload that has none. */
    Placement placement();

    /** The clusters that it has been evicted from but has not left yet. */
    default Set<String> leaving() {
        return Set.of();
    }

    /** When these taints would drive the workload off; empty if never. */
    Optional<Eviction> eviction(List<Taint> taints, Instant now);
}
