package io.fedctl.api.diagnosis;

import io.fedctl.api.impact.Workload;
import java.util.List;
import java.util.Locale;

/**
 * Something that is wrong with a workload or a cluster.
 *
 * @param subject for a cluster, with the kind {@code Cluster} and no binding
 * @param clusters those that it concerns
 * @param fix the command that mends it or, where none can, the one that says more
 */
public record Problem(Type type, Workload.Id subject, List<String> clusters, String why, String fix) {
    /** From the worst to the least. */
    public enum Type {
        STOPPED_FOR_COPY,
        UNPLACED,
        UNREADY_CLUSTER,
        ON_UNREADY_CLUSTER,
        UNHEALTHY,
        EVICTION_OFF,
        ROLLING,
        LEFT_DRAINED,
        SWITCHED_OFF,
        LEFT_FENCED,
        HELD,
        MOVING,
        ON_FALLBACK,
        LEFT_BEHIND,
        PARTIAL_COPY,
        EXPIRED_TAINT,
        UNREADABLE_NOTES;

        /** Whether something does not run because of it. */
        public boolean isOutage() {
            return compareTo(UNHEALTHY) <= 0;
        }

        /** The word in output. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
