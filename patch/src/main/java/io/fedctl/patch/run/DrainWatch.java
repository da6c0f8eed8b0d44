package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.karmada.KarmadaModel;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows the workloads on some clusters until those that must leave are gone. */
final class DrainWatch implements AutoCloseable {
    private final RunContext context;
    private final Platform platform;
    private final Taint drainTaint;
    private final Fleet.Watch watch;
    private final Map<String, Occupancy> latest = new HashMap<>();
    private boolean sawEviction;

    DrainWatch(RunContext context, Platform platform) {
        this.context = context;
        this.platform = platform;
        this.drainTaint = requireNonNull(Drain.cordonOf(platform).drain());
        this.watch = context.fleet().watch(platform.model().workloadTypes());
    }

    /** Looks at the clusters once. One that has no evicting taint is judged as if it had the drain's. */
    void observe(List<Resource> clusters) {
        List<Workload> workloads = platform.model().workloads(watch);
        for (Resource cluster : clusters) {
            boolean evicts =
                    cluster.taints().stream().anyMatch(taint -> taint.effect().equals(drainTaint.effect()));
            Occupancy now = Occupancy.of(
                    cluster.name(),
                    evicts ? cluster.taints() : List.of(drainTaint),
                    workloads,
                    context.clock().instant());
            Occupancy before = latest.put(cluster.name(), now);
            sawEviction |= now.blockers().size() > now.awaitingEviction().size()
                    || (before != null && !now.awaitingEviction().containsAll(before.awaitingEviction()));
        }
    }

    /** Waits until the clusters are drained or the deadline passes. */
    void await(List<Resource> clusters, Deadline deadline) {
        Map<String, Integer> told = new HashMap<>();
        do {
            observe(clusters);
            for (Resource cluster : clusters) {
                int left = occupancy(cluster).blockers().size();
                if (left > 0 && !Integer.valueOf(left).equals(told.put(cluster.name(), left))) {
                    context.listener()
                            .status(Ref.of(platform.type(), cluster) + ": waiting for " + Words.count(left, "workload")
                                    + " to leave");
                }
            }
        } while (!clusters.stream().allMatch(this::isDrained) && watch.awaitChange(deadline));
        for (Resource cluster : clusters) {
            List<Workload.Id> staying = occupancy(cluster).staying();
            if (!staying.isEmpty()) {
                context.listener()
                        .warning("staying on " + cluster + ", because the taint is tolerated or cannot evict: "
                                + staying.stream().map(Object::toString).collect(joining(", ")));
            }
        }
    }

    boolean isDrained(Resource cluster) {
        return occupancy(cluster).isDrained();
    }

    /** Why a cluster is not drained after the wait. */
    String explain(Resource cluster, Duration timeout) {
        Occupancy occupancy = occupancy(cluster);
        String cause = "";
        if (cluster.taints().stream().noneMatch(taint -> taint.effect().equals(drainTaint.effect()))) {
            cause = ". It has no " + drainTaint.effect() + " taint, so nothing evicts them: run fedctl drain "
                    + cluster.name();
        } else if (occupancy.overdue() && !sawEviction && watch.whyStale().isEmpty()) {
            cause = ". Nothing was ever evicted, so eviction looks switched off: "
                    + KarmadaModel.HOW_TO_SWITCH_EVICTION_ON;
        }
        return "timed out after " + Durations.format(timeout) + " waiting for " + cluster + " to drain; blocked by "
                + String.join("; ", occupancy.blockers()) + cause
                + watch.whyStale()
                        .map(why -> ". This may be out of date: " + why)
                        .orElse("");
    }

    private Occupancy occupancy(Resource cluster) {
        return requireNonNull(latest.get(cluster.name()));
    }

    @Override
    public void close() {
        watch.close();
    }
}
