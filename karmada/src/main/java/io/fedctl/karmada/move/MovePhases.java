package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import java.util.List;

/** Tells the {@link MovePhase} of a move from its binding. The stored stage says only what the last write was. */
final class MovePhases {
    private final ActiveMove active;
    private final Binding binding;
    private final Move move;
    private final Placement placed;
    private final Destinations destinations;

    private MovePhases(ActiveMove active) {
        this.active = active;
        this.binding = active.binding();
        this.move = active.move();
        this.placed = active.placed();
        this.destinations = active.destinations();
    }

    static MovePhase of(ActiveMove active) {
        MovePhases phases = new MovePhases(active);
        MovePhase phase =
                active.isScheduled() ? phases.byScheduler() : new MovePhase.Scheduling(active, phases.towardsGoal());
        return active.move().stage() == Move.Stage.STOPPING ? new MovePhase.Stopping(active, phase) : phase;
    }

    /** fedctl takes the binding off its clusters, and Karmada chooses. */
    private MovePhase byScheduler() {
        // The scheduler's patch has no lock, so it may have put the binding back where it is held.
        if (move.empties() && (!move.stage().isPlaced() || placed.hasAny(move.clusters()))) {
            Goal today = move.stage() == Move.Stage.DEPENDENCIES_HELD ? destinations.off(move.clusters()) : move.goal();
            return today.route() == Goal.Route.SCHEDULED
                    ? new Placing(active, placed.without(move.clusters()), Move.Stage.LEAVING)
                    : new MovePhase.Retargeting(active, today);
        }
        List<String> barred = RetentionRules.needlessBars(binding, active.state()).stream()
                .filter(cluster -> !move.clusters().contains(cluster)
                        && !binding.statusOn(cluster).isReported())
                .toList();
        return barred.isEmpty()
                ? new MovePhase.Scheduling(active, new Releasing(active, placed))
                : new MovePhase.Unbarring(active, barred);
    }

    /** fedctl writes the placement. */
    private MovePhase towardsGoal() {
        Position goal = move.goal().position();
        boolean arrived = placed.equals(goal.placement());
        boolean schedulersNow = !goal.stillFits(binding) || destinations.isRescheduled(goal.placement());
        boolean holdsPlaced = placed.clusters().stream().anyMatch(binding::isHeldOn);
        if (move.stage().isPlaced() && (arrived || schedulersNow) && !holdsPlaced) {
            return arrived && active.affinityOffset() != 0
                    ? new MovePhase.SwitchingAffinity(active)
                    : new Releasing(active, placed);
        }
        return destinations
                .today(move)
                .match(
                        today -> today.position().equals(goal)
                                ? onCourse(goal.placement())
                                : new MovePhase.Retargeting(active, today),
                        MovePhase.Hindered::new);
    }

    private MovePhase onCourse(Placement goal) {
        boolean mustStopFirst = active.policy().stopsFirst() && !placed.isEmpty() && !placed.hasAny(goal.clusters());
        return active.affinityOffset() < 0
                        && !(mustStopFirst && !new OldPods(active).watchable().isEmpty())
                ? toEarlierAffinity()
                : shifting(goal);
    }

    private MovePhase toEarlierAffinity() {
        Placement kept = destinations.isRescheduled(placed) ? Placement.NOWHERE : placed;
        List<String> fence = kept.isEmpty() ? active.state().clusterNames() : active.betweenAffinities();
        boolean fenced = fence.stream()
                .allMatch(cluster ->
                        placed.has(cluster) || binding.taskOn(cluster).isPresent());
        return placed.equals(kept) && fenced
                ? new MovePhase.SwitchingAffinity(active)
                : new MovePhase.Fencing(active, kept, fence);
    }

    /** A write that only adds is made at once. One that shrinks a copy is a release, and a surge makes it safe. */
    private MovePhase shifting(Placement goal) {
        Placement copies = Copies.of(binding);
        Move.Stage arrived = move.isOutward(Move.Direction.DRAIN) ? Move.Stage.LEAVING : Move.Stage.RETURNING;
        // Until its data has come, the fence keeps the copy there at no replicas, so there is nothing to shrink.
        boolean awaitsData =
                CopyRecord.of(binding).filter(copy -> !goal.has(copy.dataOn())).isPresent();
        if (awaitsData || SurgePlanner.donors(copies, goal).isEmpty()) {
            return new Placing(active, goal, arrived);
        }
        if (move.goal().route() == Goal.Route.PACED || active.policy().stopsFirst()) {
            Placement next = nextShare(copies, goal);
            return new MovePhase.Pacing(
                    active, new Placing(active, next, next.equals(goal) ? arrived : Move.Stage.PARTLY_RETURNED));
        }
        return goal.exceeds(copies)
                ? new Placing(active, SurgePlanner.surge(copies, goal, destinations.isDivided()), Move.Stage.SURGING)
                : new Releasing(active, goal);
    }

    private Placement nextShare(Placement copies, Placement goal) {
        long running = copies.without(placed.clusters()).where(goal::has).clusters().stream()
                .mapToLong(cluster ->
                        Math.min(copies.on(cluster), active.copyOn(cluster).ready()))
                .sum();
        Placement paced = SurgePlanner.pace(placed.isEmpty() ? active.copies() : placed, goal, running);
        return paced.equals(placed) ? goal : paced;
    }
}
