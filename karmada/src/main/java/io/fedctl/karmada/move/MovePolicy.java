package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.Map;
import java.util.Optional;

/** Whether and how an operation moves one binding. {@link MovePolicies} resolves it for the reconciler and the forecast alike. */
public record MovePolicy(Behaviour behaviour, Order order, Data data) {
    /** Whether it moves, and if not, why. */
    public sealed interface Behaviour {}

    /** It moves, except from the clusters where it must stay for another's sake. */
    public record Moves(Map<String, Cause> keptOn) implements Behaviour {}

    /** The operation is not about it. */
    public record LeftOut() implements Behaviour {}

    /** No operation begins a move of it. */
    public record StaysPut(Cause why) implements Behaviour {}

    /** No move of it begins for now. */
    public record Waits(Cause why) implements Behaviour {}

    /** A move of it is an error. */
    public record Forbidden(Cause why) implements Behaviour {}

    /** When its new copy is made, and when the old one goes. */
    public enum Order {
        /** Others may need it, so it is copied before they move, and its old copy stays for as long as they do. */
        AROUND_WORKLOADS,
        /** Its old copy goes once the new one is ready. */
        MAKE_BEFORE_BREAK,
        /** Its owner has set {@code purgeMode: Directly}, so two copies must never run at once. */
        BREAK_BEFORE_MAKE
    }

    /** What would go with its old copy. */
    public enum Data {
        NONE,
        /** Its kind can make volumes, so {@link VolumeGuard} is asked first. That also reads the owner's annotation. */
        OWN_VOLUMES,
        /** It is data, or contains some, so its old copy is held. */
        ITSELF
    }

    private static final Behaviour MOVES = new Moves(Map.of());

    /** What follows from the binding alone, whatever the operation. */
    public static MovePolicy of(Binding binding) {
        // The fence of a copy keeps a workload from running twice, and its old copy is needed until the data has moved.
        Order alone = binding.purgesDirectly() && !CopyRecord.isOn(binding)
                ? Order.BREAK_BEFORE_MAKE
                : Order.MAKE_BEFORE_BREAK;
        Data made = VolumeGuard.arePossible(binding) ? Data.OWN_VOLUMES : Data.NONE;
        return new MovePolicy(
                whyNeverMoved(binding).<Behaviour>map(StaysPut::new).orElse(MOVES),
                binding.servesOthers() ? Order.AROUND_WORKLOADS : alone,
                binding.role().holdsData() ? Data.ITSELF : made);
    }

    /** Why no operation moves work that has ended, or that cannot be divided anew; empty for anything else. */
    public static Optional<Cause> whyNeverMoved(Binding binding) {
        return switch (binding.role()) {
            case FINISHED -> Optional.of(new Cause.Finished());
            case INDIVISIBLE -> Optional.of(new Cause.Indivisible());
            default -> Optional.empty();
        };
    }

    boolean isLeftOut() {
        return behaviour instanceof LeftOut;
    }

    /** By cluster, why it stays there although it could move. */
    public Map<String, Cause> keptOn() {
        return behaviour instanceof Moves moves ? moves.keptOn() : Map.of();
    }

    public boolean servesOthers() {
        return order == Order.AROUND_WORKLOADS;
    }

    public boolean stopsFirst() {
        return order == Order.BREAK_BEFORE_MAKE;
    }
}
