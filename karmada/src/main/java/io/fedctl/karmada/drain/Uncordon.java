package io.fedctl.karmada.drain;

import static java.util.function.Predicate.not;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.move.SuggestedRestore;
import io.fedctl.karmada.move.UncordonOperation;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A run that opens clusters, as {@code uncordon}, {@code undo} and {@code expire} may. It takes back the moves that were emptying
 * them, and says what is away.
 *
 * @param remembered gives, by binding key, where workloads were before Karmada's own evictions. It reads the history
 */
public record Uncordon(
        MoveRequest request, List<Resource> clusters, Function<List<Resource>, Map<String, Position>> remembered)
        implements ClusterOperation {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** Takes back the moves that are emptying some clusters. */
    static Handover takeBack(Set<String> clusters, MoveRequest request, Duration elapsed) {
        return Handover.begin(
                new UncordonOperation(clusters),
                request,
                elapsed,
                PATIENCE.plus(request.options().minReady()));
    }

    @Override
    public Operation moves(Set<String> changed, Scope scope) {
        return new UncordonOperation(names());
    }

    /** Opening a cluster needs no right to its bindings. */
    @Override
    public List<Binding> bindingsToWrite(CachedLister fleet) {
        return List.of();
    }

    @Override
    public List<Conclusion> foresee(CachedLister fleet, Impact impact) {
        return List.of();
    }

    @Override
    public ClusterPhase start(CachedLister fleet, Supplier<String> run, Set<String> unedited) {
        List<Resource> opened = clusters.stream()
                .filter(cluster -> !unedited.contains(cluster.name()))
                .toList();
        return opened.isEmpty()
                ? new ClusterPhase.Ended(List.of())
                : new Opened(new Uncordon(request, opened, remembered));
    }

    /** What follows the opening of the clusters. */
    sealed interface Phase extends ClusterPhase {
        Uncordon uncordon();

        @Override
        default ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return uncordon().unchecked(cause);
        }

        @Override
        default boolean watchesFleet() {
            return this instanceof TakingBack;
        }
    }

    /** The clusters are open. Most fleets have no move, so one list is tried before any watch. */
    record Opened(Uncordon uncordon) implements Phase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            uncordon.clusters().stream()
                    .filter(Karmada.CORDON::isOn)
                    .forEach(cluster -> Heartbeat.clear(cluster, plan::add));
            return new Looking(uncordon, plan.forecast(uncordon::evictedIfAnyMoved));
        }
    }

    /** That list is being made. */
    record Looking(Uncordon uncordon, Action.Forecast<Optional<Map<String, Position>>> evicted) implements Phase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            return context.valueOf(evicted)
                    .<ClusterPhase>map(positions -> new TakingBack(
                            uncordon,
                            positions,
                            takeBack(uncordon.names(), uncordon.request(), context.elapsed()),
                            false))
                    .orElse(new Ended(List.of()));
        }
    }

    /**
     * The moves in flight go back.
     *
     * @param seen whether the last look showed any
     */
    record TakingBack(Uncordon uncordon, Map<String, Position> evicted, Handover handover, boolean seen)
            implements Phase {
        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            String why = "not every move was taken back: " + cause.getMessage();
            return seen
                    ? new Ended(List.of(
                            Conclusion.failure(uncordon.clusters().get(0).name(), why, "; run it again")))
                    : uncordon.unchecked(cause);
        }

        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            Handover next = handover.reconcile(context, plan);
            if (!next.hasEnded()) {
                boolean inFlight = context.state().markedBindings().stream()
                        .flatMap(binding -> Move.of(binding).stream())
                        .anyMatch(move -> move.isAbout(uncordon.names()));
                return new TakingBack(uncordon, evicted, next, inFlight);
            }
            uncordon.names().forEach(name -> tellWhatIsAway(name, context.state(), plan));
            List<String> problems = next.ending().orElseThrow().problems();
            return new Ended(
                    problems.isEmpty()
                            ? List.of()
                            : List.of(Conclusion.failure(
                                    uncordon.clusters().get(0).name(),
                                    Handover.Ending.summary(problems),
                                    ". Mend the cause and run: "
                                            + SuggestedRestore.of(uncordon.names(), context.state()))));
        }

        private void tellWhatIsAway(String name, FleetState state, Plan.Builder plan) {
            RestoreOperation restore = new RestoreOperation(Set.of(name), Scope.ALL, evicted);
            long away = state.bindings().stream()
                    .filter(binding -> restore.isAway(binding, state))
                    .count();
            if (away > 0) {
                plan.tell(new Notice.Status(Words.count(away, "workload") + (away == 1 ? " is" : " are")
                        + " away from cluster " + name + ". To bring " + (away == 1 ? "it" : "them") + " home: "
                        + SuggestedRestore.of(name, state)));
            }
        }
    }

    private Optional<Map<String, Position>> evictedIfAnyMoved(Inventory fleet) {
        Map<String, Position> evicted = remembered.apply(clusters);
        boolean moved = Binding.TYPES.stream()
                .flatMap(type -> fleet.find(type).orElse(List.of()).stream())
                .map(Binding::new)
                .anyMatch(binding ->
                        binding.isMarked() || !binding.currentTerm().isEmpty() || evicted.containsKey(binding.key()));
        return moved ? Optional.of(evicted) : Optional.empty();
    }

    /** A cluster whose drain had not ended may still have moves in flight, so its uncordon has not succeeded. */
    private ClusterPhase unchecked(FedctlException cause) {
        String why = "could not look for workloads that a drain is moving, or has moved: " + cause.getMessage();
        List<Conclusion> draining = clusters.stream()
                .filter(cluster -> OperationRecord.of(cluster)
                        .filter(not(OperationRecord::done))
                        .isPresent())
                .map(cluster -> Conclusion.failure(cluster.name(), why, ""))
                .toList();
        return new ClusterPhase.Ended(
                draining.isEmpty()
                        ? List.of(new Conclusion(clusters.get(0).name(), Optional.empty(), "", "", List.of(why)))
                        : draining);
    }
}
