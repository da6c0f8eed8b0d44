package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.reconcile.Notice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Switches the traffic of an operation's clusters: make all, switch, then break. Each stage is stored on the cluster before it
 * is acted on, so a later run knows of it, whatever its flags.
 */
final class TrafficSwitching {
    /** How long a cluster's switch is kept off for a workload there that was never moved, and does not run. */
    private static final Duration RECOVERY = Duration.ofMinutes(2);

    private final MoveContext context;
    private final TrafficGate gate;
    private final MoveStatus status;
    private final Set<Command> running;
    private final List<Action> actions = new ArrayList<>();
    private final List<String> waits = new ArrayList<>();
    private Optional<Cause> failure = Optional.empty();
    private boolean recovering;

    TrafficSwitching(MoveContext context, MoveStatus status, Set<Command> running) {
        this.context = context;
        this.gate = context.traffic();
        this.status = status;
        this.running = running;
        gate.switched().stream().sorted().forEach(this::reconcile);
    }

    List<Action> actions() {
        return actions;
    }

    /**
     * Where another run has switched a cluster while this one's opposite command was at work, nobody knows which came last. These
     * writes have that switch made again, and come before all else.
     */
    List<Action> doubts() {
        return gate.switched().stream()
                .filter(cluster -> {
                    TrafficState now = gate.stateOf(cluster).orElse(TrafficState.ON);
                    TrafficCommand opposite = new TrafficCommand(cluster, !now.on());
                    return now.stage() != TrafficState.Stage.SWITCHING
                            && (running.contains(opposite)
                                    || context.resultOf(opposite).isPresent());
                })
                .<Action>map(cluster -> new Action.StoreRecord(cluster, TrafficSwitching::inDoubt, true))
                .toList();
    }

    private static Resource inDoubt(Resource cluster) {
        boolean on = TrafficState.of(cluster).orElse(TrafficState.ON).on();
        return cluster.withAnnotation(
                TrafficState.ANNOTATION, new TrafficState(on, TrafficState.Stage.SWITCHING).text());
    }

    /** What it waits for, a line each; empty if it is not at work. */
    List<String> waits() {
        return waits;
    }

    /** Whether the switch could not be made yet, whatever the moves do. */
    boolean isRecovering() {
        return recovering;
    }

    /** Why the command is given up. */
    Optional<Cause> failure() {
        return failure;
    }

    /** Why the moves that wait for the switch will wait in vain. */
    Optional<Cause> abort() {
        return failure.or(() -> status.problems().stream()
                .filter(any -> gate.isPending())
                .findFirst()
                .map(problem -> new Cause.MoveFailed(problem.workload(), problem.cause())));
    }

    /** The writes that end the record of each cluster that is switched on, and has no move left. */
    List<Action> forget() {
        return gate.operation().clusters().stream()
                .filter(cluster ->
                        gate.stateOf(cluster).filter(now -> now.isSettled(true)).isPresent())
                .filter(gate::isAtRest)
                .<Action>map(cluster -> new Action.StoreRecord(
                        cluster, each -> each.withAnnotation(TrafficState.ANNOTATION, null), false))
                .toList();
    }

    private void reconcile(String cluster) {
        TrafficState now = gate.stateOf(cluster).orElse(null);
        List<Workload.Id> unready =
                gate.goal() && (now == null || !now.on() || now.stage() == TrafficState.Stage.SWITCHING)
                        ? notRunningOn(cluster)
                        : List.of();
        context.forget(command -> command instanceof TrafficCommand call
                && call.cluster().equals(cluster)
                && !new TrafficState(call.on(), TrafficState.Stage.SWITCHING).equals(now));
        Optional<Boolean> wanted = wanted(cluster);
        if (!unready.isEmpty() && !context.timer("recovery", cluster).hasLasted(context.patience(RECOVERY))) {
            recovering = true;
            waits.add("cluster " + cluster + " to be switched on, once these run there: " + Words.some(unready));
            wanted = Optional.empty();
        }
        if (wanted.orElse(false) && !unready.isEmpty()) {
            context.tell(new Notice.Remark(
                    "cluster " + cluster + " is switched on although these do not run there: " + Words.some(unready)));
        }
        if (wanted.isPresent() && (now == null || now.on() != wanted.get())) {
            store(cluster, new TrafficState(wanted.get(), TrafficState.Stage.SWITCHING));
        } else if (now == null) {
            if (!status.isFinal()) {
                // A cluster that is to be drained serves. Of one that is to be restored, nothing is known.
                store(
                        cluster,
                        new TrafficState(
                                true, gate.goal() ? TrafficState.Stage.SWITCHING : TrafficState.Stage.SETTLED));
            }
        } else if (now.stage() == TrafficState.Stage.SWITCHING) {
            TrafficCommand command = new TrafficCommand(cluster, now.on());
            if (wanted.isPresent()
                    || running.contains(command)
                    || context.resultOf(command)
                            .filter(last -> last.error().isEmpty())
                            .isPresent()) {
                run(command);
            }
        } else if (now.stage() == TrafficState.Stage.SWITCHED) {
            boolean nothingGoes = now.on() && status.isFinal() && gate.isAtRest(cluster);
            if (context.timer("switched", cluster, now.on())
                    .hasLasted(nothingGoes ? Duration.ZERO : context.options().trafficWait())) {
                store(cluster, new TrafficState(now.on(), TrafficState.Stage.SETTLED));
            } else {
                waits.add("the traffic of cluster " + cluster + " to follow the switch");
            }
        }
    }

