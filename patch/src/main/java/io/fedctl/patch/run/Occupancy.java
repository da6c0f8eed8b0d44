package io.fedctl.patch.run;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What keeps one cluster from being drained.
 *
 * @param blockers a line for each workload that must leave and has not
 * @param staying the workloads that tolerate the taints for good
 * @param awaitingEviction the workloads among the blockers that are still placed there
 * @param overdue whether one of those should have been evicted by now
 */
record Occupancy(List<String> blockers, List<Workload.Id> staying, Set<Workload.Id> awaitingEviction, boolean overdue) {
    /** Karmada takes a cluster out of a binding's placement long before the eviction task ends, so both count. */
    static Occupancy of(String cluster, List<Taint> taints, List<Workload> workloads, Instant now) {
        List<String> blockers = new ArrayList<>();
        List<Workload.Id> staying = new ArrayList<>();
        Set<Workload.Id> awaiting = new HashSet<>();
        boolean overdue = false;
        for (Workload workload : workloads) {
            if (workload.leaving().contains(cluster)) {
                blockers.add(name(workload) + " (its eviction task has not ended)");
            } else if (workload.placement().containsKey(cluster)) {
                Eviction eviction = workload.eviction(taints, now).orElse(null);
                if (eviction == null) {
                    staying.add(workload.id());
                    continue;
                }
                blockers.add(
                        name(workload) + (eviction.isDue(now) ? " (not evicted yet)" : " (" + eviction.why() + ")"));
                awaiting.add(workload.id());
                overdue |= eviction.isDue(now);
            }
        }
        return new Occupancy(blockers, staying, awaiting, overdue);
    }

    boolean isDrained() {
        return blockers.isEmpty();
    }

    private static String name(Workload workload) {
        return workload.id() + " of binding " + workload.id().binding();
    }
}
