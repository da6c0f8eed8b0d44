package io.fedctl.api.impact.internal.karmada.move;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.karmada.objects.Binding;
import io.fedctl.api.impact.internal.karmada.objects.EvictionTask;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What keeps one cluster from being drained.
 *
 * @param blockers what each workload that must leave, and has not, waits for
 * @param endless those among them that no waiting will move
 * @param overdue those that Karmada should have evicted by now
 * @param staying the workloads that the taints never evict
 * @param heldClaims the volume claims that fedctl keeps there
 */
public record Occupancy(
        Map<Workload.Id, String> blockers,
        Set<Workload.Id> endless,
        Set<Workload.Id> overdue,
        List<Workload.Id> staying,
        List<Workload.Id> heldClaims) {
    /** Karmada takes a cluster out of a binding's placement long before the eviction task ends, so both count. */
    public static Occupancy of(String cluster, List<Taint> taints, Collection<Binding> bindings, Instant now) {
        Occupancy occupancy = new Occupancy(
                new LinkedHashMap<>(), new HashSet<>(), new HashSet<>(), new ArrayList<>(), new ArrayList<>());
        for (Binding binding : bindings) {
            if (binding.leaving().contains(cluster)) {
                occupancy.addTask(binding, binding.taskOn(cluster).orElseThrow());
            } else if (binding.assigned().containsKey(cluster)
                    && !binding.resource().isTerminating()) {
                binding.eviction(taints, now)
                        .ifPresentOrElse(
                                eviction -> {
                                    occupancy.blockers.put(
                                            binding.id(), eviction.isDue(now) ? "not evicted yet" : eviction.why());
                                    if (eviction.isDue(now)) {
                                        occupancy.overdue.add(binding.id());
                                    }
                                },
                                () -> occupancy.staying.add(binding.id()));
            }
        }
        return occupancy;
    }

    private void addTask(Binding binding, EvictionTask task) {
        if (task.isFedctls() && binding.isClaim()) {
            heldClaims.add(binding.id());
        } else if (task.isFedctls()) {
            blockers.put(binding.id(), "fedctl holds its old copy; fedctl drain finishes the move");
        } else if (task.isHeld()) {
            blockers.put(binding.id(), task.whyItNeverEnds());
            endless.add(binding.id());
        } else {
            blockers.put(binding.id(), "its eviction task has not ended");
        }
    }
}
