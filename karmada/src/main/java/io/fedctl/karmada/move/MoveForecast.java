package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the reconciler will put each binding if all goes well. It reads the same policies and intents, and takes a move that
 * is under way through the same phases, against an {@link IdealKarmada}.
 */
public final class MoveForecast {
    /** More than any move needs. One that the scheduler keeps undoing would never end. */
    private static final int MOST_WRITES = 30;

    private final Operation operation;
    private final FleetState state;
    private final MovePolicies policies;

    /** For a state whose clusters are already as the operation leaves them. */
    public MoveForecast(Operation operation, FleetState state) {
        this.operation = operation;
        this.state = state;
        this.policies = new MovePolicies(operation, state);
    }

    /** Empty where fedctl does nothing, or leaves the choice to the scheduler, so that the forecast of Karmada holds. */
    public Optional<Prediction> of(Binding binding) {
        MovePolicy policy = policies.of(binding);
        boolean drained = drains() && Copies.own(binding).hasAny(operation.clusters());
        if (policy.isLeftOut()) {
            return drained && !binding.onlyFollows() ? staying(binding, new Cause.LeftOut()) : Optional.empty();
        }
        Phase phase = Phase.of(binding);
        if (phase instanceof Phase.Moving moving) {
            return ofMove(binding, policy, moving.move());
        }
        if (phase instanceof Phase.Unreadable unreadable) {
            return drained ? staying(binding, unreadable.why()) : Optional.empty();
        }
        if (drained && policy.behaviour() instanceof MovePolicy.StaysPut stays) {
            return staying(binding, stays.why());
        }
        if (policy.behaviour() instanceof MovePolicy.Waits waits
                && waits.why() instanceof Cause.LeftToEnd
                && !binding.kind().recurs()) {
            return staying(binding, waits.why());
        }
        if (operation instanceof DrainOperation drain && !policy.keptOn().isEmpty()) {
            Placement after = binding.placed()
                    .without(drain.departures(binding, policy, state).clusters());
            return Optional.of(prediction(
                    binding, after, false, List.copyOf(policy.keptOn().values())));
        }
        boolean unbars = unbars(binding);
        boolean schedulersChoice = drains() && Copies.held(binding).isEmpty() && !unbars;
        return !schedulersChoice && operation.intent(binding, policy, state) instanceof Intent.Start start
                ? Optional.of(start.proposal().get())
                        .filter(next -> unbars || next.goal().route() != Goal.Route.SCHEDULED)
                        .map(next -> arriving(binding, next, List.of()))
                : Optional.empty();
    }

    public MovePolicies policies() {
        return policies;
    }

    /** Whether a binding's replicas shift a few at a time, for lack of room to surge. */
    public boolean isPaced(Binding binding) {
        Phase phase = Phase.of(binding);
        if (phase instanceof Phase.Moving moving) {
            return moving.move().goal().route() == Goal.Route.PACED;
        }
        return !drains()
                && intent(binding, phase) instanceof Intent.Start start
                && start.proposal().get().goal().route() == Goal.Route.PACED;
    }

    /** What can be told now to keep the operation from succeeding. */
    public List<WorkloadNote> problems(Set<Hook.Point> hooks) {
        List<WorkloadNote> problems = new ArrayList<>();
        for (Binding binding : state.bindings()) {
            Phase phase = Phase.of(binding);
            if (phase instanceof Phase.Moving moving) {
                operation
                        .lacksHook(moving.move(), hooks)
                        .filter(why -> concerns(binding))
                        .ifPresent(why -> problems.add(new WorkloadNote(binding.id(), operation.setback(why))));
            } else if (intent(binding, phase) instanceof Intent.Blocked blocked) {
                problems.add(new WorkloadNote(binding.id(), operation.setback(blocked.why())));
            }
        }
        return problems;
    }

    /** What the operation will remark on without moving it. */
    public List<WorkloadNote> remarks() {
        return state.bindings().stream()
                .flatMap(binding -> Phase.of(binding) instanceof Phase.Away away
                                && intent(binding, away) instanceof Intent.Tidy tidy
                        ? tidy.remarks().stream().map(remark -> new WorkloadNote(binding.id(), remark))
                        : Stream.empty())
                .toList();
    }

    /** Whether the operation has anything to write to a binding. */
    public boolean concerns(Binding binding) {
        Phase phase = Phase.of(binding);
        return phase instanceof Phase.Moving moving
                ? !policies.of(binding).isLeftOut() && operation.drives(binding, moving.move(), state)
                : !(intent(binding, phase) instanceof Intent.Stay);
    }

    /** The fleet once the bindings are placed as predicted, with the old copies of what serves others still held. */
    public FleetState after(Function<Binding, Optional<Placement>> predicted) {
        FleetState moved = state.withBindings(state.bindings().stream()
                .map(binding -> predicted
                        .apply(binding)
                        .map(placement -> arrived(binding, placement))
                        .orElse(binding))
                .toList());
        // A DaemonSet that nothing keeps goes first, and then needs nothing itself.
        RetentionRules retention = new RetentionRules(moved);
        return moved.withBindings(moved.bindings().stream()
                .map(binding -> {
                    if (binding.role() != Role.DAEMON) {
                        return binding;
                    }
                    BindingEditor editor = new BindingEditor(binding, moved);
                    Copies.held(binding)
                            .where(cluster ->
                                    retention.whyKept(binding, cluster).isEmpty())
                            .clusters()
                            .forEach(editor::letGo);
                    return new Binding(editor.edited());
                })
                .toList());
    }

