package io.fedctl.api.impact;

import java.util.Locale;

/**
 * A way in which a workload may stop running, or lose work or data, although it has a valid placement.
 *
 * @param cluster where the trouble is
 */
public record Risk(Type type, String cluster, String why) {
    /** What the change would do. More types may be added. */
    public enum Type {
        /** Send it to a cluster that cannot hold all that arrives there. */
        NO_ROOM,
        /** Leave or put some of its replicas on a cluster that is not Ready, or has no ready node. */
        NOT_READY,
        /** Send replicas where they are never created, as where dispatching is suspended. */
        NOT_DISPATCHED,
        /** Delete its old copy before the new one starts. */
        DOWNTIME,
        /** Move it away from a volume claim. */
        DATA_LEFT_BEHIND,
        /** Delete a claim or volumes, or a Namespace or CRD with all that is in it. */
        DATA_LOSS,
        /** Replace more running replicas than its binding knows of. */
        SCALED_IN_MEMBER,
        /** Start a Job or Pod again, or end a CronJob's active run. */
        RESTARTS_WORK,
        /** Send it and the other objects of its policy to different clusters. */
        PARTED,
        /** Delete a copy of a kind of which fedctl cannot tell whether it owns volumes. */
        UNKNOWN_KIND,
        /** Go on although a guard for its data, its readiness or its single writer cannot make its read. */
        UNVERIFIED,
        /** Leave its old Pods running beside the new ones, unmanaged. */
        LEFT_RUNNING,
        /** Move it although its owner's annotation forbids that, or is invalid. */
        OWNER_RULE,
        /** Stop it while the last of its data is copied. */
        PAUSE,
        /** Delete a copy that a Service leads to, on a cluster whose traffic stays switched on. */
        UNDER_TRAFFIC;

        /** The word in output and reports. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** As {@code no-room on bar: 14 CPUs arrive, and 7.9 are free}. */
    @Override
    public String toString() {
        return type + " on " + cluster + ": " + why;
    }
}
