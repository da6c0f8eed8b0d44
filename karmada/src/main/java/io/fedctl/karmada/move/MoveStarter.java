package io.fedctl.karmada.move;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Begins the moves that are due at one look, as far as the {@link StartOrder} and their owners allow. */
final class MoveStarter {
    private final MoveContext context;
    private final FleetState state;
    private final Operation operation;
    private final StartOrder order;
    private final Map<String, Step> steps;
    private final Set<Workload.Id> parked;
    private final Map<Binding, Waiting> starts = new LinkedHashMap<>();
    private int queued;

    /** A binding whose move is due. */
    private record Waiting(Binding binding, MovePolicy policy, Intent.Start intent) {}

    /** One whose move has been worked out. */
    private record Ready(Binding binding, MovePolicy policy, Proposal proposal, StartOrder.Rank rank) {}

    /** It adds to the look's {@code steps}, by binding key, and to the workloads that are {@code parked}. */
    MoveStarter(MoveContext context, StartOrder order, Map<String, Step> steps, Set<Workload.Id> parked) {
        this.context = context;
        this.state = context.state();
        this.operation = context.operation();
        this.order = order;
        this.steps = steps;
        this.parked = parked;
    }

    void add(Binding binding, MovePolicy policy, Intent.Start intent) {
        starts.put(binding, new Waiting(binding, policy, intent));
    }

    Set<Binding> due() {
        return starts.keySet();
    }

    /** How many of them have not begun. */
    int queued() {
        return queued;
    }

    /** After a failure no move begins, but for a copy that the scheduler has brought home by itself, which must be judged too. */
    void startAll() {
        queued = starts.size();
        if (context.earlier().abort().isPresent()) {
            return;
        }
        startEvacuations();
        if (!context.failures().isEmpty()) {
            starts.keySet()
                    .removeIf(binding -> context.failures().containsKey(binding.key())
                            || operation.direction() == Move.Direction.DRAIN
                            || !binding.placed().hasAny(operation.clusters())
                            || new Destinations(binding, state).isDivided());
        }
        for (Waiting each : starts.values()) {
            if (each.policy().servesOthers()) {
                order.await(each.binding(), StartOrder.Rank.SERVING);
                if (order.hasRoomToServe()) {
                    start(propose(each));
                }
            }
        }
        List<Ready> second = new ArrayList<>();
        for (Waiting each : starts.values()) {
            if (each.policy().servesOthers() || (!mayHaveData(each.binding()) && waitsItsTurn(each.binding()))) {
                continue;
            }
            if (!order.hasRoomFor(each.binding())) {
                order.await(each.binding(), order.first());
                continue;
            }
            Ready ready = propose(each);
            if (mayHaveData(each.binding())
                    && CopyAdmission.of(context, each.binding(), ready.proposal())
                            .record()
                            .isEmpty()
                    && waitsItsTurn(each.binding())) {
                continue;
            }
            order.await(each.binding(), ready.rank());
            if (ready.rank() == order.first()
                    || (operation.direction() == Move.Direction.DRAIN
                            && context.ownerOrder().precedesOthers(each.binding()))) {
                start(ready);
            } else {
                second.add(ready);
            }
        }
        for (Ready each : second) {
            if (order.mayFollow(each.binding(), each.rank()) && order.hasRoomFor(each.binding())) {
                start(each);
            }
        }
    }

    /** What leaves a cluster that is down runs nowhere meanwhile, so it waits for no other move. Only hooks still take turns. */
    private void startEvacuations() {
        for (Binding binding : List.copyOf(starts.keySet())) {
            boolean down = operation.direction() == Move.Direction.DRAIN
                    && operation.clusters().stream()
                            .filter(binding.placed()::has)
                            .noneMatch(state::isReady);
            if (down && !context.failures().containsKey(binding.key())) {
                Waiting each = requireNonNull(starts.remove(binding));
                if (Collections.disjoint(
                                context.options().hooks(), Set.of(Hook.Point.BEFORE_MOVE, Hook.Point.BEFORE_RELEASE))
                        || each.policy().servesOthers()
                        || order.hasSlot()) {
                    start(propose(each));
                }
            }
        }
    }

    /** A workload whose data is copied may begin out of turn, since it starts elsewhere only after its stop. */
    private boolean mayHaveData(Binding binding) {
        return context.options().copyData()
                && (VolumeGuard.arePossible(binding)
                        || state.dependenciesOf(binding).stream().anyMatch(Binding::isClaim));
    }

    /** Has a move wait for those that its owner puts first. On a drain the residents stay for it, and on a restore it may be one. */
    private boolean waitsItsTurn(Binding binding) {
        Optional<Step> turn = context.ownerOrder().beforeArrival(binding);
        if (turn.orElse(null) instanceof Step.Wait wait) {
            steps.put(binding.key(), wait);
            parked.add(binding.id());
        }
        if (turn.isPresent() && operation.direction() == Move.Direction.DRAIN) {
            order.await(binding, StartOrder.Rank.MOVING);
        }
        return turn.isPresent();
    }

    private Ready propose(Waiting due) {
        Proposal proposal = due.intent().proposal().get();
        StartOrder.Rank rank = StartOrder.Rank.of(
                due.binding(),
                due.policy(),
                proposal.origin().placement(),
                proposal.goal().placement(),
                state);
        return new Ready(due.binding(), due.policy(), proposal, rank);
    }

    private void start(Ready ready) {
        Binding binding = ready.binding();
        Proposal proposal = ready.proposal();
        CopyAdmission data = CopyAdmission.of(context, binding, proposal);
        Optional<Step> early = data.obstacle()
                .or(() -> data.record().isPresent()
                        ? Optional.empty()
                        : new ActiveMove(binding, ready.policy(), proposal.toMove(binding, context), state, context)
                                .guardVolumes(context, proposal.goal().placement()))
                .or(() -> ready.rank() == StartOrder.Rank.MOVING
                        ? context.await(proposal.beforeMove(binding)).map(why -> beforeMove(binding, why))
                        : Optional.empty());
        if (early.orElse(null) instanceof Step.Blocked blocked) {
            block(binding, ready.policy(), blocked.why());
            return;
        }
        steps.put(binding.key(), early.orElseGet(() -> proposal.begin(binding, context, data.record())));
        order.occupy(ready.rank());
        queued--;
    }

    /** The hook's time is this process's own, since nothing is written until it has succeeded. */
    private Step beforeMove(Binding binding, Cause why) {
        Duration timeout = context.options().moveTimeout();
        if (timeout.isZero() || !context.timer("before-move", binding.key()).hasLasted(timeout)) {
            return new Step.Wait(why);
        }
        context.giveUpHooks(binding);
        context.fail(binding, operation.setback(why));
        return new Step.Blocked(why);
    }

    /** What cannot leave keeps the residents there. What cannot return keeps away only what it serves. */
    void block(Binding binding, MovePolicy policy, Cause why) {
        steps.put(binding.key(), new Step.Blocked(operation.setback(why)));
        if (policy.servesOthers() || operation.direction() == Move.Direction.DRAIN) {
            order.await(binding, policy.servesOthers() ? StartOrder.Rank.SERVING : StartOrder.Rank.MOVING);
        }
    }
}