    private Binding arrived(Binding binding, Placement placement) {
        MovePolicy policy = policies.of(binding);
        if (policy.isLeftOut() || binding.onlyFollows()) {
            return binding;
        }
        BindingEditor editor =
                new BindingEditor(binding, state).place(placement).endMove();
        Placement copies = Copies.own(binding);
        copies.clusters().forEach(editor::letGo);
        if (policy.servesOthers()) {
            copies.without(placement.clusters()).clusters().forEach(cluster -> editor.hold(cluster, 0));
        }
        if (!drains()) {
            editor.record(MovedFrom.of(binding).without(placement.clusters()));
        }
        return new Binding(editor.edited());
    }

    private Optional<Prediction> ofMove(Binding binding, MovePolicy policy, Move move) {
        boolean leaving = operation.leads(move) && move.empties();
        if (leaving && binding.purgesDirectly() && !Copies.own(binding).hasAny(move.clusters())) {
            return new Destinations(binding, state)
                    .whyStrandedOff(move.clusters())
                    .filter(why -> Health.isUnplaced(binding))
                    .map(why -> prediction(binding, binding.placed(), true, List.of(why)));
        }
        if (!operation.drives(binding, move, state)
                || (leaving && move.goal().route() == Goal.Route.SCHEDULED && !unbars(binding))) {
            return Optional.empty();
        }
        return operation
                .retry(binding, policy, move, state)
                .map(next -> arriving(binding, next, List.of()))
                .or(() -> playedOut(binding, policy, move));
    }

    /** Empty if the move cannot turn back, and so stays as Karmada has it. */
    private Optional<Prediction> playedOut(Binding binding, MovePolicy policy, Move move) {
        Cause takenBack = move.empties() ? new Cause.DrainTakenBack() : new Cause.ReturnTakenBack();
        Cause why = operation.reverses(move) ? takenBack : new Cause.MoveFinished();
        IdealKarmada karmada = new IdealKarmada(state);
        Binding now = karmada.answer(binding.resource());
        for (int writes = 0; writes < MOST_WRITES && Phase.of(now) instanceof Phase.Moving moving; writes++) {
            ActiveMove active = new ActiveMove(now, policy, moving.move(), state, Reader.NONE);
            MovePhase phase = operation.reverses(moving.move())
                    ? new MovePhase.TurningBack(active, "", Optional.empty())
                    : MovePhases.of(active);
            Step step = phase.write();
            if (step instanceof Step.Wait wait) {
                return Optional.of(prediction(binding, now.placed(), false, List.of(wait.why())));
            }
            if (!(step instanceof Step.Write write)) {
                return Optional.empty();
            }
            now = karmada.answer(write.after());
        }
        Placement end = now.placed();
        boolean stranded = drains() && !policy.servesOthers() && end.total() < binding.replicas();
        return Optional.of(eventually(now, policy)
                .map(next -> arriving(binding, next, List.of(why)))
                .orElseGet(() -> prediction(binding, end, stranded, List.of(why))));
    }

    /** The operation may move a binding again once its move has ended. A toleration or a running Job only puts that off. */
    private Optional<Proposal> eventually(Binding binding, MovePolicy policy) {
        Intent intent = operation.intent(binding, policy, state);
        if (operation instanceof DrainOperation drain && intent instanceof Intent.Later) {
            return Optional.of(drain.propose(
                    binding, drain.departures(binding, policy, state).clusters(), state));
        }
        return intent instanceof Intent.Start start
                ? Optional.of(start.proposal().get())
                : Optional.empty();
    }

    private Intent intent(Binding binding, Phase phase) {
        return operation.intent(binding, policies.of(binding), phase, state);
    }

    private Prediction arriving(Binding binding, Proposal proposal, List<Cause> earlier) {
        Goal goal = proposal.goal();
        List<Cause> why = new ArrayList<>(earlier);
        why.add(proposal.why());
        if (goal.route() == Goal.Route.PACED) {
            why.add(new Cause.Paced());
        }
        boolean partial = goal.placement().isEmpty() || goal.placement().total() < binding.replicas();
        return prediction(binding, goal.placement(), partial && goal.route() == Goal.Route.SCHEDULED, why);
    }

    private Optional<Prediction> staying(Binding binding, Cause why) {
        return Optional.of(prediction(binding, binding.placed(), false, List.of(why)));
    }

    private Prediction prediction(Binding binding, Placement after, boolean stranded, List<Cause> why) {
        Placement evicted = binding.placed()
                .where(cluster -> drains() && operation.clusters().contains(cluster) && !after.has(cluster));
        List<String> words = why.stream().map(Cause::text).toList();
        return Prediction.of(
                binding.id(), binding.placed(), evicted.clusters(), after, null, stranded, words, List.of());
    }

    /** Karmada's own forecast would take such a bar for lasting. */
    private boolean unbars(Binding binding) {
        return !binding.tasks().isEmpty()
                && !operation.clusters().containsAll(RetentionRules.needlessBars(binding, state));
    }

    private boolean drains() {
        return operation.direction() == Move.Direction.DRAIN;
    }
}
