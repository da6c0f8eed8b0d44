package io.fedctl.karmada.move;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Departures;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.TrafficState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Takes off some cordoned clusters every workload that the drain's taint would evict.
 *
 * @param since when tolerations and {@code waitForJobs} start to run, on a cluster that has no {@link OperationRecord} yet
 * @param abandoned the keys of the bindings that may be stranded
 * @param run its name in the history
 * @param ignoresOwnerRules whether it passes over {@code fedctl.io/drain}
 */
public record DrainOperation(
        Set<String> clusters,
        Scope scope,
        Instant since,
        Duration waitForJobs,
        boolean permanent,
        Set<String> abandoned,
        String run,
        boolean ignoresOwnerRules)
        implements Operation {
    /** One that obeys owners. */
    public DrainOperation(
            Set<String> clusters,
            Scope scope,
            Instant since,
            Duration waitForJobs,
            boolean permanent,
            Set<String> abandoned,
            String run) {
        this(clusters, scope, since, waitForJobs, permanent, abandoned, run, false);
    }

    /** A plain drain. */
    public static DrainOperation of(Set<String> clusters, Instant since) {
        return new DrainOperation(clusters, Scope.ALL, since, Duration.ZERO, false, Set.of(), "");
    }

    /** What a drain is judged by. One that is run again still moves what is left, so its taints count as new. */
    public static Change change(Resource cluster, TaintAttribution attribution) {
        return Change.of(
                Karmada.CORDON.off().apply(cluster).after(),
                Karmada.CORDON.drain(attribution).apply(cluster).after(),
                Result.DRAINED);
    }

    @Override
    public Move.Direction direction() {
        return Move.Direction.DRAIN;
    }

    @Override
    public Intent intent(Binding binding, MovePolicy policy, FleetState state) {
        if (!binding.placed().hasAny(clusters)) {
            return permanent ? forget(binding, state) : Intent.NONE;
        }
        Departures departures = departures(binding, policy, state);
        if (departures.isEmpty()) {
            return Intent.NONE;
        }
        if (policy.behaviour() instanceof MovePolicy.StaysPut) {
            return binding.isFinished() ? new Intent.Tidy(FinishedWork.pinned(binding), List.of()) : Intent.NONE;
        }
        if (departures.due().isEmpty()) {
            return new Intent.Later(
                    new Cause.Toleration(departures.all().findFirst().orElseThrow()));
        }
        Set<String> leaving = departures.due().keySet();
        for (String cluster : leaving) {
            Instant end = jobsEnd(cluster, state);
            if (state.now().isBefore(end)
                    && state.isReady(cluster)
                    && binding.batchStatusOn(cluster).isRunning()) {
                return new Intent.Later(new Cause.JobRunning(cluster, end.truncatedTo(ChronoUnit.SECONDS)));
            }
        }
        return new Intent.Start(() -> propose(binding, leaving, state));
    }

    /** One that has been turned back, and is still away, goes on from there. Its way home may be closed by now. */
    @Override
    public Optional<Proposal> retry(Binding binding, MovePolicy policy, Move move, FleetState state) {
        boolean stillAway = began(move)
                && !leads(move)
                && move.stage() == Move.Stage.DEPENDENCIES_HELD
                && clusters.containsAll(move.clusters())
                && !binding.placed().isEmpty()
                && !binding.placed().hasAny(clusters)
                && !CopyRecord.isOn(binding);
        return stillAway
                ? Optional.of(new Proposal(
                        direction(),
                        move.clusters(),
                        move.origin(),
                        new Destinations(binding, state).off(move.clusters()),
                        move.atOrigin(),
                        move.atGoal(),
                        move.baseline().unready(),
                        new Cause.Evicted(move.clusters())))
                : Operation.super.retry(binding, policy, move, state);
    }

    @Override
    public boolean follows(Binding binding, Move move, FleetState state) {
        return move.isAbout(clusters) || move.touches(binding, clusters);
    }

    @Override
    public boolean concerns(Binding binding) {
        return Copies.of(binding).hasAny(clusters);
    }

    @Override
    public boolean leavesBehind(Binding volume, Set<String> placed, String cluster, FleetState state) {
        return clusters.contains(cluster);
    }

    @Override
    public boolean abandons(Binding binding) {
        return abandoned.contains(binding.key());
    }

    /** A drain that has set out to switch a cluster sees that through, whatever owners say later. */
    @Override
    public Optional<Cause> whyPartial(FleetState state) {
        return Operation.super
                .whyPartial(state)
                .or(() -> clusters.stream()
                        .filter(cluster -> state.cluster(cluster)
                                .flatMap(member -> TrafficState.of(member.resource()))
                                .isEmpty())
                        .flatMap(cluster -> leftOut(cluster, state).stream())
                        .findFirst()
                        .map(binding -> new OwnerRules(state.reader())
                                .of(binding)
                                .unread()
                                .<Cause>map(Cause.RulesUnread::new)
                                .orElse(new Cause.LeftOut())));
    }

    /** What its scope or an owner leaves on one of its clusters, of all that a whole drain would move. */
    public List<Binding> leftOut(String cluster, FleetState state) {
        MovePolicies policies = new MovePolicies(this, state);
        return state.bindings().stream()
                .filter(binding -> Copies.own(binding).has(cluster)
                        && policies.mayLeaveOut(binding)
                        && (departures(binding, MovePolicy.of(binding), state)
                                        .from(cluster)
                                        .isPresent()
                                || Phase.of(binding) instanceof Phase.Moving))
                .toList();
    }

    /**
     * Whether the drain's taint would have Karmada evict something that is to stay on a cluster, which then gets only the cordon.
     * A pin is no safeguard here, since any restart of Karmada's controllers takes it off.
     */
    public boolean mustNotEvict(String cluster, FleetState state) {
        MovePolicies policies = new MovePolicies(this, state);
        return state.bindings().stream()
                .anyMatch(binding -> binding.placed().has(cluster)
                        && (policies.of(binding).keptOn().containsKey(cluster)
                                || (binding.role().staysPut()
                                        && (FinishedWork.isPinned(binding) || evicts(binding, cluster, state)))));
    }

    /** The workloads whose Pods run on in a cluster once they have left it, because their policy preserves them. */
    public List<Binding> leftRunning(String cluster, FleetState state) {
        MovePolicies policies = new MovePolicies(this, state);
        return state.bindings().stream()
                .filter(binding -> binding.preservesResources()
                        && binding.role().runsPods()
                        && (Copies.own(binding).has(cluster)
                                ? !policies.of(binding).isLeftOut() && binding.isDrainable(state.now())
                                : MovedFrom.of(binding).left().contains(cluster)))
                .toList();
    }

    /** Whether the drain's taint drives a binding off one of its clusters, at once or later. */
    boolean evicts(Binding binding, String cluster, FleetState state) {
        return state.cluster(cluster)
                .flatMap(member -> binding.eviction(member.taintsWhenDrained(since), state.now()))
                .isPresent();
    }

    Departures departures(Binding binding, MovePolicy policy, FleetState state) {
        return Departures.of(
                binding,
                binding.placed().clusters(),
                name -> state.cluster(name)
                        .filter(member ->
                                clusters.contains(name) && !policy.keptOn().containsKey(name))
                        .map(member -> member.taintsWhenDrained(since(name, state)))
                        .orElse(List.of()),
                state.now());
    }

    Proposal propose(Binding binding, Set<String> leaving, FleetState state) {
        Position origin = Position.of(binding, state);
        MovedFrom record = MovedFrom.of(binding);
        Set<String> unready =
                Baseline.of(binding, origin.placement().clusters()).unready();
        MovedFrom away = permanent && !binding.servesOthers()
                ? record.without(clusters)
                : record.and(new MovedFrom.Departure(origin, leaving, unready, run));
        Goal goal = new Destinations(binding, state).off(leaving);
        Cause why = goal.placement().hasAny(Copies.held(binding).clusters())
                ? new Cause.TakesUpHeldCopy()
                : new Cause.Evicted(leaving);
        return new Proposal(direction(), leaving, origin, goal, record, away, Set.of(), why);
    }

    /** A retired cluster is nobody's home, not even of what left it earlier. Only what is still held there may yet stay. */
    private Intent forget(Binding binding, FleetState state) {
        MovedFrom record = MovedFrom.of(binding);
        return record.hasLeft(clusters) && clusters.stream().noneMatch(binding::isHeldOn)
                ? Intent.forget(binding, clusters, state, List.of())
                : Intent.NONE;
    }

    private Instant jobsEnd(String cluster, FleetState state) {
        return waitForJobs.isZero() ? Instant.MIN : since(cluster, state).plus(waitForJobs);
    }

    private Instant since(String cluster, FleetState state) {
        return state.cluster(cluster)
                .flatMap(member -> OperationRecord.of(member.resource()))
                .map(OperationRecord::since)
                .orElse(since);
    }
}
