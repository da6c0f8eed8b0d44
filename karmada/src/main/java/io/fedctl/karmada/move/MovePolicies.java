package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The {@link MovePolicy} of each binding under one operation. The first filter that has a say overrides the binding's own behaviour. */
public final class MovePolicies {
    private final List<Function<Binding, Optional<MovePolicy.Behaviour>>> filters =
            List.of(this::scope, this::residents);
    private final Predicate<Binding> chosen;
    private final Residents residents;

    public MovePolicies(Operation operation, FleetState state) {
        this.chosen = operation.scope().in(state);
        this.residents = operation instanceof DrainOperation drain ? Residents.of(drain, state) : Residents.NONE;
    }

    public MovePolicy of(Binding binding) {
        MovePolicy own = MovePolicy.of(binding);
        for (Function<Binding, Optional<MovePolicy.Behaviour>> filter : filters) {
            Optional<MovePolicy.Behaviour> behaviour = filter.apply(binding);
            if (behaviour.isPresent()) {
                return new MovePolicy(behaviour.get(), own.order(), own.data());
            }
        }
        return own;
    }

    private Optional<MovePolicy.Behaviour> scope(Binding binding) {
        return chosen.test(binding) ? Optional.empty() : Optional.of(new MovePolicy.LeftOut());
    }

    private Optional<MovePolicy.Behaviour> residents(Binding binding) {
        return Optional.ofNullable(residents.kept().get(binding.key())).map(MovePolicy.Moves::new);
    }
}
