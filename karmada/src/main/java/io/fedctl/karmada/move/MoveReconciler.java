package io.fedctl.karmada.move;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.reconcile.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Decides all that a drain, a restore or an uncordon does next. It is pure and level-triggered: the same inputs give the
 * same plan, and nothing but the objects says how far a move has come.
 */
final class MoveReconciler {
    private final MoveContext pass;
    private final FleetState state;
    private final Operation operation;
    private final DependencyHolds dependencies;
    private final StartOrder order;
    private final Map<String, Step> steps = new TreeMap<>();
    private final Map<Binding, Intent.Start> starts = new LinkedHashMap<>();
    private int queued;

    private MoveReconciler(MoveContext pass, Operation operation) {
        this.pass = pass;
        this.state = pass.state();
        this.operation = operation.on(state);
        this.dependencies = new DependencyHolds(pass);
        this.order = new StartOrder(operation.direction(), pass.options().maxMoving());
    }

    static MoveStatus reconcile(MoveContext context, Operation operation) {
        return new MoveReconciler(context, operation).reconcile();
    }

    private MoveStatus reconcile() {
        Optional<Cause> objection = objection();
        if (objection.isPresent()) {
            return new MoveStatus(operation, List.of(), List.of(), List.of(), List.of(), 0, objection);
        }
        Predicate<Binding> chosen = operation.scope().in(state);
        List<Binding> holding = new ArrayList<>();
        for (Binding binding : state.bindings()) {
            if (binding.resource().isTerminating() || pass.isUnwritable(binding)) {
                continue;
            }
            Phase phase = Phase.of(binding);
            if (chosen.test(binding)) {
                visit(binding, phase);
            }
            if (!binding.tasks().isEmpty() && (phase instanceof Phase.Home || phase instanceof Phase.Away)) {
                holding.add(binding);
            }
        }
        startMoves();
        boolean quiet = steps.isEmpty() && queued == 0 && pass.failures().isEmpty();
        steps.putAll(dependencies.steps());
        HoldCollector collector = new HoldCollector(pass, operation, new RetentionRules(state));
        holding.stream()
                .filter(binding -> !steps.containsKey(binding.key()) && !starts.containsKey(binding))
                .forEach(
                        binding -> collector.collect(binding, quiet).ifPresent(step -> steps.put(binding.key(), step)));
        return assemble();
    }

    /** The cordon settles which of two opposite runs goes on. */
    private Optional<Cause> objection() {
        boolean drains = operation.direction() == Move.Direction.DRAIN;
        return operation.clusters().stream()
                .sorted()
                .filter(cluster -> !(operation instanceof UncordonOperation)
                        && state.isCordoned(cluster) != drains
                        && !pass.hasRecordoned(cluster))
                .findFirst()
                .map(cluster -> drains ? new Cause.Uncordoned(cluster) : new Cause.Cordoned(cluster));
    }

    private void visit(Binding binding, Phase phase) {
        if (phase instanceof Phase.Moving moving) {
            Move move = moving.move();
            if (operation.reverses(move) || operation.follows(binding, move, state)) {
                // A workload that is on some other errand may well have to move again afterwards.
                boolean own = move.direction() == operation.direction()
                        && move.isAbout(operation.clusters())
                        && !move.isGoingBack();
                StartOrder.Rank rank =
                        rank(binding, move.origin().placement(), own ? move.destination(binding) : Placement.NOWHERE);
                Step step = advance(binding, move);
                steps.put(binding.key(), step);
                order.await(binding, rank);
                if (!(step instanceof Step.Blocked)) {
                    order.occupy(rank);
                }
            }
            return;
        }
        Intent intent = operation.intent(binding, phase, state);
        if (intent instanceof Intent.Start start) {
            starts.put(binding, start);
        } else if (intent instanceof Intent.Tidy tidy) {
            steps.put(binding.key(), new Step.Write(tidy.after(), tidy.remarks()));
        } else if (intent instanceof Intent.Later later) {
            steps.put(binding.key(), new Step.Wait(later.why()));
            order.await(binding, binding.servesOthers() ? StartOrder.Rank.SERVING : StartOrder.Rank.MOVING);
        } else if (intent instanceof Intent.Blocked blocked && !hasClosedAgain()) {
            block(binding, blocked.why());
        }
    }

