package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A task holds a whole copy, so replicas that shift between two clusters which both stay need a placement in between. */
final class SurgePlanner {
    private static final int SHARE = 4;

    private SurgePlanner() {}

    /** The clusters that keep their copy, but a smaller one. */
    static Set<String> donors(Placement copies, Placement goal) {
        return goal.where(cluster -> copies.on(cluster) > goal.on(cluster)).clusters();
    }

    /**
     * The goal, with the donors' replicas on the clusters that grow. The donors can then be held whole, and the last write
     * only shrinks. The scheduler leaves it alone, since the replicas add up.
     */
    static Placement surge(Placement copies, Placement goal, boolean divided) {
        Placement rest = goal.without(donors(copies, goal));
        List<String> growing = rest.clusters().stream()
                .filter(cluster -> goal.exceeds(copies, cluster))
                .toList();
        int spare = divided ? (int) (goal.total() - rest.total()) : 0;
        return Placement.of(rest.clusters(), cluster -> {
            int index = growing.indexOf(cluster);
            return rest.on(cluster) + (index < 0 ? 0 : (spare + growing.size() - 1 - index) / growing.size());
        });
    }

    /**
     * The next placement on the way to a goal, which takes at most a quarter of the replicas down.
     *
     * @param running the replicas that are ready at the goal already, in old copies, and so cost nothing to shift
     */
    static Placement pace(Placement now, Placement goal, long running) {
        SortedMap<String, Integer> next = new TreeMap<>();
        long budget = Math.max(1, goal.total() / SHARE) + running;
        long free = goal.total();
        for (String cluster : goal.clusters()) {
            int taken = (int) Math.min(budget, Math.max(0, now.on(cluster) - goal.on(cluster)));
            budget -= taken;
            next.put(cluster, now.on(cluster) - taken);
            free -= now.on(cluster) - taken;
        }
        if (free < 0) {
            return goal;
        }
        for (Map.Entry<String, Integer> each : next.entrySet()) {
            int given = (int) Math.min(free, Math.max(0, goal.on(each.getKey()) - each.getValue()));
            each.setValue(each.getValue() + given);
            free -= given;
        }
        next.entrySet().removeIf(each -> each.getValue() == 0 && goal.on(each.getKey()) > 0);
        return Placement.of(next);
    }
}
