package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A task holds a whole copy, so replicas that are taken from a cluster which stays cannot be held, only paced. */
final class Pacing {
    private static final int SHARE = 4;

    private Pacing() {}

    static Map<String, Integer> next(Binding binding, Map<String, Integer> goal) {
        long running = binding.tasks().stream()
                .filter(task -> task.keepsCopy() && goal.containsKey(task.cluster()))
                .mapToLong(task -> Math.min(
                        task.replicas(),
                        binding.statusOn(task.cluster())
                                .readyReplicas(binding.id().kind())
                                .orElse(0)))
                .sum();
        return Predictions.total(goal) == binding.replicas() ? next(binding.assigned(), goal, running) : goal;
    }

    /**
     * The next placement on the way to a goal.
     *
     * @param running the replicas that are ready at the goal already, in old copies, and so cost nothing to shift
     */
    static Map<String, Integer> next(Map<String, Integer> now, Map<String, Integer> goal, long running) {
        SortedMap<String, Integer> next = new TreeMap<>();
        long budget = Math.max(1, Predictions.total(goal) / SHARE) + running;
        long free = Predictions.total(goal);
        for (Map.Entry<String, Integer> each : new TreeMap<>(goal).entrySet()) {
            int has = now.getOrDefault(each.getKey(), 0);
            int taken = (int) Math.min(budget, Math.max(0, has - each.getValue()));
            budget -= taken;
            next.put(each.getKey(), has - taken);
            free -= has - taken;
        }
        if (free < 0) {
            return goal;
        }
        for (Map.Entry<String, Integer> each : next.entrySet()) {
            int given = (int) Math.min(free, Math.max(0, goal.getOrDefault(each.getKey(), 0) - each.getValue()));
            each.setValue(each.getValue() + given);
            free -= given;
        }
        next.entrySet().removeIf(each -> each.getValue() == 0 && goal.getOrDefault(each.getKey(), 0) > 0);
        return next;
    }
}
