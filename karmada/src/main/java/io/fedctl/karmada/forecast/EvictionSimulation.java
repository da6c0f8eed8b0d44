package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Departures;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Affinity;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Schedulability;
import io.fedctl.karmada.scheduler.Scheduler;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The course of one binding through evictions and scheduler runs, on clusters as they are before or after a change. */
final class EvictionSimulation {
    private final Binding binding;
    private final Map<String, MemberCluster> clusters;
    private final Set<String> evicting;
    private final KarmadaVersion version;
    private final Instant now;
    private final Departures departures;
    private final Set<String> why;
    private final Set<String> barred;
    private final SortedSet<String> evicted = new TreeSet<>();
    private @Nullable Scheduler scheduler;
    private Placement placement;
    private @Nullable Integer term;
    private boolean stranded;

    /** @param evicting the clusters that have a NoExecute taint, which are few */
    EvictionSimulation(
            Binding binding,
            Map<String, MemberCluster> clusters,
            Set<String> evicting,
            KarmadaVersion version,
            Instant now) {
        this.evicting = evicting;
        this.binding = binding;
        this.clusters = clusters;
        this.version = version;
        this.now = now;
        this.placement = binding.placed();
        this.departures = departuresFrom(placement);
        this.why = departures.why();
        this.barred = binding.barred();
    }

    /** The evictions that the binding faces where it is now. */
    Departures departures() {
        return departures;
    }

    /**
     * Plays the course to its end, once.
     *
     * @param changed the old and new states of the clusters whose change wakes the scheduler
     * @param policyChanged whether the binding's own rules are new, which always does
     */
    Prediction play(List<MemberCluster> changed, boolean policyChanged) {
        if (departures.due().isEmpty()) {
            wake(changed, policyChanged);
        }
        // The scheduler ignores time limits, so it may pick a cluster whose taint has outlasted the toleration.
        for (Departures next = isInPlace() ? departures : departuresFrom(placement);
                !next.due().isEmpty();
                next = departuresFrom(placement)) {
            next.due().values().forEach(eviction -> why.add(eviction.why()));
            evicted.addAll(next.due().keySet());
            evict(next.due().keySet());
        }
        Placement soon = placement;
        Departures remaining = new Departures(departures.due(), new TreeMap<>(departures.pending()));
        remaining.pending().keySet().retainAll(soon.clusters());
        Prediction.Later later = null;
        if (!remaining.pending().isEmpty()) {
            for (Set<String> next = remaining.pending().keySet();
                    !next.isEmpty();
                    next = departuresFrom(placement).clusters()) {
                evict(next);
            }
            later = remaining.later(placement);
        } else if (!soon.equals(binding.placed())) {
            departuresFrom(soon)
                    .clusters()
                    .forEach(name -> why.add(name + " will evict it in turn, when its toleration there runs out"));
        }
        return Prediction.of(binding.id(), binding.placed(), evicted, soon, later, stranded, why, remedy(remaining));
    }

    /** A toleration that keeps a workload on a dead cluster is no remedy. */
    private List<String> remedy(Departures from) {
        boolean alive =
                from.clusters().stream().map(clusters::get).allMatch(cluster -> cluster != null && cluster.isReady());
        return from.isEmpty() || !alive
                ? List.of()
                : from.remedy(binding, PolicyRef.of(binding).arguments(), this::taintsOf, now);
    }

    /** Takes the binding off these clusters, and places it again. */
    private void evict(Set<String> from) {
        requireModelledVersion();
        Schedulability.requireModelled(binding);
        barred.addAll(from);
        placement = placement.without(from);
        Optional<String> failure = binding.whySkipped().map(reason -> "it is not placed again: " + reason);
        if (failure.isEmpty() && scheduler().reruns(placement, clusters)) {
            failure = schedule();
        }
        if (failure.isPresent()) {
            stranded = true;
            why.add(failure.get());
            passedOverPrimary().ifPresent(why::add);
        }
    }

    /** A changed cluster puts the binding before the scheduler again if its present affinity matches that cluster. */
    private void wake(List<MemberCluster> changed, boolean policyChanged) {
        if ((changed.isEmpty() && !policyChanged) || binding.whySkipped().isPresent()) {
            return;
        }
        Affinity affinity = scheduler().rules().terms().get(term()).tiers().get(0);
        if (!policyChanged
                && !(scheduler().reruns(placement, clusters) && changed.stream().anyMatch(affinity::matches))) {
            return;
        }
        changed.stream()
                .map(MemberCluster::name)
                .filter(name ->
                        binding.taskOn(name).filter(EvictionTask::isHeld).isEmpty())
                .forEach(barred::remove);
        Optional<String> failure = schedule();
        if (isInPlace()) {
            return;
        }
        Set<String> gained = placement.without(binding.placed().clusters()).clusters();
        if (!gained.isEmpty()) {
            why.add(Words.some(gained) + " can take it now"
                    + (Collections.disjoint(gained, binding.leaving()) ? "" : ", once its eviction task there ends"));
        } else {
            why.add(failure.orElse("the scheduler places it anew"));
        }
        requireModelledVersion();
    }

    private void requireModelledVersion() {
        if (version.isTooOld()) {
            throw new NotModelledException("rescheduling on Karmada " + version);
        }
    }

    /** Runs the scheduler, and returns why it failed if it did. */
    private Optional<String> schedule() {
        Scheduler.Outcome outcome =
                scheduler().schedule(new Scheduler.Outcome(placement, term(), null), barred, clusters.values());
        if (outcome.term() != term()) {
            String way = outcome.term() > term() ? "falls back" : "returns";
            why.add(way + " to affinity " + Words.quote(scheduler().termOf(outcome)));
        }
        placement = outcome.placement();
        term = outcome.term();
        return Optional.ofNullable(outcome.failure());
    }

    /** The earlier affinity that could take a stranded binding, if only the scheduler went back to it. */
    private Optional<String> passedOverPrimary() {
        if (term == null || term == 0) {
            return Optional.empty();
        }
        List<MemberCluster> ready =
                clusters.values().stream().filter(MemberCluster::isReady).toList();
        Scheduler.Outcome first = scheduler().schedule(scheduler().at(Placement.NOWHERE, ""), barred, ready);
        List<String> home = List.copyOf(first.placement().clusters());
        if (first.failure() != null || first.term() >= term || home.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("its earlier affinity " + Words.quote(scheduler().termOf(first)) + " (" + Words.some(home)
                + ") is healthy, but Karmada never returns to a primary: fedctl restore " + home.get(0) + " does");
    }

    private boolean isInPlace() {
        return placement.equals(binding.placed());
    }

    private Scheduler scheduler() {
        if (scheduler == null) {
            scheduler = Scheduler.of(binding, version);
        }
        return scheduler;
    }

    private int term() {
        return term == null ? scheduler().rules().termIndex(binding.currentTerm()) : term;
    }

    private Departures departuresFrom(Placement where) {
        return evicting.size() < where.size()
                ? Departures.of(binding, evicting, name -> where.has(name) ? taintsOf(name) : List.of(), now)
                : Departures.of(binding, where.clusters(), this::taintsOf, now);
    }

    private List<Taint> taintsOf(String name) {
        MemberCluster cluster = clusters.get(name);
        return cluster == null ? List.of() : cluster.taints();
    }
}
