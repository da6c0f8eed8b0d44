package io.fedctl.karmada.drain;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.SupersededClaims;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.move.SuggestedRestore;
import io.fedctl.karmada.move.WorkloadNote;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One restore: opens clusters, and brings back what left them.
 *
 * @param remembered by binding key, where workloads were before Karmada's own evictions
 */
public record Restore(MoveRequest request, List<Resource> clusters, Map<String, Position> remembered)
        implements ClusterOperation {
    private static final String HOW_TO_GO_ON = "; run the restore again to go on, or fedctl drain to take it back";

    /** What a restore does to a cluster itself. One that is down is not opened. */
    public static Change open(Resource cluster) {
        if (!new MemberCluster(cluster, KarmadaVersion.ASSUMED).isReady()) {
            throw new FedctlException(
                    cluster + " is not Ready, so nothing is brought back to it; first run: fedctl wait clusters "
                            + cluster.name() + " --for=ready --stable 1m");
        }
        return Karmada.CORDON.off().apply(cluster);
    }

    @Override
    public RestoreOperation moves(Set<String> names, Scope scope) {
        return new RestoreOperation(names, scope, remembered);
    }

    @Override
    public List<Binding> bindingsToWrite(CachedLister fleet) {
        return concerned(opened(fleet));
    }

    @Override
    public List<Conclusion> foresee(CachedLister fleet, Impact impact) {
        FleetState opened = opened(fleet);
        MoveForecast forecast = new MoveForecast(moves(), opened);
        List<String> remarks =
                forecast.remarks().stream().map(WorkloadNote::toString).toList();
        String error =
                Handover.Ending.summary(forecast.problems(request.options().hooks()).stream()
                        .map(WorkloadNote::toString)
                        .toList());
        return ifAllReturns(opened, concerned(opened)).stream()
                .map(each -> each.remarking(remarks).unless(error, ""))
                .toList();
    }

    @Override
    public ClusterPhase start(CachedLister fleet, Supplier<String> run, Set<String> unedited) {
        FleetState opened = opened(fleet);
        List<Binding> concerned = concerned(opened);
        List<Conclusion> hoped = ifAllReturns(opened, concerned);
        return unedited.isEmpty()
                ? new Beginning(this, hoped, !concerned.isEmpty())
                : end(hoped, "another cluster could not be opened", "");
    }

    /** The clusters are open, and the run has yet to say so on them. */
    record Beginning(Restore restore, List<Conclusion> hoped, boolean moves) implements ClusterPhase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            MoveRequest request = restore.request();
            if (!moves) {
                restore.clusters().forEach(cluster -> Heartbeat.clear(cluster, plan::add));
            }
            Heartbeat heartbeat = Heartbeat.begin(
                    OperationRecord.of(Move.Direction.RESTORE, request, context.now()),
                    moves ? restore.clusters() : List.of(),
                    plan::add);
            return new Returning(
                    restore,
                    hoped,
                    heartbeat,
                    Handover.begin(
                            restore.moves(),
                            request,
                            context.elapsed(),
                            request.options().timeout()));
        }

        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return end(hoped, cause.getMessage(), HOW_TO_GO_ON);
        }

        @Override
        public boolean watchesFleet() {
            return false;
        }
    }

    /** The workloads are on their way home. */
    record Returning(Restore restore, List<Conclusion> hoped, Heartbeat heartbeat, Handover handover)
            implements ClusterPhase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            Handover next = handover.reconcile(context, plan);
            if (!next.hasEnded()) {
                return new Returning(restore, hoped, heartbeat.beat(context.now(), plan::add), next);
            }
            Handover.Ending ending = next.ending().orElseThrow();
            for (String cluster : restore.names()) {
                if (ending.timedOut()) {
                    heartbeat.abandon(cluster, plan::add);
                } else {
                    heartbeat.finish(cluster, false, plan::add);
                }
            }
            if (ending.problems().isEmpty()) {
                restore.keptClaims(context.state()).forEach(remark -> plan.tell(new Notice.Remark(remark)));
            }
            Set<String> closed = next.attempts().recordoned();
            return end(
                    hoped,
                    Handover.Ending.summary(ending.problems())
                            + (closed.isEmpty() || ending.problems().isEmpty()
                                    ? ""
                                    : ". " + Words.some(closed) + " is cordoned again"),
                    (closed.isEmpty()
                                    ? ""
                                    : ". Mend the cause there, and run: "
                                            + SuggestedRestore.of(closed, context.state()))
                            + (ending.timedOut() ? HOW_TO_GO_ON : ""));
        }

        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            restore.names().forEach(cluster -> heartbeat.abandon(cluster, lastWrites));
            return end(hoped, cause.getMessage(), HOW_TO_GO_ON);
        }
    }

    private static ClusterPhase end(List<Conclusion> hoped, String error, String advice) {
        return new ClusterPhase.Ended(
                hoped.stream().map(each -> each.unless(error, advice)).toList());
    }

    private List<Conclusion> ifAllReturns(FleetState opened, List<Binding> concerned) {
        Predicate<Binding> chosen = request.scope().in(opened);
        return clusters.stream()
                .map(cluster -> {
                    RestoreOperation whole = moves(Set.of(cluster.name()), Scope.ALL);
                    List<Workload.Id> leftOut = opened.bindings().stream()
                            .filter(binding -> !chosen.test(binding) && whole.isAway(binding, opened))
                            .map(Binding::id)
                            .toList();
                    if (!leftOut.isEmpty()) {
                        return Conclusion.of(
                                cluster.name(),
                                Result.PARTLY_RESTORED,
                                List.of("left out, and still away from " + cluster + ": " + Words.all(leftOut)));
                    }
                    MoveForecast forecast = new MoveForecast(whole, opened);
                    boolean changed = open(cluster).needsWrite()
                            || concerned.stream()
                                    .anyMatch(binding -> forecast.of(binding).isPresent());
                    return Conclusion.of(cluster.name(), changed ? Result.RESTORED : Result.UNCHANGED, List.of());
                })
                .toList();
    }

    private Stream<String> keptClaims(FleetState state) {
        Operation operation = moves();
        SupersededClaims superseded = new SupersededClaims(state);
        Map<String, List<String>> byContent = new TreeMap<>();
        for (Binding claim : state.bindings().stream()
                .filter(binding -> binding.role() == Role.VOLUME)
                .toList()) {
            claim.leaving().stream()
                    .filter(cluster -> claim.isHeldOn(cluster)
                            && operation.leavesBehind(claim, claim.placement().clusters(), cluster, state))
                    .forEach(cluster -> byContent
                            .computeIfAbsent(
                                    superseded.newestOf(claim, cluster).isPresent()
                                            ? "an older or unfinished copy of data that is home now"
                                            : "what was written to them meanwhile",
                                    content -> new ArrayList<>())
                            .add(claim.id() + " on " + cluster));
        }
        String advice = request.options().deleteClaims()
                ? ". A workload there may still need them"
                : ". To delete them: " + SuggestedRestore.of(names(), state) + " --delete-claims";
        return byContent.entrySet().stream()
                .map(each ->
                        "these claims are held with " + each.getKey() + ": " + Words.all(each.getValue()) + advice);
    }

    private List<Binding> concerned(FleetState opened) {
        return opened.bindings().stream()
                .filter(new MoveForecast(moves(), opened)::concerns)
                .toList();
    }

    private FleetState opened(CachedLister fleet) {
        return HandoverForecast.stateAfter(
                fleet,
                clusters.stream().map(Restore::open).toList(),
                request.attribution().at());
    }
}
