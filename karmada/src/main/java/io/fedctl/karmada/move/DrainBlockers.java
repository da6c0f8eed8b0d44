package io.fedctl.karmada.move;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What keeps one cluster from being drained, and what is there without doing so.
 *
 * @param blockers what each workload that must leave, and has not, waits for
 * @param endless those among them that no waiting will move
 * @param overdue those that Karmada should have evicted by now
 * @param staying the others that have a copy there, each with its reason
 */
public record DrainBlockers(
        Map<Workload.Id, Cause> blockers,
        Set<Workload.Id> endless,
        Set<Workload.Id> overdue,
        Map<Workload.Id, Cause> staying) {
    /** Karmada takes a cluster out of a binding's placement long before the eviction task ends, so both count. */
    public static DrainBlockers of(String cluster, List<Taint> taints, FleetState state, Scope scope) {
        DrainBlockers occupancy =
                new DrainBlockers(new LinkedHashMap<>(), new HashSet<>(), new HashSet<>(), new LinkedHashMap<>());
        RetentionRules holds = new RetentionRules(state);

        DrainOperation drain = new DrainOperation(
                Set.of(cluster), scope, state.now(), Duration.ZERO, false, Set.of(), "", isEvicting(cluster, state));
        MovePolicies policies = new MovePolicies(drain, state);
        drain.leftRunning(cluster, state).stream()
                .filter(binding -> !binding.whereabouts().contains(cluster))
                .forEach(binding -> occupancy.staying.put(binding.id(), new Cause.LeftRunning()));
        for (Binding binding : state.bindings()) {
            boolean placed =
                    binding.placed().has(cluster) && !binding.resource().isTerminating();
            if (!placed && !binding.leaving().contains(cluster)) {
                continue;
            }
            Optional<Cause> stays = holds.whyStaying(binding, cluster)
                    .or(() -> !policies.of(binding).isLeftOut() ? Optional.empty() : Optional.of(new Cause.LeftOut()))
                    .or(() -> Optional.ofNullable(policies.of(binding).keptOn().get(cluster))
                            .filter(why -> placed));
            if (stays.isPresent()) {
                occupancy.staying.put(binding.id(), stays.get());
            } else if (binding.leaving().contains(cluster)) {
                occupancy.addTask(binding, binding.taskOn(cluster).orElseThrow());
            } else {
                occupancy.addPlaced(binding, binding.eviction(taints, state.now()), state.now());
            }
        }
        return occupancy;
    }

    /** Karmada knows nothing of owners' rules. */
    private static boolean isEvicting(String cluster, FleetState state) {
        return state.cluster(cluster).stream()
                .flatMap(member -> member.taints().stream())
                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE));
    }

    private void addPlaced(Binding binding, Optional<Eviction> eviction, Instant now) {
        if (binding.role().staysPut()) {
            staying.put(binding.id(), MovePolicy.whyNeverMoved(binding).orElseThrow());
        } else if (eviction.isEmpty()) {
            staying.put(binding.id(), new Cause.Tolerated());
        } else if (eviction.get().isDue(now)) {
            blockers.put(binding.id(), new Cause.NotEvicted());
            overdue.add(binding.id());
        } else {
            blockers.put(binding.id(), new Cause.Toleration(eviction.get()));
        }
    }

    private void addTask(Binding binding, EvictionTask task) {
        if (task.isFedctls()) {
            blockers.put(binding.id(), new Cause.StillHeld());
        } else if (task.isHeld()) {
            blockers.put(binding.id(), new Cause.EndlessTask(task.cluster(), task.producer()));
            endless.add(binding.id());
        } else {
            blockers.put(binding.id(), new Cause.Evicting());
        }
    }
}
