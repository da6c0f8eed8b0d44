package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        Operation operation,
        MoveRequest request,
        Duration since,
        Duration timeout,
        Attempts attempts,
        Optional<Ending> ending)
        implements Reconciler<Handover> {
    /**
     * How a handover ended.
     *
     * @param problems what went wrong; empty if nothing did
     * @param overtaken whether someone's cordon or uncordon stopped it
     * @param restarting whether it has yet to start the workloads that it has stopped
     */
    public record Ending(List<String> problems, boolean overtaken, boolean timedOut, boolean restarting) {
        private static final int MOST_NAMED = 5;

        Ending(List<String> problems, boolean overtaken, boolean timedOut) {
            this(problems, overtaken, timedOut, false);
        }

        Ending restarting(boolean still) {
            return new Ending(problems, overtaken, timedOut, still);
        }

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
        MoveContext moves = new MoveContext(context, plan, operation, request, attempts.after(context));
        if (context.isInterrupted() || ending.filter(Ending::restarting).isPresent()) {
            boolean givenUp = ending.isPresent() && context.isPast(since, Restart.PATIENCE);
            boolean due = !givenUp && new Restart(moves).plan(plan);
            return new Handover(
                    operation, request, since, timeout, moves.attempts(), ending.map(end -> end.restarting(due)));
        }
        MoveStatus status = MoveReconciler.reconcile(moves, operation);
        TrafficSwitching traffic = new TrafficSwitching(moves, status, context.running());
        List<Action> doubts = traffic.doubts();
        if (!doubts.isEmpty()) {
            doubts.forEach(plan::add);
            return new Handover(operation, request, since, timeout, moves.attempts(), Optional.empty());
        }
        boolean mayStop = status.isAtBarrier() && status.waitsFor(Cause.ReadyToStop.class) && !traffic.isRecovering();
        Attempts tried = moves.attempts().deciding(traffic.abort(), mayStop);
        // Time in which a copy gets further does not count.
        Duration from = Objects.equals(
                        tried.excused().get(Attempts.ALL), attempts.excused().get(Attempts.ALL))
                ? since
                : context.elapsed();
        Handover next = new Handover(operation, request, from, timeout, tried, ending);
        List<String> otherWaits = next.waitsBesideMoves(status, traffic, moves, context);
        Optional<Ending> end = next.endingOf(status, traffic, otherWaits, context);
        plan.tell(new Progress(status, end.isPresent()));
        if (end.isPresent()) {
            traffic.forget().forEach(plan::add);
            if (!end.get().problems().isEmpty() && tried.hasPausedAny()) {
                plan.add(new Action.DeferInterruption());
                return new Handover(
                        operation,
                        request,
                        context.elapsed(),
                        timeout,
                        tried,
                        Optional.of(end.get().restarting(true)));
            }
            return new Handover(operation, request, from, timeout, tried, end);
        }
        await(status, otherWaits, moves, plan);
        if (context.view().isStale()) {
            context.running().forEach(command -> plan.add(new Action.RunCommand(command)));
            return new Handover(operation, request, from, timeout, moves.earlier(), end);
        }
        status.writes().forEach(plan::add);
        moves.objectWrites().forEach(plan::add);
        traffic.actions().forEach(plan::add);
        commandsToRun(status, context).forEach(command -> plan.add(new Action.RunCommand(command)));
        moves.cordons().forEach(cluster -> plan.add(new Action.EditCluster(cluster, cordonAgain(context.now()))));
        return new Handover(operation, request, from, timeout, tried, end);
    }

    /** A shrunk copy's report is no part of the end state, so the timeout ends the wait for it without failing the run. */
    private List<String> waitsBesideMoves(
            MoveStatus status, TrafficSwitching traffic, MoveContext moves, ReconcileContext context) {
        boolean mayLinger = status.isFinal() && status.problems().isEmpty() && !context.isPast(since, timeout);
        List<WorkloadNote> shrunk = mayLinger ? new ShrunkCopies(moves).waits() : List.of();
        return Stream.concat(traffic.waits().stream(), shrunk.stream().map(Handover::describe))
                .toList();
    }

    private void await(MoveStatus status, List<String> otherWaits, MoveContext moves, Plan.Builder plan) {
        operation.clusters().forEach(name -> plan.relyOn(new Ref(Cluster.TYPE, "", name)));
        if (status.isFinal() && otherWaits.isEmpty()) {
            plan.relist();
            return;
        }
        plan.await(
                Stream.concat(otherWaits.stream(), describeWaits(status, moves)).toList());
        bindingsOf(status, moves.state()).forEach(binding -> plan.relyOn(binding.ref()));
        if (Stream.concat(
                        bindingsOf(status, moves.state()),
                        status.writes().stream().map(write -> new Binding(write.after())))
                .flatMap(binding -> CopyRecord.of(binding).stream())
                .anyMatch(copy -> copy.pause().isPresent())) {
            plan.add(new Action.DeferInterruption());
            plan.pause(Plan.Pause.A_MOMENT);
        }
    }

    @Override
    public Handover stop(FedctlException cause, Consumer<Action> lastWrites) {
        return new Handover(
                operation,
                request,
                since,
                timeout,
                attempts,
                Optional.of(new Ending(List.of(cause.getMessage()), false, false)));
    }

    @Override
    public boolean hasEnded() {
        return ending.filter(not(Ending::restarting)).isPresent();
    }

    private Optional<Ending> endingOf(
            MoveStatus status, TrafficSwitching traffic, List<String> otherWaits, ReconcileContext context) {
        ReconcileContext.View view = context.view();
        List<String> fatal = Stream.of(
                        status.objection().stream().map(Cause::text),
                        attempts.recordoned().stream()
                                .flatMap(cluster -> context.rejectionOf(cluster).stream()
                                        .map(error -> "cluster/" + cluster + " could not be cordoned again: " + error)),
                        // No move can end without the switch, whichever way it goes.
                        traffic.failure().stream()
                                .filter(failure -> !attempts.abort().equals(Optional.of(failure)))
                                .map(Cause::text))
                .flatMap(lines -> lines)
                .toList();
        List<String> problems = Stream.of(
                        fatal.stream(),
                        attempts.abort().stream().flatMap(why -> describeAbort(why, status)),
                        status.problems().stream().map(WorkloadNote::toString))
                .flatMap(lines -> lines)
                .toList();
        boolean idle = status.isFinal() && otherWaits.isEmpty();
        boolean confirmed = !view.isStale() && (view.justListed() || (hasEnded() && problems.isEmpty()));
        if (!fatal.isEmpty() || (idle && confirmed)) {
            return Optional.of(new Ending(problems, status.objection().isPresent(), false));
        }
        if (!context.isPast(since, timeout) || (idle && !view.isStale())) {
            return Optional.empty();
        }
        List<String> waits = Stream.concat(
                        otherWaits.stream(), status.waits().stream().map(Handover::describe))
                .toList();
        String timedOut = "timed out" + (waits.isEmpty() ? "" : " waiting for " + Words.some(waits)) + view.caveat();
        return Optional.of(
                new Ending(Stream.concat(problems.stream(), Stream.of(timedOut)).toList(), false, true));
    }

    /** A move that could not begin is not tried again after an abort, so only the abort still knows why. */
    private static Stream<String> describeAbort(Cause why, MoveStatus status) {
        if (!(why instanceof Cause.MoveFailed first)) {
            return Stream.of(why.text());
        }
        return status.problems().stream().anyMatch(problem -> problem.workload().equals(first.workload()))
                ? Stream.empty()
                : Stream.of(first.text());
    }

    /** A hook goes on while its move waits and wants no other, so a copy that falters for a moment ends none. A pass outlasts a failed read. */
    private static Stream<Command> commandsToRun(MoveStatus status, ReconcileContext context) {
        Map<Workload.Id, Cause> waits = status.waits().stream()
                .collect(toMap(WorkloadNote::workload, WorkloadNote::cause, (first, second) -> first));
        Set<Workload.Id> hooked = status.commands().stream()
                .filter(Hook.class::isInstance)
                .map(hook -> ((Hook) hook).workload())
                .collect(toSet());
        return Stream.concat(
                status.commands().stream(),
                context.running().stream()
                        .filter(command -> command instanceof Hook hook
                                ? waits.containsKey(hook.workload()) && !hooked.contains(hook.workload())
                                : command instanceof CopyPass pass
                                        && waits.get(pass.workload()) instanceof Cause.ProbeFailed));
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

    private static Stream<String> describeWaits(MoveStatus status, MoveContext moves) {
        return status.waits().stream()
                .filter(wait -> !(wait.cause() instanceof Cause.HoldingDependencies))
                .map(wait -> describe(wait) + (status.parked().contains(wait.workload()) ? "" : timeLeft(wait, moves)));
    }

    private static String describe(WorkloadNote wait) {
        return wait.workload() + " (" + wait.cause().text() + ")";
    }

    /** In whole minutes, so that a log gets a line a minute. */
    private static String timeLeft(WorkloadNote wait, MoveContext moves) {
        FleetState state = moves.state();
        return state.binding(Binding.key(wait.workload()))
                .filter(not(CopyRecord::isOn))
                .flatMap(binding -> Move.of(binding)
                        .filter(move -> !move.isGoingBack()
                                && (!move.empties() || move.clusters().stream().allMatch(state::isReady)))
                        .flatMap(move -> moves.deadlineOf(binding, move)))
                .map(deadline ->
                        Duration.between(state.now(), deadline).plusSeconds(59).toMinutes())
                .map(minutes -> "; goes back within " + Math.max(1, minutes) + "m")
                .orElse("");
    }
}
