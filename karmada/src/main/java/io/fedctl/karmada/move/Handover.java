package io.fedctl.karmada.move;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Takes an operation's bindings through their moves, until a fresh list shows nothing left to do or the time is up.
 *
 * @param since how much of the run's time had elapsed when its timeout began
 * @param ending empty while it goes on
 */
public record Handover(
        Operation operation, MoveRequest request, Duration since, Duration timeout, Attempts attempts, Optional<Ending> ending)
        implements Reconciler<Handover> {
    /**
     * How a handover ended.
     *
     * @param problems what went wrong; empty if nothing did
     * @param overtaken whether someone's cordon or uncordon stopped it
     */
    public record Ending(List<String> problems, boolean overtaken, boolean timedOut) {
        private static final int MOST_NAMED = 5;

        /** The first few problems. The Report's {@code moves} has them all. */
        public static String summary(List<String> problems) {
            return problems.stream().limit(MOST_NAMED).collect(joining("; "))
                    + (problems.size() > MOST_NAMED ? "; and " + (problems.size() - MOST_NAMED) + " more" : "");
        }
    }

    /** Tells how the moves stand, and whether that is the handover's last word on them. */
    public record Progress(MoveStatus status, boolean last) implements Notice {}

    public static Handover begin(Operation operation, MoveRequest request, Duration since, Duration timeout) {
        return new Handover(operation, request, since, timeout, Attempts.NONE, Optional.empty());
    }

    /** One that has succeeded may be reconciled on, and takes up whatever has become due since. */
    @Override
    public Handover reconcile(ReconcileContext context, Plan.Builder plan) {
        MoveContext moves = new MoveContext(context, plan, request, attempts.after(context));
        MoveStatus status = MoveReconciler.reconcile(moves, operation);
        Optional<Ending> end = endingOf(status, context);
        plan.tell(new Progress(status, end.isPresent()));
        if (end.isPresent()) {
            return new Handover(operation, request, since, timeout, moves.attempts(), end);
        }
        operation.clusters().forEach(name -> plan.relyOn(new Ref(Cluster.TYPE, "", name)));
        if (status.isFinal()) {
            plan.relist();
        } else {
            plan.await(describeWaits(status, context.state()));
            bindingsOf(status, context.state()).forEach(binding -> plan.relyOn(binding.ref()));
        }
        if (context.view().isStale()) {
            context.running().forEach(hook -> plan.add(new Action.RunCommand(hook)));
            return new Handover(operation, request, since, timeout, attempts.after(context), end);
        }
        
        status.writes().forEach(plan::add);
        hooksToRun(status, context).forEach(hook -> plan.add(new Action.RunCommand(hook)));
        moves.cordons().forEach(cluster -> plan.add(new Action.EditCluster(cluster, cordonAgain(context.now()))));
        return new Handover(operation, request, since, timeout, moves.attempts(), end);
    }

    @Override
    public Handover stop(FedctlException cause, Consumer<Action> lastWrites) {
        return new Handover(
                operation, request, since, timeout, attempts, Optional.of(new Ending(List.of(cause.getMessage()), false, false)));
    }

    @Override
    public boolean hasEnded() {
        return ending.isPresent();
    }

    private Optional<Ending> endingOf(MoveStatus status, ReconcileContext context) {
        ReconcileContext.View view = context.view();
        List<String> problems = Stream.of(
                        status.objection().stream().map(Cause::text),
                        attempts.recordoned().stream()
                                .flatMap(cluster -> context.rejectionOf(cluster).stream()
                                        .map(error -> "cluster/" + cluster + " could not be cordoned again: " + error)),
                        status.problems().stream().map(WorkloadNote::toString))
                .flatMap(lines -> lines)
                .toList();
        boolean confirmed = !view.isStale() && (view.justListed() || (hasEnded() && problems.isEmpty()));
        if (problems.size() > status.problems().size() || (status.isFinal() && confirmed)) {
            return Optional.of(new Ending(problems, status.objection().isPresent(), false));
        }
        if (!context.isPast(since, timeout) || (status.isFinal() && !view.isStale())) {
            return Optional.empty();
        }
        String waits = status.waits().isEmpty()
                ? ""
                : " waiting for " + Words.some(status.waits().stream().map(Handover::describe).toList());
        return Optional.of(new Ending(
                Stream.concat(problems.stream(), Stream.of("timed out" + waits + view.caveat())).toList(), false, true));
    }

    /** A call goes on for as long as its move waits and wants no other, so a copy that falters for a moment ends none. */
    private static Stream<Hook> hooksToRun(MoveStatus status, ReconcileContext context) {
        Set<Workload.Id> patient = status.waits().stream().map(WorkloadNote::workload).collect(toCollection(HashSet::new));
        status.hooks().forEach(hook -> patient.remove(hook.workload()));
        return Stream.concat(
                status.hooks().stream(),
                context.running().stream()
                        .filter(Hook.class::isInstance)
                        .map(Hook.class::cast)
                        .filter(hook -> patient.contains(hook.workload())));
    }

    private Edit cordonAgain(Instant now) {
        TaintAttribution own = request.attribution();
        String reason = own.reason().isEmpty() ? "its workloads did not run after a restore" : own.reason();
        return Karmada.CORDON.on(new TaintAttribution(own.by(), now, reason, own.ttl(), own.plan()));
    }

    private static Stream<Binding> bindingsOf(MoveStatus status, FleetState state) {
        return Stream.concat(
                status.writes().stream().map(Action.WriteBinding::binding),
                status.waits().stream().flatMap(wait -> state.binding(Binding.key(wait.workload())).stream()));
    }

    private List<String> describeWaits(MoveStatus status, FleetState state) {
        return status.waits().stream()
                .filter(wait -> !(wait.cause() instanceof Cause.HoldingDependencies))
                .map(wait -> describe(wait) + timeLeft(wait, state))
                .toList();
    }

    private static String describe(WorkloadNote wait) {
        return wait.workload() + " (" + wait.cause().text() + ")";
    }

    /** In whole minutes, so that a log gets a line a minute. */
    private String timeLeft(WorkloadNote wait, FleetState state) {
        return state.binding(Binding.key(wait.workload()))
                .flatMap(Move::of)
                .filter(move -> !move.isGoingBack()
                        && (!move.empties() || move.clusters().stream().allMatch(state::isReady)))
                .flatMap(request::deadlineOf)
                .map(deadline -> Duration.between(state.now(), deadline).plusSeconds(59).toMinutes())
                .map(minutes -> "; goes back within " + Math.max(1, minutes) + "m")
                .orElse("");
    }
}
