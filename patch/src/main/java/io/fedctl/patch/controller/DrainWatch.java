package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Lists;
import io.fedctl.karmada.forecast.KarmadaModel;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainBlockers;
import io.fedctl.karmada.move.Scope;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the workloads on some clusters until those that must leave are gone, Works and all. */
public final class DrainWatch {
    /** Karmada evicts within seconds if it does at all. */
    private static final Duration EVICTION_BEGINS_WITHIN = Duration.ofMinutes(1);

    private static final String EVICTION_LOOKS_OFF =
            "nothing was ever evicted, so eviction looks switched off: " + KarmadaModel.HOW_TO_SWITCH_EVICTION_ON;

    private final RunContext context;
    private final Fleet.Watch watch;
    private final List<Resource> clusters;
    private final Scope scope;
    private final Works works;
    private final Instant started;
    private final Map<String, DrainBlockers> latest = new HashMap<>();
    private final Map<String, List<String>> lingering = new HashMap<>();

    private final Map<String, List<Workload.Id>> leftRunning = new HashMap<>();
    private @Nullable Instant overdueSince;
    private boolean sawEviction;

    public DrainWatch(RunContext context, Fleet.Watch watch, List<Resource> clusters, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.watch = watch;
        this.clusters = clusters;
        this.works = new Works(context);
        this.started = context.clock().instant();
    }

    /** Looks once, and says whether all are drained. One that has no evicting taint is judged by the drain's. */
    public boolean look() {
        FleetState state = HealthCheck.stateOf(watch, context, clusters);
        Instant now = context.clock().instant();
        for (Resource cluster : clusters) {
            List<Taint> taints = evicts(cluster)
                    ? cluster.taints()
                    : List.of(new Taint(Cluster.DRAIN.key(), "", Cluster.DRAIN.effect(), started));
            DrainBlockers occupancy = DrainBlockers.of(cluster.name(), taints, state, scope);
            DrainBlockers before = latest.put(cluster.name(), occupancy);

            leftRunning.put(cluster.name(), leftRunning(cluster.name(), occupancy, state));
            sawEviction |= before != null && !occupancy.overdue().containsAll(before.overdue());
            overdueSince =
                    overdueSince == null && !occupancy.overdue().isEmpty() && evicts(cluster) ? now : overdueSince;
            lingering.put(
                    cluster.name(),
                    occupancy.blockers().isEmpty() ? works.lingering(cluster.name(), state) : List.of());
        }
        sawEviction |= state.bindings().stream()
                .flatMap(binding -> binding.tasks().stream())
                .anyMatch(task -> !task.isFedctls() && !task.isHeld());
        context.listener()
                .waiting(clusters.stream()
                        .flatMap(cluster -> blockers(cluster).stream())
                        .toList());
        return clusters.stream().allMatch(this::isDrained);
    }

    public boolean isDrained(Resource cluster) {
        return blockers(cluster).isEmpty();
    }

    /** Why a cluster that Karmada is done with is not empty: it has Pods that were preserved, and that the member does not show gone. */
    public Optional<String> whyStillRunning(Resource cluster) {
        List<Workload.Id> running = leftRunning.getOrDefault(cluster.name(), List.of());
        return running.isEmpty()
                ? Optional.empty()
                : Optional.of(cluster + " is not drained: " + remark(cluster, new Cause.LeftRunning(), running));
    }

    private static List<Workload.Id> leftRunning(String cluster, DrainBlockers occupancy, FleetState state) {
        return occupancy.staying().entrySet().stream()
                .filter(each -> each.getValue() instanceof Cause.LeftRunning)
                .flatMap(each -> state.binding(Binding.key(each.getKey())).stream())
                .filter(binding -> new OwnedPods(binding, cluster, state.reader())
                        .running()
                        .match(pods -> true, () -> false, failure -> true))
                .map(Binding::id)
                .toList();
    }

    /** Whether waiting on is of no use. */
    boolean isHopeless() {
        return (evictionLooksOff()
                        && Duration.between(
                                                requireNonNull(overdueSince),
                                                context.clock().instant())
                                        .compareTo(EVICTION_BEGINS_WITHIN)
                                >= 0)
                || clusters.stream()
                        .allMatch(cluster -> isDrained(cluster)
                                || (!occupancy(cluster).endless().isEmpty()
                                        && occupancy(cluster)
                                                .endless()
                                                .containsAll(occupancy(cluster)
                                                        .blockers()
                                                        .keySet())));
    }

    /** What is still on a cluster, and does not keep it from being drained. */
    public List<String> remarks(Resource cluster) {
        List<String> remarks = new ArrayList<>();
        occupancy(cluster).staying().entrySet().stream()
                .collect(groupingBy(each -> each.getValue().heading(cluster.toString()), TreeMap::new, mapping(Map.Entry::getKey, toList())))
                .forEach((heading, workloads) -> remarks.add(heading + ": " + Lists.all(workloads)));
        if (isDown(cluster) && !lingeringOn(cluster).isEmpty()) {
            remarks.add(cluster + " is down, so these are left running there until Karmada reaches it again: "
                    + Lists.all(lingeringOn(cluster)));
        }
        return remarks;
    }

    /** Names all that stays on a cluster for one kind of reason. */
    static String remark(Resource cluster, Cause why, List<Workload.Id> workloads) {
        return why.heading(cluster.toString()) + ": " + Lists.all(workloads);
    }

    /** Why a cluster is not drained after the wait. */
    public String explain(Resource cluster, Duration timeout, boolean timedOut) {
        String cause = "";
        if (!evicts(cluster)) {
            cause = "it has no NoExecute taint, so nothing evicts its workloads: run fedctl drain " + cluster.name()
                    + ". ";
        } else if (evictionLooksOff() && !occupancy(cluster).overdue().isEmpty()) {
            cause = EVICTION_LOOKS_OFF + ", or a drain by handover. ";
        }
        String ending = timedOut
                ? "timed out after " + Durations.format(timeout) + " waiting for " + cluster + " to drain"
                : cluster + " is not drained";
        return cause + (cause.isEmpty() ? ending : "It " + (timedOut ? ending : "leaves " + cluster + " undrained"))
                + "; blocked by " + String.join("; ", blockers(cluster))
                + watch.whyStale()
                        .map(why -> ". This may be out of date: " + why)
                        .orElse("");
    }

    private List<String> blockers(Resource cluster) {
        return Stream.concat(
                        occupancy(cluster).blockers().entrySet().stream()
                                .map(each -> each.getKey() + " of binding "
                                        + each.getKey().binding() + " (" + each.getValue().text() + ")"),
                        isDown(cluster)
                                ? Stream.empty()
                                : lingeringOn(cluster).stream()
                                        .map(name -> name + " (its Work on " + cluster.name() + " is not deleted yet)"))
                .toList();
    }

    private boolean evictionLooksOff() {
        return overdueSince != null && !sawEviction && watch.whyStale().isEmpty();
    }

    private boolean isDown(Resource cluster) {
        Resource now = watch.find(Cluster.TYPE).orElse(List.of()).stream()
                .filter(each -> each.name().equals(cluster.name()))
                .findFirst()
                .orElse(cluster);
        return List.of("False", "Unknown").contains(now.condition("Ready"));
    }

    private List<String> lingeringOn(Resource cluster) {
        return lingering.getOrDefault(cluster.name(), List.of());
    }

    private DrainBlockers occupancy(Resource cluster) {
        return requireNonNull(latest.get(cluster.name()));
    }

    private static boolean evicts(Resource cluster) {
        return cluster.taints().stream().anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE));
    }
}
