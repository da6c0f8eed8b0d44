package io.fedctl.karmada.move;

import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.TrafficState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a copy that may serve from being deleted or shrunk until the traffic of its move's clusters has gone the move's way.
 *
 * @param byOwner why an owner's rule makes a partial drain of it, or may
 */
record TrafficGate(Operation operation, MoveRequest request, FleetState state, Optional<Cause> byOwner) {
    static TrafficGate of(Operation operation, MoveRequest request, FleetState state) {
        boolean mayBePartial = request.switchesTraffic() && !SharedCordons.isOfRoll(request.attribution());
        return new TrafficGate(
                operation, request, state, mayBePartial ? operation.whyPartial(state) : Optional.empty());
    }
    /** The clusters that this run switches. */
    Set<String> switched() {
        return request.switchesTraffic() && byOwner.isEmpty() ? operation.clusters() : Set.of();
    }

    /** The position that the operation is for. */
    boolean goal() {
        return operation.direction() == Move.Direction.RESTORE;
    }

    /** Whether the run has yet to switch a cluster, or to let its traffic follow. */
    boolean isPending() {
        return switched().stream()
                .anyMatch(cluster ->
                        stateOf(cluster).filter(now -> now.isSettled(goal())).isEmpty());
    }

    Optional<TrafficState> stateOf(String cluster) {
        return state.cluster(cluster).flatMap(member -> TrafficState.of(member.resource()));
    }

    /** What stands before the write that takes a copy away; empty if nothing does. */
    Optional<Step> before(Move move) {
        if (byOwner.orElse(null) instanceof Cause.RulesUnread unread) {
            return Optional.of(new Step.Wait(unread));
        }
        return move.clusters().stream()
                .flatMap(cluster -> before(move, cluster, !move.empties()).stream())
                .findFirst();
    }

    private Optional<Step> before(Move move, String cluster, boolean on) {
        Optional<TrafficState> now = stateOf(cluster);
        boolean switches = switched().contains(cluster);
        boolean judgedByTheGate = request.options().hooks().contains(Hook.Point.TRAFFIC)
                && switched().isEmpty();
        // A cluster without a record serves, which matters to a run that has been told of traffic.
        boolean settled = now.map(each -> each.isSettled(on))
                .orElse(on ? !switches : switched().isEmpty());
        if (settled || judgedByTheGate) {
            return Optional.empty();
        }
        if (!switches) {
            Move.Direction next = operation.onlyTakesBack() ? Move.Direction.RESTORE : move.heading();
            String command = next == Move.Direction.RESTORE
                    ? SuggestedRestore.of(move.clusters(), state).withTraffic().toString()
                    : "fedctl drain " + Words.shell(List.copyOf(move.clusters()))
                            + (request.options().copyData() ? " --copy-data" : "") + " --traffic CMD";
            return Optional.of(new Step.Blocked(new Cause.LacksTraffic(cluster, command)));
        }
        if (now.equals(Optional.of(new TrafficState(on, TrafficState.Stage.SWITCHED)))) {
            return Optional.of(new Step.Wait(new Cause.TrafficSettling(cluster)));
        }
        Optional<Cause> cutOff =
                on == goal() || now.filter(each -> each.on() == on).isPresent()
                        ? Optional.empty()
                        : on ? awayFrom(cluster) : onlyOn(cluster);
        return Optional.of(cutOff.<Step>map(Step.Blocked::new)
                .orElse(new Step.Wait(new Cause.AwaitingSwitch(cluster, TrafficState.position(on)))));
    }

    /** Whether no run has a move under way that empties or fills a cluster. */
    boolean isAtRest(String cluster) {
        return state.markedBindings().stream()
                .flatMap(binding -> Move.of(binding).stream())
                .noneMatch(move -> move.isAbout(Set.of(cluster)));
    }

    /** Whether a cluster may get its position once the operation has nothing left to move. */
    boolean mayReachGoal(String cluster) {
        return !operation.onlyTakesBack()
                || (isAtRest(cluster) && awayFrom(cluster).isEmpty());
    }

    /** A workload that requests to the cluster would no longer find. */
    private Optional<Cause> awayFrom(String cluster) {
        return state.markedBindings().stream()
                .filter(binding -> !binding.servesOthers()
                        && !binding.whereabouts().contains(cluster)
                        && MovedFrom.of(binding).left().contains(cluster))
                .findFirst()
                .map(away -> new Cause.TrafficCannotReturn(cluster, away.id()));
    }

    /** One that they would find nowhere else. */
    private Optional<Cause> onlyOn(String cluster) {
        return state.bindings().stream()
                .filter(binding -> binding.placed().has(cluster)
                        && !binding.servesOthers()
                        && !binding.kind().ends()
                        && switched().containsAll(binding.whereabouts()))
                .findFirst()
                .map(home -> new Cause.TrafficCannotLeave(cluster, home.id()));
    }
}
