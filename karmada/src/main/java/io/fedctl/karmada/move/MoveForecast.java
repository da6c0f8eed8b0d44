package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where the reconciler will put each binding if all goes well. It asks the same rules, so a dry run says what the run does. */
public final class MoveForecast {
    private final Operation operation;
    private final FleetState state;
    private final Predicate<Binding> chosen;

    /** For a state whose clusters are already as the operation leaves them. */
    public MoveForecast(Operation operation, FleetState state) {
        this.operation = operation.on(state);
        this.state = state;
        this.chosen = operation.scope().in(state);
    }

    /** Empty where fedctl does nothing, or leaves the choice to the scheduler, so that the forecast of Karmada holds. */
    public Optional<Prediction> of(Binding binding) {
        boolean drained = operation.direction() == Move.Direction.DRAIN
                && Copies.own(binding).hasAny(operation.clusters());
        if (!chosen.test(binding)) {
            return drained && !binding.onlyFollows() ? staying(binding, new Cause.LeftOut()) : Optional.empty();
        }
        Phase phase = Phase.of(binding);
        if (phase instanceof Phase.Moving moving) {
            return ofMove(binding, moving.move());
        }
        if (phase instanceof Phase.Unreadable unreadable) {
            return drained ? staying(binding, unreadable.why()) : Optional.empty();
        }
        if (drained && binding.role().staysPut()) {
            return staying(binding, DrainBlockers.whyPut(binding));
        }
        if (operation instanceof DrainOperation drain
                && !drain.residents().of(binding).isEmpty()) {
            Placement after =
                    binding.placed().without(drain.departures(binding, state).clusters());
            return Optional.of(prediction(
                    binding,
                    after,
                    false,
                    List.copyOf(drain.residents().of(binding).values())));
        }
        boolean schedulersChoice = operation.direction() == Move.Direction.DRAIN
                && Copies.held(binding).isEmpty();
        return schedulersChoice
                ? Optional.empty()
                : proposal(binding)
                        .filter(next -> next.goal().route() != Goal.Route.SCHEDULED)
                        .map(next -> arriving(binding, next, List.of()));
    }

    /** What can be told now to keep the operation from succeeding. */
    public List<WorkloadNote> problems(Set<Hook.Point> hooks) {
        return state.bindings().stream()
                .filter(chosen)
                .flatMap(binding ->
                        obstacle(binding, hooks)
                                .map(why -> new WorkloadNote(binding.id(), operation.setback(why)))
                                .stream())
                .toList();
    }

    private Optional<Cause> obstacle(Binding binding, Set<Hook.Point> hooks) {
        Phase phase = Phase.of(binding);
        if (phase instanceof Phase.Moving moving) {
            return concerns(binding) ? operation.lacksHook(moving.move(), hooks) : Optional.empty();
        }
        return operation.intent(binding, phase, state) instanceof Intent.Blocked blocked
                ? Optional.of(blocked.why())
                : Optional.empty();
    }

    /** What the operation will remark on without moving it. */
    public List<WorkloadNote> remarks() {
        return state.bindings().stream()
                .filter(binding -> chosen.test(binding) && Phase.of(binding) instanceof Phase.Away)
                .flatMap(binding -> operation.intent(binding, state) instanceof Intent.Tidy tidy
                        ? tidy.remarks().stream().map(remark -> new WorkloadNote(binding.id(), remark))
                        : Stream.empty())
                .toList();
    }

    /** Whether the operation has anything to write to a binding. */
    public boolean concerns(Binding binding) {
        Phase phase = Phase.of(binding);
        return chosen.test(binding)
                && (phase instanceof Phase.Moving moving
                        ? operation.follows(binding, moving.move(), state)
                        : !(operation.intent(binding, phase, state) instanceof Intent.Stay));
    }

    /** The fleet once the bindings are placed as predicted, with the old copies of what serves others still held. */
    public FleetState after(Function<Binding, Optional<Placement>> predicted) {
        FleetState moved = moved(predicted);
        // A DaemonSet that nothing keeps goes first, and then needs nothing itself.
        RetentionRules holds = new RetentionRules(moved);
        return moved.withBindings(moved.bindings().stream()
                .map(binding -> {
                    if (binding.role() != Role.DAEMON) {
                        return binding;
                    }
                    BindingEditor editor = new BindingEditor(binding, moved);
                    Copies.held(binding).clusters().stream()
                            .filter(cluster -> holds.whyKept(binding, cluster).isEmpty())
                            .forEach(editor::letGo);
                    return new Binding(editor.edited());
                })
                .toList());
    }

