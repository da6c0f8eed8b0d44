package io.fedctl.karmada.drain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.forecast.KarmadaModel;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Work;
import io.fedctl.karmada.move.DrainBlockers;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Follows the workloads on some clusters until those that must leave are gone, Works and all.
 *
 * @param clusters each as it was at the latest look; empty before the first
 * @param overdueSince when Karmada should first have evicted something
 * @param whyStale why the latest look may be out of date
 */
public record EvictionWait(
        List<String> names,
        Scope scope,
        Instant began,
        Map<String, Occupants> clusters,
        Optional<Instant> overdueSince,
        boolean sawEviction,
        Optional<String> whyStale) {
    /** Karmada evicts within seconds if it does at all. */
    private static final Duration EVICTION_BEGINS_WITHIN = Duration.ofMinutes(1);

    /**
     * What one cluster still has.
     *
     * @param evicts whether it has a NoExecute taint
     * @param lingering the workloads whose Works are still there, although their bindings have let go
     */
    public record Occupants(boolean evicts, boolean down, DrainBlockers bindings, List<String> lingering) {}

    public static EvictionWait begin(List<String> names, Scope scope, Instant now) {
        return new EvictionWait(names, scope, now, Map.of(), Optional.empty(), false, Optional.empty());
    }

    /** After another look. */
    public EvictionWait after(FleetState state, Optional<String> stale) {
        Map<String, Occupants> now = names.stream().collect(toMap(name -> name, name -> occupantsOf(name, state)));
        boolean overdue = now.values().stream()
                .anyMatch(each -> each.evicts() && !each.bindings().overdue().isEmpty());
        boolean evicted = clusters.entrySet().stream()
                        .anyMatch(before -> !requireNonNull(now.get(before.getKey()))
                                .bindings()
                                .overdue()
                                .containsAll(before.getValue().bindings().overdue()))
                || state.bindings().stream()
                        .flatMap(binding -> binding.tasks().stream())
                        .anyMatch(task -> !task.isFedctls() && !task.isHeld());
        return new EvictionWait(
                names,
                scope,
                began,
                now,
                overdueSince.or(() -> Optional.of(state.now()).filter(time -> overdue)),
                sawEviction || evicted,
                stale);
    }

    public boolean isOver() {
        return names.stream().allMatch(this::isDrained);
    }

    public boolean isDrained(String cluster) {
        return blockers(cluster).isEmpty();
    }

    public List<String> blockers() {
        return names.stream().flatMap(cluster -> blockers(cluster).stream()).toList();
    }

    /** Whether waiting on is of no use. */
    boolean isHopeless(Instant now) {
        return (evictionLooksOff() && new Timer(overdueSince.orElseThrow(), now).hasLasted(EVICTION_BEGINS_WITHIN))
                || names.stream().allMatch(cluster -> {
                    DrainBlockers there = on(cluster).bindings();
                    return isDrained(cluster)
                            || (!there.endless().isEmpty()
                                    && there.endless()
                                            .containsAll(there.blockers().keySet()));
                });
    }

    /** Why a cluster that Karmada is done with is not empty: it has Pods that were preserved, and that the member does not show gone. */
    public Optional<String> whyStillRunning(String cluster, FleetState state) {
        List<Workload.Id> running = on(cluster).bindings().staying().entrySet().stream()
                .filter(each -> each.getValue() instanceof Cause.LeftRunning)
                .flatMap(each -> state.binding(Binding.key(each.getKey())).stream())
                .filter(binding -> new OwnedPods(binding, cluster, state.reader())
                        .running()
                        .match(pods -> true, () -> false, failure -> true))
                .map(Binding::id)
                .toList();
        return remark(cluster, new Cause.LeftRunning(), running)
                .map(why -> "cluster " + cluster + " is not drained: " + why);
    }

    /** What is still on a cluster, and does not keep it from being drained. */
    public List<String> remarks(String cluster) {
        Occupants there = on(cluster);
        List<String> remarks = new ArrayList<>();
        there.bindings().staying().entrySet().stream()
                .collect(groupingBy(
                        each -> each.getValue().heading("cluster " + cluster),
                        TreeMap::new,
                        mapping(Map.Entry::getKey, toList())))
                .forEach((heading, workloads) -> remarks.add(heading + ": " + Words.all(workloads)));
        if (there.down() && !there.lingering().isEmpty()) {
            remarks.add(
                    "cluster " + cluster + " is down, so these are left running there until Karmada reaches it again: "
                            + Words.all(there.lingering()));
        }
        return remarks;
    }

    /** Names all that stays on a cluster for one reason; empty if nothing does. */
    static Optional<String> remark(String cluster, Cause why, List<Workload.Id> workloads) {
        return workloads.isEmpty()
                ? Optional.empty()
                : Optional.of(why.heading("cluster " + cluster) + ": " + Words.all(workloads));
    }

    /** Why a cluster is not drained after the wait. */
    public String explain(String name, Duration timeout, boolean timedOut) {
        String cluster = "cluster " + name;
        String cause = "";
        if (!on(name).evicts()) {
            cause = "it has no NoExecute taint, so nothing evicts its workloads: run fedctl drain " + name + ". ";
        } else if (evictionLooksOff() && !on(name).bindings().overdue().isEmpty()) {
            cause = "nothing was ever evicted, so eviction looks switched off: "
                    + KarmadaModel.HOW_TO_SWITCH_EVICTION_ON + ", or a drain by handover. ";
        }
        String ending = timedOut
                ? "timed out after " + Durations.format(timeout) + " waiting for " + cluster + " to drain"
                : cluster + " is not drained";
        return cause + (cause.isEmpty() ? ending : "It " + (timedOut ? ending : "leaves " + cluster + " undrained"))
                + "; blocked by " + String.join("; ", blockers(name))
                + whyStale.map(why -> ". This may be out of date: " + why).orElse("");
    }

    /** One that has no evicting taint is judged by the drain's. */
    private Occupants occupantsOf(String name, FleetState state) {
        Optional<Resource> cluster = state.cluster(name).map(MemberCluster::resource);
        List<Taint> taints = cluster.map(Resource::taints).orElse(List.of());
        boolean evicts = taints.stream().anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE));
        DrainBlockers bindings = DrainBlockers.of(
                name,
                evicts ? taints : List.of(new Taint(Cluster.DRAIN.key(), "", Cluster.DRAIN.effect(), began)),
                state,
                scope);
        boolean down = cluster.filter(each -> List.of("False", "Unknown").contains(each.condition("Ready")))
                .isPresent();
        return new Occupants(
                evicts, down, bindings, bindings.blockers().isEmpty() ? lingering(name, state) : List.of());
    }

    /** A binding reports a copy until its Work is gone, which must do for an account that may not read Works. */
    private static List<String> lingering(String cluster, FleetState state) {
        return state.reader()
                .read(new Probe.Listed(Work.TYPE, Work.namespaceFor(cluster)))
                .match(
                        works -> works.stream()
                                .flatMap(work -> new Work(work).binding().stream())
                                .filter(key -> state.binding(key)
                                        .filter(binding -> binding.whereabouts().contains(cluster))
                                        .isEmpty())
                                .map(key -> state.binding(key)
                                        .map(binding -> binding.id().toString())
                                        .orElse("binding " + key))
                                .toList(),
                        List::of,
                        failure -> failure.isLasting()
                                ? state.bindings().stream()
                                        .filter(binding ->
                                                binding.terminatingCopies().contains(cluster))
                                        .map(binding -> binding.id().toString())
                                        .toList()
                                : List.of("(unknown: " + failure + ")"));
    }

    private List<String> blockers(String cluster) {
        Occupants there = on(cluster);
        return Stream.concat(
                        there.bindings().blockers().entrySet().stream()
                                .map(each -> each.getKey() + " of binding "
                                        + each.getKey().binding() + " ("
                                        + each.getValue().text() + ")"),
                        there.lingering().stream()
                                .filter(name -> !there.down())
                                .map(name -> name + " (its Work on " + cluster + " is not deleted yet)"))
                .toList();
    }

    private boolean evictionLooksOff() {
        return overdueSince.isPresent() && !sawEviction && whyStale.isEmpty();
    }

    private Occupants on(String cluster) {
        return requireNonNull(clusters.get(cluster));
    }
}
