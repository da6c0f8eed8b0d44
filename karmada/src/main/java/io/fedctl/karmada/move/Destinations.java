package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Capacity;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.scheduler.Scheduler;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds where a binding can go today: exactly where it is wanted if that still fits, else what the scheduler makes of that. */
record Destinations(Binding binding, FleetState state) {
    /** A goal, or why there is none. */
    sealed interface Found {
        /** Whether the model cannot tell. */
        default boolean isUnknown() {
            return this instanceof Hindered hindered && hindered.why() instanceof Cause.NotModelled;
        }

        default <T> T match(Function<Goal, T> reachable, Function<Cause, T> hindered) {
            return this instanceof Reachable found
                    ? reachable.apply(found.goal())
                    : hindered.apply(((Hindered) this).why());
        }
    }

    /** It can go there. */
    record Reachable(Goal goal) implements Found {}

    /** Something is in the way. */
    record Hindered(Cause why) implements Found {}

    /** Where it goes once it is off some clusters. That is left to the scheduler, unless it would cost a copy that nothing holds. */
    Goal off(Set<String> leaving) {
        Placement survivors = binding.placed().without(leaving);
        String affinity = Affinities.inForce(binding, state);
        Set<String> usable = Copies.held(binding)
                .where(name -> state.isReady(name) && !isBeingDrained(name))
                .clusters();
        Set<String> barred = binding.barred();
        barred.removeAll(usable);
        barred.removeAll(RetentionRules.needlessBars(binding, state));
        barred.addAll(leaving);
        Position predicted = Position.of(binding, survivors, affinity);
        if (binding.whySkipped().isEmpty() && isRescheduled(survivors)) {
            Found found = schedule(survivors, affinity, barred);
            if (found instanceof Reachable reachable) {
                predicted = reachable.goal().position();
            } else if (found.isUnknown()) {
                return new Goal(predicted, Goal.Route.SCHEDULED);
            }
        }
        Optional<Position> detour = detour(predicted, survivors, affinity, barred);
        if (detour.isPresent()) {
            return goal(detour.get());
        }
        boolean written = predicted.placement().hasAny(usable)
                || survivors.exceeds(predicted.placement())
                || (predicted.placement().total() == binding.replicas() && mayShrink(survivors, affinity, leaving));
        return written ? goal(predicted) : new Goal(predicted, Goal.Route.SCHEDULED);
    }

    /** Static weights are dealt anew, so a closed cluster that opens before the scheduler runs takes replicas from the others. */
    private boolean mayShrink(Placement survivors, String affinity, Set<String> leaving) {
        return !survivors.isEmpty()
                && isDivided()
                && binding.whySkipped().isEmpty()
                && PlacementRules.dividesByStaticWeights(binding.rules())
                && state.clusterNames().stream()
                        .filter(name -> !leaving.contains(name) && !survivors.has(name) && isSelected(name, affinity))
                        .anyMatch(name -> state.isCordoned(name) || !state.isReady(name));
    }

    /** Where divided replicas go instead, if the scheduler would send them to a cluster that is being drained. */
    private Optional<Position> detour(Position predicted, Placement survivors, String affinity, Set<String> barred) {
        if (!isDivided() || predicted.placement().clusters().stream().noneMatch(this::isBeingDrained)) {
            return Optional.empty();
        }
        Set<String> avoided = new HashSet<>(barred);
        state.clusterNames().stream().filter(this::isBeingDrained).forEach(avoided::add);
        return schedule(survivors, affinity, avoided) instanceof Reachable reachable
                ? Optional.of(reachable.goal().position())
                : Optional.empty();
    }

    /**
     * The nearest that it can get to a position.
     *
     * @param barred the clusters that it is to leave
     * @param welcome the clusters whose taints do not count, since it never finished leaving them
     */
    Found towards(Position wanted, Set<String> barred, Set<String> welcome) {
        Placement placement = wanted.placement();
        Placement open = placement.where(cluster -> !barred.contains(cluster)
                && isSelected(cluster, wanted.affinity())
                && obstacle(cluster, placement.on(cluster), welcome.contains(cluster))
                        .isEmpty());
        boolean exact = wanted.stillFits(binding) && open.equals(placement) && !open.isEmpty();
        if (exact && !isRescheduled(open)) {
            return new Reachable(goal(wanted));
        }
        Set<String> closed = state.clusterNames().stream()
                .filter(name -> !open.has(name)
                        && (barred.contains(name)
                                || obstacle(name, Integer.MAX_VALUE, false).isPresent()))
                .collect(toSet());
        Found found = schedule(open, wanted.affinity(), closed);
        return exact && found.isUnknown() ? new Reachable(goal(wanted)) : found;
    }

    /** Why the model has no place for it off some clusters; empty if it has, or cannot tell. */
    Optional<Cause> whyStrandedOff(Set<String> leaving) {
        Set<String> barred = new HashSet<>(leaving);
        binding.tasks().stream().filter(not(EvictionTask::isFedctls)).forEach(task -> barred.add(task.cluster()));
        Found found = schedule(binding.placed().without(leaving), Affinities.inForce(binding, state), barred);
        return found.isUnknown() ? Optional.empty() : found.match(goal -> Optional.empty(), Optional::of);
    }

    /** Where the present leg of a move leads, as things are now. */
    Found today(Move move) {
        Position goal = move.goal().position();
        if (move.isGoingBack()) {
            return goal.stillFits(binding) ? new Reachable(move.goal()) : back(move);
        }
        Found found = towards(
                goal,
                move.empties() ? move.clusters() : Set.of(),
                Copies.own(binding).clusters());
        if (move.empties()
                || !(found instanceof Reachable other)
                || other.goal().position().equals(goal)) {
            return found;
        }
        // A move home that no longer reaches its cluster would end as if it had.
        return move.clusters().stream()
                .filter(not(other.goal().placement()::has))
                .flatMap(cluster -> obstacle(cluster, Integer.MAX_VALUE, false).stream())
                .findFirst()
                .<Found>map(Hindered::new)
                .orElse(found);
    }