    /** The cordon that a failed restore has put back is a result of the failure, and must not be named in its place. */
    private boolean hasClosedAgain() {
        return !pass.failures().isEmpty() && operation.clusters().stream().allMatch(pass::hasRecordoned);
    }

    private Step advance(Binding binding, Move move) {
        Optional<Cause> lacking = operation.lacksHook(move, pass.options().hooks());
        if (lacking.isPresent()) {
            return new Step.Blocked(operation.setback(lacking.get()));
        }
        if (move.since().isEmpty()) {
            Move.Progress noted = move.progress();
            return Step.write(new BindingEditor(binding, state)
                    .record(move.with(new Move.Progress(
                            noted.stage(),
                            Optional.of(state.now()),
                            noted.sizes(),
                            noted.revisions(),
                            noted.podLabels()))));
        }
        if (operation.reverses(move)) {
            return Reversals.of(pass, binding, move, Optional.empty());
        }
        if (!move.isGoingBack()) {
            pass.follow(move);
        } else if (move.direction() == operation.direction() && move.isAbout(operation.clusters())) {
            if (pass.hasFollowed(move)) {
                pass.fail(
                        binding,
                        move.setback()
                                .map(setback -> setback.timedOut() ? new Cause.TimedOut(setback.why()) : new Cause.TakenBack(setback.why()))
                                .orElse(new Cause.TakenBackByOthers()));
            } else if (pass.failures().isEmpty() && operation.intent(binding, state) instanceof Intent.Start start) {
                return begin(binding, start.proposal().get().resuming(move));
            }
        }
        MoveSteps next = new MoveSteps(pass, dependencies, binding, move);
        return new MoveDeadline(pass, operation, binding, move)
                .apply(whyFatal(binding, move).<Step>map(Step.Blocked::new).orElseGet(next::next), next);
    }

    /** A workload whose old copy goes first must have a place to go to at that moment, whatever the gate saw earlier. */
    private Optional<Cause> whyFatal(Binding binding, Move move) {
        boolean aboutToStop = move.direction() == Move.Direction.DRAIN
                && !move.isGoingBack()
                && !move.stage().isPlaced()
                && !binding.servesOthers()
                && binding.purgesDirectly();
        return aboutToStop && !operation.abandons(binding)
                ? new Destinations(binding, state).whyStrandedOff(move.clusters())
                : Optional.empty();
    }

    /** After a failure no move begins, but for a copy that the scheduler has brought home by itself, which must be judged too. */
    private void startMoves() {
        queued = starts.size();
        startEvacuations();
        if (!pass.failures().isEmpty()) {
            starts.keySet()
                    .removeIf(binding -> pass.failures().containsKey(binding.key())
                            || operation.direction() == Move.Direction.DRAIN
                            || !binding.placed().hasAny(operation.clusters())
                            || new Destinations(binding, state).isDivided());
        }
        Map<StartOrder.Rank, Map<Binding, Proposal>> waiting = new EnumMap<>(StartOrder.Rank.class);
        starts.forEach((binding, start) -> {
            if (binding.servesOthers()) {
                order.await(binding, StartOrder.Rank.SERVING);
                if (order.hasRoomFor(binding)) {
                    start(binding, start.proposal().get(), StartOrder.Rank.SERVING);
                }
            }
        });
        starts.forEach((binding, start) -> {
            if (binding.servesOthers()) {
                return;
            }
            if (!order.hasRoomFor(binding)) {
                order.await(binding, order.workloads().get(0));
                return;
            }
            Proposal proposal = start.proposal().get();
            StartOrder.Rank rank =
                    rank(binding, proposal.origin().placement(), proposal.goal().placement());
            order.await(binding, rank);
            if (rank == order.workloads().get(0)) {
                start(binding, proposal, rank);
            } else {
                waiting.computeIfAbsent(rank, unused -> new LinkedHashMap<>()).put(binding, proposal);
            }
        });
        waiting.forEach((rank, proposals) -> proposals.forEach((binding, proposal) -> {
            if (order.isTurnOf(binding, rank) && order.hasRoomFor(binding)) {
                start(binding, proposal, rank);
            }
        }));
    }