    /** The position that is due now. A cluster that is down serves nobody, so it is switched off first. */
    private Optional<Boolean> wanted(String cluster) {
        if (!gate.goal() && !context.state().isReady(cluster)) {
            return Optional.of(false);
        }
        if (status.isFinal()) {
            return Optional.of(gate.goal())
                    .filter(goal -> status.problems().isEmpty()
                            && context.earlier().abort().isEmpty()
                            && gate.mayReachGoal(cluster));
        }
        Set<Optional<Boolean>> positions = status.waits().stream()
                .map(WorkloadNote::cause)
                .filter(cause -> !(cause instanceof Cause.TrafficSettling settling)
                        || settling.cluster().equals(cluster))
                .filter(cause -> !(cause instanceof Cause.ArrivesAfter))
                .map(cause -> cause instanceof Cause.AwaitingSwitch awaiting
                        ? Optional.of(awaiting.position().equals("on"))
                        : Optional.<Boolean>empty())
                .collect(toSet());
        boolean calledOff =
                context.earlier().abort().isPresent() || !status.problems().isEmpty();
        // A move that an earlier run has turned back ends first, while every other still has both its copies.
        return status.writes().isEmpty() && !positions.contains(Optional.<Boolean>empty())
                ? Stream.of(!gate.goal(), gate.goal())
                        .filter(on -> positions.contains(Optional.of(on)) && (on != gate.goal() || !calledOff))
                        .findFirst()
                : Optional.empty();
    }

    private void run(TrafficCommand command) {
        Optional<CommandResult> last = context.resultOf(command);
        String cluster = command.cluster();
        Duration timeout = context.options().moveTimeout();
        if (last.filter(result -> result.error().isEmpty()).isPresent()) {
            context.tell(new Notice.Status(
                    "cluster/" + cluster + ": traffic switched " + TrafficState.position(command.on())));
            store(cluster, new TrafficState(command.on(), TrafficState.Stage.SWITCHED));
        } else if (context.timer("switching", command).hasLasted(timeout) && !timeout.isZero()) {
            failure = Optional.of(new Cause.SwitchFailed(
                    cluster, last.flatMap(CommandResult::error).orElse("it has not ended")));
        } else {
            if (running.contains(command)
                    || last.map(result -> result.isDueAgain(context.state().now()))
                            .orElse(true)) {
                actions.add(new Action.RunCommand(command));
            }
            waits.add("cluster " + cluster + " to be switched " + TrafficState.position(command.on())
                    + last.flatMap(CommandResult::error)
                            .map(error -> " (--traffic failed: " + error + ")")
                            .orElse(""));
        }
    }

    /** A record that a colleague has changed since this look is left alone, and the next look decides again. */
    private void store(String cluster, TrafficState next) {
        Optional<TrafficState> seen = gate.stateOf(cluster);
        actions.add(new Action.StoreRecord(
                cluster,
                each -> TrafficState.of(each).equals(seen)
                        ? each.withAnnotation(TrafficState.ANNOTATION, next.text())
                        : each,
                true));
        waits.add("the traffic of cluster " + cluster + " to be noted");
    }

    /** Those that have a move are judged by it. */
    private List<Workload.Id> notRunningOn(String cluster) {
        FleetState state = context.state();
        return state.bindings().stream()
                .filter(binding -> binding.placed().has(cluster)
                        && binding.role() == Role.WORKLOAD
                        && Move.of(binding).isEmpty())
                .filter(binding ->
                        Health.trouble(binding, cluster::equals, state, true).isPresent())
                .map(Binding::id)
                .toList();
    }
}