    /** The way back of a move. It needs every cluster that it has left, or it would be another move out. */
    Found back(Move move) {
        Position origin = move.origin();
        Set<String> welcome = origin.placement().clusters();
        for (String cluster :
                origin.placement().without(binding.placed().clusters()).clusters()) {
            if (binding.taskOn(cluster).filter(EvictionTask::isFedctls).isEmpty()) {
                continue;
            }
            Optional<Cause> lost = obstacle(cluster, 0, true);
            if (lost.isPresent() || !isSelected(cluster, origin.affinity())) {
                return new Hindered(lost.orElse(new Cause.NotSelected(cluster)));
            }
        }
        Set<String> barred = move.direction() == Move.Direction.RESTORE
                ? move.clusters().stream().filter(not(welcome::contains)).collect(toSet())
                : Set.of();
        Position position = towards(origin, barred, welcome) instanceof Reachable reachable
                ? reachable.goal().position()
                : Position.of(binding, origin.placement(), origin.affinity());
        return new Reachable(new Goal(position, Goal.Route.SURGED));
    }

    /** Why this many replicas cannot be on a cluster. Where the workload is already, only growth can be hindered. */
    Optional<Cause> obstacle(String name, int replicas, boolean welcome) {
        MemberCluster cluster = state.cluster(name).orElse(null);
        if (cluster == null || cluster.isTerminating()) {
            return Optional.of(new Cause.Gone(name));
        }
        Optional<Cause> down = new Copy(binding, name).whyDown(state);
        if (binding.placed().has(name)) {
            return down.filter(why -> replicas > binding.placed().on(name));
        }
        return down.or(() -> binding.taskOn(name)
                        .filter(task -> !task.isReversible())
                        .map(task -> new Cause.ForeignTask(task.producer(), name)))
                .or(() -> welcome ? Optional.empty() : repelling(cluster).map(taint -> new Cause.Tainted(name, taint)));
    }

    private Optional<Taint> repelling(MemberCluster cluster) {
        List<Toleration> tolerations = PlacementRules.tolerationsIn(binding.rules());
        return cluster.taints().stream()
                .filter(taint -> tolerations.stream().noneMatch(each -> each.tolerates(taint))
                        || binding.eviction(List.of(taint), state.now()).isPresent())
                .findFirst()
                .or(() -> Optional.of(Cluster.DRAIN).filter(taint -> isBeingDrained(cluster.name())));
    }

    /**
     * A cluster that is being drained is no destination, even for what tolerates its cordon. Its gateways may be gone, and the
     * drain's taint may come at any moment.
     */
    private boolean isBeingDrained(String name) {
        return state.isCordoned(name)
                && (binding.isHeldOn(name)
                        || state.cluster(name)
                                .flatMap(cluster -> OperationRecord.of(cluster.resource()))
                                .isPresent())
                && RetentionRules.wouldReturn(binding, name, state);
    }

    /** Whether the scheduler would choose again from this placement. It leaves divided replicas alone while they add up. */
    boolean isRescheduled(Placement placement) {
        return !isDivided() || placement.total() != binding.replicas();
    }

    boolean isDivided() {
        return binding.replicas() > 0 && PlacementRules.divides(binding.rules());
    }

    /** Whether the scheduler, by the model, has nothing to change. False where the model cannot tell. */
    boolean isAtRest() {
        Placement placed = binding.placed();
        if (!isRescheduled(placed)) {
            return true;
        }
        Found found = schedule(placed, binding.currentTerm(), binding.barred());
        return found instanceof Reachable reachable
                ? binding.isScheduled() && reachable.goal().placement().equals(placed)
                : !found.isUnknown() && binding.schedulingFailure().isPresent();
    }

    private boolean isSelected(String name, String affinity) {
        return state.cluster(name)
                .filter(cluster -> Affinities.selects(binding, affinity, cluster))
                .isPresent();
    }

    private Found schedule(Placement from, String affinity, Set<String> barred) {
        try {
            Scheduler scheduler = Scheduler.of(binding, state.version());
            Scheduler.Outcome outcome = scheduler.schedule(scheduler.at(from, affinity), barred, state.clusters());
            String failure = outcome.failure();
            return failure != null
                    ? new Hindered(new Cause.NoPlacement(failure))
                    : new Reachable(goal(Position.of(binding, outcome.placement(), scheduler.termOf(outcome))));
        } catch (FedctlException notModelled) {
            return new Hindered(new Cause.NotModelled(notModelled.getMessage()));
        }
    }

    /** A workload that must never have more replicas than it asks for cannot surge either. */
    private Goal goal(Position position) {
        Placement copies = Copies.of(binding);
        Placement goal = position.placement();
        if (!isDivided() || SurgePlanner.donors(binding.placed(), goal).isEmpty()) {
            return new Goal(position, Goal.Route.SURGED);
        }
        Placement surge = SurgePlanner.surge(copies, goal, true);
        boolean room = surge.clusters().stream()
                .allMatch(name -> state.cluster(name)
                        .map(MemberCluster::capacity)
                        .filter(Capacity::isKnown)
                        .map(capacity -> capacity.freeReplicas(binding.request()) >= surge.on(name) - copies.on(name))
                        .orElse(true));
        return new Goal(position, room && !binding.purgesDirectly() ? Goal.Route.SURGED : Goal.Route.PACED);
    }
}
