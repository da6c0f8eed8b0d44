package io.fedctl.api.impact.internal.karmada;

import io.fedctl.api.text.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The course of one Karmada binding through evictions and scheduler runs. It adds its reasons to a set. */
final class Rescheduling {
    private final Binding binding;
    private final Map<String, MemberCluster> clusters;
    private final Set<String> why;
    private final Set<String> barred;
    private final @Nullable Scheduler scheduler;
    private Scheduler.Outcome state;
    private boolean stranded;

    Rescheduling(Binding binding, Map<String, MemberCluster> clusters, Set<String> why) {
        binding.requireModelled();
        this.binding = binding;
        this.clusters = clusters;
        this.why = why;
        this.barred = new HashSet<>(binding.leaving());
        this.scheduler = binding.whySkipped().isPresent()
                ? null
                : new Scheduler(PlacementRules.fromJson(binding.rules()), binding.demand());
        this.state = new Scheduler.Outcome(
                binding.placement(), scheduler == null ? 0 : scheduler.rules().termIndex(binding.currentTerm()), null);
    }

    Map<String, Integer> placement() {
        return state.placement();
    }

    boolean isStranded() {
        return stranded;
    }

    /** Takes the binding off these clusters, and places it again. */
    void evict(Set<String> from) {
        Map<String, Integer> survivors = new HashMap<>(state.placement());
        survivors.keySet().removeAll(from);
        barred.addAll(from);
        state = new Scheduler.Outcome(
                survivors,
                state.term(),
                binding.whySkipped()
                        .map(reason -> "it is not placed again: " + reason)
                        .orElse(null));
        if (scheduler != null && scheduler.reruns(survivors, clusters)) {
            run(scheduler);
        }
        if (state.failure() != null) {
            stranded = true;
            why.add(state.failure());
        }
    }

    /** A changed cluster puts the binding before the scheduler again if its present affinity matches that cluster. */
    void wake(List<MemberCluster> changed) {
        if (scheduler == null || !scheduler.reruns(state.placement(), clusters)) {
            return;
        }
        Affinity affinity = scheduler.rules().terms().get(state.term()).tiers().get(0);
        if (changed.stream().noneMatch(affinity::matches)) {
            return;
        }
        changed.forEach(cluster -> barred.remove(cluster.name()));
        run(scheduler);
        SortedSet<String> gained = new TreeSet<>(state.placement().keySet());
        gained.removeAll(binding.placement().keySet());
        if (!gained.isEmpty()) {
            why.add(Words.some(gained) + " can take it now"
                    + (Collections.disjoint(gained, binding.leaving()) ? "" : ", once its eviction task there ends"));
        } else if (!state.placement().equals(binding.placement())) {
            why.add(Objects.requireNonNullElse(state.failure(), "the scheduler places it anew"));
        }
    }

    private void run(Scheduler active) {
        int term = state.term();
        state = active.schedule(state, barred, clusters.values());
        if (state.term() != term) {
            why.add("falls back to affinity "
                    + Words.quote(active.rules().terms().get(state.term()).name()));
        }
    }
}
