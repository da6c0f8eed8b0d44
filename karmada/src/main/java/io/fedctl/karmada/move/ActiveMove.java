package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.Reader;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A move under way, with all that its phases go by.
 *
 * @param reader answers what a write depends on, besides the state
 */
record ActiveMove(Binding binding, MovePolicy policy, Move move, FleetState state, Reader reader) {
    Placement placed() {
        return binding.placed();
    }

    /** The copies that a write of fedctl's can delete or shrink. */
    Placement copies() {
        return Copies.own(binding);
    }

    Copy copyOn(String cluster) {
        return new Copy(binding, cluster);
    }

    Destinations destinations() {
        return new Destinations(binding, state);
    }

    BindingEditor editor() {
        return new BindingEditor(binding, state);
    }

    /** Whether Karmada's scheduler chooses where it goes. */
    boolean isScheduled() {
        return move.goal().route() == Goal.Route.SCHEDULED;
    }

    /** Below 0 if its goal is under an earlier affinity than the status names, and 0 if under the same. */
    int affinityOffset() {
        return Affinities.indexOf(binding, move.goal().position().affinity())
                - Affinities.indexOf(binding, binding.currentTerm());
    }

    /** The clusters that the scheduler could jump to before the status names the goal's affinity. */
    List<String> betweenAffinities() {
        return Affinities.between(
                binding, binding.currentTerm(), move.goal().position().affinity(), state);
    }

    /** A copy that is being deleted is still called Healthy, and would pass for the replacement. */
    Optional<Cause> terminatingCopy(Placement next) {
        return binding.terminatingCopies().stream()
                .filter(cluster ->
                        state.isReady(cluster) && (isScheduled() ? !state.isCordoned(cluster) : next.has(cluster)))
                .findFirst()
                .map(Cause.StillTerminating::new);
    }

    /** What stands in the way of leaving it with just the target's copies; empty if no volume goes, or they may. */
    Optional<Step> guardVolumes(MoveContext context, Placement target) {
        Optional<CopyRecord> copy = CopyRecord.of(binding);
        if (copy.isPresent()) {
            Set<String> gaining = target.without(copy.get().bystanders()).clusters();
            return gaining.equals(Set.of(copy.get().dataOn())) && copy.get().stage() == CopyRecord.Stage.RUNNING
                    ? Optional.empty()
                    : Optional.of(new Step.Blocked(
                            new Cause.CopyOfSeveral(List.of(copy.get().dataOn()), gaining)));
        }
        if (policy.data() != MovePolicy.Data.OWN_VOLUMES) {
            return Optional.empty();
        }
        VolumeGuard.Fate emptied = binding.preservesResources() ? VolumeGuard.Fate.LEFT : VolumeGuard.Fate.DELETED;
        return copies().surplusOver(target).clusters().stream()
                .filter(this::wasMade)
                .flatMap(cluster -> volumesOn(cluster)
                        .objection(target.has(cluster) ? VolumeGuard.Fate.SHRUNK : emptied, context.request()::allows)
                        .stream())
                .findFirst()
                .map(why -> why instanceof Cause.Probing || why instanceof Cause.ProbeFailed
                        ? new Step.Wait(why)
                        : new Step.Blocked(why));
    }

    /** Whether its newest data, or that of a workload which it moves with, is no longer where it began. */
    boolean hasDataLeft() {
        Predicate<String> isAway = cluster -> !move.origin().placement().has(cluster);
        return CopyRecord.of(binding)
                .map(own -> isAway.test(own.dataOn()))
                .orElseGet(() -> state.bindings().stream()
                        .filter(other -> other.isMarked() && Companions.belongTogether(binding, other))
                        .map(other -> CopyRecord.of(other)
                                .map(CopyRecord::dataOn)
                                .orElseGet(() -> VolumeLineage.of(other).newestOn()))
                        .anyMatch(cluster -> isAway.test(cluster) && copies().has(cluster)));
    }

    /** The way out again, to where its data is. */
    Step turnOut(String operator, CopyRecord copy) {
        Placement away = move.origin()
                .placement()
                .where(copy.bystanders()::contains)
                .with(Set.of(copy.dataOn()), cluster -> Math.max(binding.replicasOn(cluster), binding.replicas()));
        String affinity = Affinities.terms(binding).stream()
                .filter(term ->
                        state.cluster(copy.dataOn()).filter(term::selects).isPresent())
                .findFirst()
                .map(PlacementRules.Term::name)
                .orElse(binding.currentTerm());
        return Step.write(editor().record(move.turnedOut(
                new Goal(Position.of(binding, away, affinity), Goal.Route.SURGED), operator, state.now())));
    }

    /** The record of its volumes once it has left some clusters, and has just the target's copies. */
    LeftVolumes volumesAfter(Set<String> left, Placement target) {
        LeftVolumes volumes = LeftVolumes.of(binding).without(target.clusters());
        for (String cluster : policy.data() == MovePolicy.Data.OWN_VOLUMES ? left : Set.<String>of()) {
            List<String> kept = volumesOn(cluster).outlivingIt();
            volumes = kept.isEmpty() ? volumes : volumes.and(cluster, kept);
        }
        return volumes;
    }

    private boolean wasMade(String cluster) {
        return binding.statusOn(cluster).isReported()
                || reader.workOf(binding, cluster).match(work -> true, () -> false, failure -> true);
    }

    private VolumeGuard volumesOn(String cluster) {
        return new VolumeGuard(binding, cluster, state.isReady(cluster), new Manifests(reader, true));
    }
}
