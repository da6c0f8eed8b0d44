package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Which moves may begin. A request needs several objects in one member, so what serves workloads is copied before they
 * move. Residents leave after the moving workloads, and return before them.
 */
final class StartOrder {
    /** Objects that run nothing cost the members little, but each is a few writes. */
    private static final int MOST_SERVING = 64;

    /** The part that a binding plays in the order. */
    enum Rank {
        SERVING,
        MOVING,
        RESIDENT;

        /** A resident, such as a gateway on every cluster, only gains a copy or only loses one. */
        static Rank of(Binding binding, MovePolicy policy, Placement from, Placement to, FleetState state) {
            if (policy.servesOthers()) {
                return SERVING;
            }
            boolean moves = new Destinations(binding, state).isDivided()
                    || to.isEmpty()
                    || !(from.clusters().containsAll(to.clusters())
                            || to.clusters().containsAll(from.clusters()));
            return moves ? MOVING : RESIDENT;
        }
    }

    private final Move.Direction direction;
    private final Unserved unserved = new Unserved();
    private final Set<Rank> unfinished = EnumSet.noneOf(Rank.class);
    private final Map<String, Integer> narrowest = new HashMap<>();
    private int servingSlots = MOST_SERVING;
    private int slots;

    StartOrder(Move.Direction direction, int maxMoving) {
        this.direction = direction;
        this.slots = maxMoving;
    }

    /** The rank of the workloads that go first. */
    Rank first() {
        return direction == Move.Direction.DRAIN ? Rank.MOVING : Rank.RESIDENT;
    }

    /** Notes a binding that has yet to arrive, so that those after it wait. */
    void await(Binding binding, Rank rank) {
        unfinished.add(rank);
        if (rank == Rank.RESIDENT) {
            narrowest.merge(
                    binding.resource().namespace(), binding.whereabouts().size(), Math::min);
        }
        if (rank == Rank.SERVING) {
            unserved.add(binding);
        }
    }

    void occupy(Rank rank) {
        if (rank == Rank.SERVING) {
            servingSlots--;
        } else {
            slots--;
        }
    }

    boolean hasSlot() {
        return slots > 0;
    }

    boolean hasRoomToServe() {
        return servingSlots > 0;
    }

    /** Whether a workload could begin if it had the first rank. */
    boolean hasRoomFor(Binding binding) {
        return slots > 0 && unserved.neededBy(binding).isEmpty();
    }

    /** Whether a workload of the second rank may begin. Of a namespace's residents, one that is on more clusters may be the others' gateway, so it leaves after them. */
    boolean mayFollow(Binding binding, Rank rank) {
        boolean wider = rank == Rank.RESIDENT
                && binding.whereabouts().size()
                        > narrowest.getOrDefault(binding.resource().namespace(), Integer.MAX_VALUE);
        return !wider && !unfinished.contains(first());
    }
}
