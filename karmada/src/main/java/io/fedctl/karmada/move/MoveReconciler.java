package io.fedctl.karmada.move;

import static java.util.Comparator.comparingInt;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.reconcile.Action;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides all that a drain, a restore or an uncordon does next. It is pure and level-triggered: the same inputs give the
 * same plan, and nothing but the objects says how far a move has come.
 */
final class MoveReconciler {
    private final MoveContext context;
    private final FleetState state;
    private final Operation operation;
    private final MovePolicies policies;
    private final StartOrder order;
    private final Map<String, Step> steps = new TreeMap<>();
    private final Set<Workload.Id> parked = new HashSet<>();
    private final MoveStarter starter;

    private MoveReconciler(MoveContext context, Operation operation) {
        this.context = context;
        this.state = context.state();
        this.operation = operation;
        this.policies = new MovePolicies(operation, state);
        this.order = new StartOrder(operation.direction(), context.options().maxMoving());
        this.starter = new MoveStarter(context, order, steps, parked);
    }

    static MoveStatus reconcile(MoveContext context, Operation operation) {
        return new MoveReconciler(context, operation).reconcile();
    }

    private MoveStatus reconcile() {
        Optional<Cause> objection = objection();
        if (objection.isPresent()) {
            return new MoveStatus(operation, List.of(), List.of(), List.of(), Set.of(), List.of(), 0, objection);
        }

        List<Binding> holding = new ArrayList<>();
        List<ActiveMove> underWay = new ArrayList<>();
        for (Binding binding : state.bindings()) {
            if (binding.resource().isTerminating() || context.isUnwritable(binding)) {
                continue;
            }
            Phase phase = Phase.of(binding);
            MovePolicy policy = policies.of(binding);
            if (CopyRecord.isOn(binding) && (phase instanceof Phase.Home || phase instanceof Phase.Away)) {
                cleanUp(binding);
            } else if (!(phase instanceof Phase.Moving moving)) {
                visit(binding, policy, operation.intent(binding, policy, phase, state));
            } else if (!policy.isLeftOut() && operation.drives(binding, moving.move(), state)) {
                underWay.add(new ActiveMove(binding, policy, moving.move(), state, context));
                enrol(binding, policy);
            } else {
                doubtHook(binding, moving.move()).ifPresent(step -> steps.put(binding.key(), step));
            }
            if (!binding.tasks().isEmpty() && (phase instanceof Phase.Home || phase instanceof Phase.Away)) {
                holding.add(binding);
            }
        }
        Stream.concat(
                        starter.due().stream(),
                        underWay.stream()
                                .filter(active -> operation.leads(active.move()))
                                .map(ActiveMove::binding))
                .filter(Binding::servesOthers)
                .forEach(context.servingDue()::add);
        underWay.stream()
                .sorted(comparingInt(active -> context.ownerOrder().of(active.binding())))
                .forEach(this::advance);
        starter.startAll();
        endFutileOrder();
        boolean quiet = steps.isEmpty()
                && starter.queued() == 0
                && context.failures().isEmpty()
                && !context.traffic().isPending();
        steps.putAll(context.dependencies().steps());
        HoldCollector collector = new HoldCollector(context, operation, new RetentionRules(state));
        holding.stream()
                .filter(binding ->
                        !steps.containsKey(binding.key()) && !starter.due().contains(binding))
                .forEach(
                        binding -> collector.collect(binding, quiet).ifPresent(step -> steps.put(binding.key(), step)));
        if (steps.isEmpty() && context.isJustListed()) {
            removeStrayFences();
        }
        return assemble();
    }

    /** No step needs that, so a run that may not read or delete them does without. {@code status} then tells of them. */
    private void removeStrayFences() {
        for (Fence.Stray stray : Fence.straysAmong(context.read(new Probe.Listed(Fence.TYPE, "")), state)) {
            Action.WriteObject removal = new Action.WriteObject(stray.binding(), "", Fence.TYPE, stray.policy(), null);
            if (context.write(removal, new Cause.RemovingFence()) instanceof Step.Wait wait) {
                steps.put(stray.binding().key(), wait);
            }
        }
    }

    /** The cordon settles which of two opposite runs goes on. */
    private Optional<Cause> objection() {
        boolean drains = operation.direction() == Move.Direction.DRAIN;
        return operation.clusters().stream()
                .sorted()
                .filter(cluster -> !operation.onlyTakesBack()
                        && state.isCordoned(cluster) != drains
                        && !context.hasRecordoned(cluster))
                .findFirst()
                .map(cluster -> drains ? new Cause.Uncordoned(cluster) : new Cause.Cordoned(cluster));
    }

    /** What leaves a cluster that is down keeps no order, since it runs nowhere until it has moved. */
    private void enrol(Binding binding, MovePolicy policy) {
        boolean evacuated = operation.direction() == Move.Direction.DRAIN
                && operation.clusters().stream()
                        .filter(binding.whereabouts()::contains)
                        .noneMatch(state::isReady);
        if (!policy.servesOthers() && !evacuated && !operation.onlyTakesBack()) {
            context.ownerOrder().add(binding, policies.rulesOf(binding));
        }
    }