    /** What leaves a cluster that is down runs nowhere meanwhile, so it waits for no other move. Only hooks still take turns. */
    private void startEvacuations() {
        for (Binding binding : List.copyOf(starts.keySet())) {
            boolean down = operation.direction() == Move.Direction.DRAIN
                    && operation.clusters().stream()
                            .filter(binding.placed()::has)
                            .noneMatch(state::isReady);
            if (down && !pass.failures().containsKey(binding.key())) {
                Intent.Start start = requireNonNull(starts.remove(binding));
                if (pass.options().hooks().isEmpty() || binding.servesOthers() || order.hasSlot()) {
                    Proposal proposal = start.proposal().get();
                    start(
                            binding,
                            proposal,
                            rank(
                                    binding,
                                    proposal.origin().placement(),
                                    proposal.goal().placement()));
                }
            }
        }
    }

    private void start(Binding binding, Proposal proposal, StartOrder.Rank rank) {
        Optional<Step> early = VolumeGuard.check(pass, binding, proposal.goal().placement())
                .or(() -> rank == StartOrder.Rank.MOVING
                        ? pass.await(proposal.beforeMove(binding)).map(why -> beforeMove(binding, why))
                        : Optional.empty());
        if (early.orElse(null) instanceof Step.Blocked blocked) {
            block(binding, blocked.why());
            return;
        }
        steps.put(binding.key(), early.orElseGet(() -> begin(binding, proposal)));
        order.occupy(rank);
        queued--;
    }

    /** The hook's time is this process's own, since nothing is written until it has succeeded. */
    private Step beforeMove(Binding binding, Cause why) {
        Duration timeout = pass.options().moveTimeout();
        if (timeout.isZero() || !pass.timer("before-move", binding.key()).hasLasted(timeout)) {
            return new Step.Wait(why);
        }
        pass.giveUpHooks(binding);
        pass.fail(binding, operation.setback(why));
        return new Step.Blocked(why);
    }

    private Step begin(Binding binding, Proposal proposal) {
        return Step.write(new BindingEditor(binding, state)
                .record(proposal.begin(binding, pass))
                .record(proposal.atOrigin()));
    }

    /** What cannot leave keeps the residents there. What cannot return keeps away only what it serves. */
    private void block(Binding binding, Cause why) {
        steps.put(binding.key(), new Step.Blocked(operation.setback(why)));
        if (binding.servesOthers() || operation.direction() == Move.Direction.DRAIN) {
            order.await(binding, binding.servesOthers() ? StartOrder.Rank.SERVING : StartOrder.Rank.MOVING);
        }
    }

    /** A resident, such as a gateway on every cluster, only gains a copy or only loses one. */
    private StartOrder.Rank rank(Binding binding, Placement from, Placement to) {
        if (binding.servesOthers()) {
            return StartOrder.Rank.SERVING;
        }
        boolean moves = new Destinations(binding, state).isDivided()
                || to.isEmpty()
                || !(from.clusters().containsAll(to.clusters()) || to.clusters().containsAll(from.clusters()));
        return moves ? StartOrder.Rank.MOVING : StartOrder.Rank.RESIDENT;
    }

    private MoveStatus assemble() {
        List<Action.WriteBinding> writes = new ArrayList<>();
        List<WorkloadNote> waits = new ArrayList<>();
        Map<String, Cause> problems = new LinkedHashMap<>(pass.failures());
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
        return new MoveStatus(operation, writes, pass.hooksDue(), waits, notes, queued, Optional.empty());
    }
}