    private FleetState moved(Function<Binding, Optional<Placement>> predicted) {
        return state.withBindings(state.bindings().stream()
                .map(binding -> predicted
                        .apply(binding)
                        .filter(placement -> chosen.test(binding) && !binding.onlyFollows())
                        .map(placement -> {
                            BindingEditor editor = new BindingEditor(binding, state)
                                    .place(placement)
                                    .endMove();
                            Copies.own(binding).clusters().forEach(editor::letGo);
                            if (binding.servesOthers()) {
                                Copies.own(binding)
                                        .without(placement.clusters())
                                        .clusters()
                                        .forEach(cluster -> editor.hold(cluster, 0));
                            }
                            if (operation.direction() == Move.Direction.RESTORE) {
                                editor.record(MovedFrom.of(binding).without(placement.clusters()));
                            }
                            return new Binding(editor.edited());
                        })
                        .orElse(binding))
                .toList());
    }

    private Optional<Prediction> ofMove(Binding binding, Move move) {
        if (operation.reverses(move)) {
            Cause why = move.direction() == Move.Direction.DRAIN ? new Cause.DrainTakenBack() : new Cause.ReturnTakenBack();
            return new Destinations(binding, state).back(move) instanceof Destinations.Reachable back
                    ? Optional.of(onwards(binding, back.goal().position(), move.atOrigin(), why))
                    : Optional.empty();
        }
        boolean own = move.direction() == operation.direction() && move.isAbout(operation.clusters());
        if (own
                && move.empties()
                && !move.isGoingBack()
                && binding.purgesDirectly()
                && !Copies.own(binding).hasAny(move.clusters())) {
            return new Destinations(binding, state)
                    .whyStrandedOff(move.clusters())
                    .filter(why -> Health.isUnplaced(binding))
                    .map(why -> prediction(binding, binding.placed(), true, List.of(why)));
        }
        if (!operation.follows(binding, move, state)
                || (own && !move.isGoingBack() && move.goal().route() == Goal.Route.SCHEDULED && move.empties())) {
            return Optional.empty();
        }
        Optional<Proposal> resumed = own && move.isGoingBack() ? proposal(binding) : Optional.empty();
        Position end = Position.of(
                binding, move.destination(binding), move.goal().position().affinity());
        return resumed.map(next -> arriving(binding, next, List.of()))
                .or(() -> Optional.of(onwards(
                        binding,
                        end,
                        move.isGoingBack() ? move.atOrigin() : move.atGoal(),
                        new Cause.MoveFinished())));
    }

    /** Once its present move has ended, the operation may move it again. */
    private Prediction onwards(Binding binding, Position end, MovedFrom record, Cause why) {
        BindingEditor editor = new BindingEditor(binding, state)
                .place(end.placement())
                .endMove()
                .record(record);
        Binding arrived = new Binding(editor.edited());
        binding.tasks().forEach(task -> RetentionRules.letGo(arrived, task.cluster(), editor, state));
        Binding settled = new Binding(
                end.affinity().isEmpty()
                        ? editor.edited()
                        : editor.edited()
                                .with(TextNode.valueOf(end.affinity()), "status", "schedulerObservingAffinityName"));
        return eventually(settled)
                .map(next -> arriving(binding, next, List.of(why)))
                .orElseGet(() -> prediction(binding, end.placement(), false, List.of(why)));
    }

    /** A toleration or a running Job only puts a drain's move off. */
    private Optional<Proposal> eventually(Binding binding) {
        return operation instanceof DrainOperation drain && drain.intent(binding, state) instanceof Intent.Later
                ? Optional.of(
                        drain.propose(binding, drain.departures(binding, state).clusters(), state))
                : proposal(binding);
    }

    private Optional<Proposal> proposal(Binding binding) {
        return operation.intent(binding, state) instanceof Intent.Start start
                ? Optional.of(start.proposal().get())
                : Optional.empty();
    }

    private Prediction arriving(Binding binding, Proposal proposal, List<Cause> earlier) {
        Placement goal = proposal.goal().placement();
        Stream<Cause> paced =
                proposal.goal().route() == Goal.Route.PACED ? Stream.of(new Cause.Paced()) : Stream.empty();
        boolean stranded = proposal.goal().route() == Goal.Route.SCHEDULED
                && (goal.isEmpty() || goal.total() < binding.replicas());
        return prediction(
                binding,
                goal,
                stranded,
                Stream.of(earlier.stream(), Stream.of(proposal.why()), paced)
                        .flatMap(causes -> causes)
                        .toList());
    }

    private Optional<Prediction> staying(Binding binding, Cause why) {
        return Optional.of(prediction(binding, binding.placed(), false, List.of(why)));
    }

    private Prediction prediction(Binding binding, Placement after, boolean stranded, List<Cause> why) {
        Set<String> evicted = operation.direction() == Move.Direction.DRAIN
                ? binding.placed()
                        .without(after.clusters())
                        .where(operation.clusters()::contains)
                        .clusters()
                : Set.of();
        return Prediction.of(
                binding.id(),
                binding.placed(),
                evicted,
                after,
                null,
                stranded,
                why.stream().map(Cause::text).toList(),
                List.of());
    }
}