    /** Where all that is left waits its turn behind a workload that cannot move, that is the run's failure. */
    private void endFutileOrder() {
        Predicate<Step> awaitsTurn = step -> step instanceof Step.Wait wait && Parking.awaitsItsTurn(wait.why());
        if (steps.values().stream().anyMatch(awaitsTurn)
                && steps.values().stream().allMatch(awaitsTurn.or(Step.Blocked.class::isInstance))) {
            steps.forEach((key, step) -> {
                if (step instanceof Step.Blocked blocked) {
                    context.fail(state.binding(key).orElseThrow(), blocked.why());
                }
            });
        }
    }

    private void advance(ActiveMove active) {
        Binding binding = active.binding();
        Move move = active.move();
        // A workload that is on some other errand may well have to move again afterwards.
        Placement to = operation.leads(move) ? move.destination(binding) : Placement.NOWHERE;
        StartOrder.Rank rank =
                StartOrder.Rank.of(binding, active.policy(), move.origin().placement(), to, state);
        Step step = doubtHook(binding, move).orElseGet(new MoveDriver(context, operation, active)::next);
        steps.put(binding.key(), step);
        boolean isParked = step instanceof Step.Wait wait && Parking.isParked(context, active, wait.why());
        if (isParked) {
            parked.add(binding.id());
            context.excuse(binding.key());
        }
        // What follows it is held back by the switch too, so it may get ready meanwhile.
        if (!isParked
                || (context.traffic().switched().isEmpty()
                        && step.cause()
                                .filter(Cause.LeavesAfter.class::isInstance)
                                .isEmpty())) {
            order.await(binding, rank);
        }
        if (!isParked && !(step instanceof Step.Blocked)) {
            order.occupy(rank);
        }
    }

    /** The write that has a move's hook called again, if an earlier call by this process may have come after it. */
    private Optional<Step> doubtHook(Binding binding, Move move) {
        return context.hasOverlappingHook(binding, move)
                ? Optional.of(
                        Step.write(new BindingEditor(binding, state).record(move.with(Move.ReleaseHook.IN_DOUBT))))
                : Optional.empty();
    }

    /** What a finished copy has left is removed by whichever run comes next, but fails only one that it concerns. */
    private void cleanUp(Binding binding) {
        Step step = new CopyCleanup(context, binding, CopyRecord.of(binding).orElseThrow()).afterMove();
        if (!(step instanceof Step.Blocked)
                || operation.concerns(binding)
                || MovedFrom.of(binding).hasLeft(operation.clusters())) {
            steps.put(binding.key(), step);
        }
    }

    private void visit(Binding binding, MovePolicy policy, Intent intent) {
        if (!(intent instanceof Intent.Stay || intent instanceof Intent.Tidy)) {
            enrol(binding, policy);
        }
        if (intent instanceof Intent.Later later && later.why() instanceof Cause.LeftToEnd) {
            context.ownerOrder().arrive(binding);
        }
        if (intent instanceof Intent.Start start) {
            starter.add(binding, policy, start);
        } else if (intent instanceof Intent.Tidy tidy) {
            steps.put(binding.key(), new Step.Write(tidy.after(), tidy.remarks()));
        } else if (intent instanceof Intent.Later later) {
            steps.put(binding.key(), new Step.Wait(later.why()));
            order.await(binding, policy.servesOthers() ? StartOrder.Rank.SERVING : StartOrder.Rank.MOVING);
        } else if (intent instanceof Intent.Blocked blocked && !hasClosedAgain()) {
            starter.block(binding, policy, blocked.why());
        }
    }

    /** The cordon that a failed restore has put back is a result of the failure, and must not be named in its place. */
    private boolean hasClosedAgain() {
        return !context.failures().isEmpty() && operation.clusters().stream().allMatch(context::hasRecordoned);
    }

    private MoveStatus assemble() {
        List<Action.WriteBinding> writes = new ArrayList<>();
        List<WorkloadNote> waits = new ArrayList<>();
        Map<String, Cause> problems = new LinkedHashMap<>(context.failures());
        steps.forEach((key, step) -> {
            Binding binding = state.binding(key).orElseThrow();
            if (step instanceof Step.Write write) {
                writes.add(new Action.WriteBinding(binding, write.after(), write.remarks()));
            } else if (step instanceof Step.Wait wait) {
                waits.add(new WorkloadNote(binding.id(), wait.why()));
            } else {
                problems.put(key, ((Step.Blocked) step).why());
            }
        });
        List<WorkloadNote> notes = problems.entrySet().stream()
                .flatMap(
                        problem -> state
                                .binding(problem.getKey())
                                .map(binding -> new WorkloadNote(binding.id(), problem.getValue()))
                                .stream())
                .toList();
        return new MoveStatus(
                operation, writes, context.commandsDue(), waits, parked, notes, starter.queued(), Optional.empty());
    }
}
