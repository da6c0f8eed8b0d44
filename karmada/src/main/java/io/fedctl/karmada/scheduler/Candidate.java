package io.fedctl.karmada.scheduler;

import io.fedctl.karmada.model.MemberCluster;
import java.util.Comparator;
import java.util.List;

/**
 * A cluster that passed the scheduler's filters.
 *
 * @param tier 0 for the term's own affinity, then its overflows
 * @param current whether the binding is there now
 * @param assigned the replicas that it has there now
 * @param free the replicas that it has room for on top of those
 */
record Candidate(MemberCluster cluster, int tier, boolean current, int assigned, long free) {
    /** The scheduler's order of preference. */
    static final Comparator<Candidate> BEST_FIRST = (one, other) -> {
        int order = one.tier != other.tier
                ? Integer.compare(one.tier, other.tier)
                : Boolean.compare(other.current, one.current);
        order = order != 0 ? order : Long.compare(other.available(), one.available());
        return order != 0 ? order : one.name().compareTo(other.name());
    };

    String name() {
        return cluster.name();
    }

    long available() {
        return free + assigned;
    }

    static long available(List<Candidate> candidates) {
        return candidates.stream().mapToLong(Candidate::available).sum();
    }
}
