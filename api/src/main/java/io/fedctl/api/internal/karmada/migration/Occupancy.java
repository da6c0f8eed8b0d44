package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What keeps one cluster from being drained, and what is there without doing so.
 *
 * @param blockers what each workload that must leave, and has not, waits for
 * @param endless those among them that no waiting will move
 * @param overdue those that Karmada should have evicted by now
 * @param remaining the others that have a copy there
 */
public record Occupancy(
        Map<Workload.Id, String> blockers,
        Set<Workload.Id> endless,
        Set<Workload.Id> overdue,
        Map<Remains, List<Workload.Id>> remaining) {
    /** Why something may be on a drained cluster. */
    public enum Remains {
        /** The taints never evict it. */
        TOLERATED,
        /** It is a Job that has ended, and a move would run it again. */
        FINISHED,
        /** fedctl holds it for a workload that stays. */
        NEEDED,
        /** It is a volume claim that fedctl holds. */
        CLAIM
    }

    /** Karmada takes a cluster out of a binding's placement long before the eviction task ends, so both count. */
    public static Occupancy of(
            String cluster, List<Taint> taints, Collection<Binding> bindings, Usage usage, Instant now) {
        Occupancy occupancy =
                new Occupancy(new LinkedHashMap<>(), new HashSet<>(), new HashSet<>(), new EnumMap<>(Remains.class));
        for (Binding binding : bindings) {
            if (binding.isHeldOn(cluster)
                    && MoveInFlight.of(binding).isEmpty()
                    && usage.isNeeded(binding, cluster, bindings)) {
                occupancy.remains(binding, Remains.NEEDED);
            } else if (binding.leaving().contains(cluster)) {
                occupancy.addTask(binding, binding.taskOn(cluster).orElseThrow());
            } else if (binding.assigned().containsKey(cluster)
                    && !binding.resource().isTerminating()) {
                binding.eviction(taints, now)
                        .ifPresentOrElse(
                                eviction -> occupancy.addEviction(binding, eviction, now),
                                () -> occupancy.remains(binding, Remains.TOLERATED));
            }
        }
        return occupancy;
    }

    private void addEviction(Binding binding, Eviction eviction, Instant now) {
        if (binding.isFinished()) {
            remains(binding, Remains.FINISHED);
        } else if (eviction.isDue(now)) {
            blockers.put(binding.id(), "not evicted yet");
            overdue.add(binding.id());
        } else {
            blockers.put(binding.id(), eviction.why());
        }
    }

    private void addTask(Binding binding, EvictionTask task) {
        if (task.isFedctls() && binding.isClaim()) {
            remains(binding, Remains.CLAIM);
        } else if (task.isFedctls()) {
            blockers.put(binding.id(), "fedctl holds its old copy; fedctl drain finishes the move");
        } else if (task.isHeld()) {
            blockers.put(binding.id(), task.whyItNeverEnds());
            endless.add(binding.id());
        } else {
            blockers.put(binding.id(), "its eviction task has not ended");
        }
    }

    private void remains(Binding binding, Remains why) {
        remaining.computeIfAbsent(why, unused -> new ArrayList<>()).add(binding.id());
    }
}
