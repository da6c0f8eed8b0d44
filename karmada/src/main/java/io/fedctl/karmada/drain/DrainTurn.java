package io.fedctl.karmada.drain;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The few cordoned clusters that a drain is emptying now.
 *
 * @param remains by cluster, what stays there
 */
record DrainTurn(
        DrainQueue queue,
        List<String> clusters,
        DrainOperation operation,
        Heartbeat heartbeat,
        Map<String, Remains> remains) {
    MoveRequest request() {
        return queue.request();
    }

    Duration timeout() {
        return request().options().timeout();
    }

    boolean isLate(ReconcileContext context) {
        return context.isPast(queue.since(), timeout());
    }

    DrainTurn beating(ReconcileContext context, Plan.Builder plan) {
        return new DrainTurn(queue, clusters, operation, heartbeat.beat(context.now(), plan::add), remains);
    }

    /** With what stays as of now, and the time that the handover has left it. */
    DrainTurn reviewed(FleetState state, Handover handover) {
        Map<String, Remains> now = new HashMap<>(Remains.of(operation, request(), state));
        now.replaceAll((name, later) -> later.after(remainsOn(name)));
        return new DrainTurn(queue.timedFrom(handover.since()), clusters, operation, heartbeat, now);
    }

    /** With the earlier turns as of now. */
    DrainTurn lookingBack(FleetState state) {
        return new DrainTurn(queue.reviewed(state), clusters, operation, heartbeat, remains);
    }

    Remains remainsOn(String cluster) {
        return requireNonNull(remains.get(cluster));
    }

    /**
     * A cluster that is retired, or is drained although it has no such taint, keeps its record as the only sign of that. One that
     * is partly drained keeps it until the last turn, so that no later one sends it what tolerates the cordon.
     */
    ClusterPhase end(Function<String, Conclusion> conclusionOf, Plan.Builder plan) {
        List<Conclusion> conclusions = clusters.stream().map(conclusionOf).toList();
        ClusterPhase next = queue.after(conclusions);
        for (Conclusion each : conclusions) {
            boolean kept = operation.permanent()
                    || (each.result().equals(Optional.of(Result.DRAINED))
                            && !remainsOn(each.cluster()).allowsEviction());
            if (each.isFailure()) {
                heartbeat.abandon(each.cluster(), plan::add);
            } else if (next.hasEnded() || !isPartial(each)) {
                heartbeat.finish(each.cluster(), kept, plan::add);
            }
        }
        if (next.hasEnded()) {
            queue.concluded().stream()
                    .filter(this::isPartial)
                    .forEach(each -> Heartbeat.clear(each.cluster(), plan::add));
        }
        return next;
    }

    private boolean isPartial(Conclusion conclusion) {
        return !operation.permanent() && conclusion.result().equals(Optional.of(Result.PARTLY_DRAINED));
    }

    ClusterPhase fail(String error, String advice, Plan.Builder plan) {
        return end(name -> Conclusion.failure(name, error, advice), plan);
    }

    ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
        clusters.forEach(name -> heartbeat.abandon(name, lastWrites));
        return queue.giveUp(cause.getMessage());
    }
}
