package io.fedctl.karmada.diagnosis;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.taint.Taint;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.scheduler.Scheduler;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the scheduler makes of one binding on the clusters as they are. It throws for what the model lacks. */
final class SchedulingQuery {
    private final Binding binding;
    private final FleetState state;
    private final Scheduler scheduler;
    private final int term;

    SchedulingQuery(Binding binding, FleetState state) {
        this.binding = binding;
        this.state = state;
        this.scheduler = Scheduler.of(binding, state.version());
        this.term = scheduler.rules().termIndex(binding.currentTerm());
    }

    /** Asks the model; empty if it cannot tell. */
    static <T> Optional<T> ask(Binding binding, FleetState state, Function<SchedulingQuery, Optional<T>> question) {
        try {
            return question.apply(new SchedulingQuery(binding, state));
        } catch (FedctlException notModelled) {
            return Optional.empty();
        }
    }

    Scheduler scheduler() {
        return scheduler;
    }

    /** The index of the affinity term in force. */
    int term() {
        return term;
    }

    /** The index of the term in force if a cluster is in it, else of the first that it is in, else -1. */
    int termOf(MemberCluster cluster) {
        List<PlacementRules.Term> terms = scheduler.rules().terms();
        return IntStream.concat(IntStream.of(term), IntStream.range(0, terms.size()))
                .filter(index -> scheduler.tierOf(terms.get(index), cluster) >= 0)
                .findFirst()
                .orElse(-1);
    }

    boolean isPrimary(MemberCluster cluster) {
        int index = termOf(cluster);
        return index >= 0 && index < term;
    }

    /** The scheduler's next run. */
    Scheduler.Outcome next() {
        return run(binding.placed(), term, binding.barred(), state.clusters());
    }

    /** Where it would go if nothing were placed yet. */
    Scheduler.Outcome afresh() {
        return run(Placement.NOWHERE, term, binding.barred(), state.clusters());
    }

    /** The command that would put it on a cluster; empty if removing taints and restoring it would not. */
    Optional<String> wayOnto(MemberCluster cluster) {
        List<Taint> taints = scheduler.untolerated(cluster);
        boolean restoring = isPrimary(cluster)
                || binding.leaving().contains(cluster.name())
                || MovedFrom.of(binding).left().contains(cluster.name());
        if (!cluster.isReady()
                || termOf(cluster) < 0
                || binding.placed().has(cluster.name())
                || binding.taskOn(cluster.name())
                        .filter(task -> !task.isReversible())
                        .isPresent()
                || (taints.isEmpty() && !restoring)) {
            return Optional.empty();
        }
        MemberCluster open = new MemberCluster(cluster.resource().withTaints(List.of()), state.version());
        Set<String> barred = binding.barred();
        barred.remove(cluster.name());
        boolean anew = restoring || scheduler.reruns(binding.placed(), Map.of());
        Scheduler.Outcome outcome = run(
                restoring ? Placement.NOWHERE : binding.placed(),
                Math.min(term, termOf(cluster)),
                barred,
                state.clusters().stream()
                        .map(each -> each.name().equals(cluster.name()) ? open : each)
                        .toList());
        return anew && outcome.failure() == null && outcome.placement().has(cluster.name())
                ? Optional.of(Fixes.opening(cluster.name(), taints, restoring, state))
                : Optional.empty();
    }

    private Scheduler.Outcome run(
            Placement placement, int from, Set<String> barred, Collection<MemberCluster> clusters) {
        return scheduler.schedule(new Scheduler.Outcome(placement, from, null), barred, clusters);
    }
}
