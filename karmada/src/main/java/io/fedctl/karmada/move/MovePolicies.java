package io.fedctl.karmada.move;

import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The {@link MovePolicy} of each binding under one operation. The first filter that has a say overrides the binding's own behaviour. */
public final class MovePolicies {
    private final List<Function<Binding, Optional<MovePolicy.Behaviour>>> filters =
            List.of(this::scope, this::owner, this::residents);
    private final Predicate<Binding> chosen;
    private final Residents residents;
    private final Operation operation;
    private final FleetState state;
    private final OwnerRules owners;

    public MovePolicies(Operation operation, FleetState state) {
        this.chosen = operation.scope().in(state);
        this.operation = operation;
        this.state = state;
        this.owners = new OwnerRules(state.reader());
        this.residents = operation instanceof DrainOperation drain
                ? Residents.of(drain, state, this::isSkippedByOwner)
                : Residents.NONE;
    }

    /** What its owner has said, as far as this operation goes by it. */
    public OwnerRules.Said rulesOf(Binding binding) {
        OwnerRules.Said said = owners.of(binding);
        return operation instanceof DrainOperation drain && !drain.ignoresOwnerRules() ? said : said.withoutDrain();
    }

    /** Whether {@code --only} and {@code --skip} leave it to the operation. */
    public boolean isInScope(Binding binding) {
        return chosen.test(binding);
    }

    public OwnerRules owners() {
        return owners;
    }

    /** Whether the operation is not about a binding, or it cannot be told yet that it is. */
    boolean mayLeaveOut(Binding binding) {
        MovePolicy.Behaviour behaviour = of(binding).behaviour();
        return behaviour instanceof MovePolicy.LeftOut
                || (behaviour instanceof MovePolicy.Waits waits && waits.why() instanceof Cause.RulesUnread);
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

    /** A rule is about beginning a move. One that is under way is seen through, and finished work is not moved anyway. */
    private Optional<MovePolicy.Behaviour> owner(Binding binding) {
        if (operation.onlyTakesBack()
                || (operation instanceof DrainOperation && !binding.placed().hasAny(operation.clusters()))) {
            return Optional.empty();
        }
        OwnerRules.Said said = rulesOf(binding);
        if ((said.rules().isEmpty() && said.unread().isEmpty())
                || binding.isFinished()
                || Phase.of(binding) instanceof Phase.Moving) {
            return Optional.empty();
        }
        return said.unread()
                .<MovePolicy.Behaviour>map(failure -> new MovePolicy.Waits(new Cause.RulesUnread(failure)))
                .or(() -> said.skip().map(rule -> new MovePolicy.LeftOut()))
                .or(() -> said.error().map(MovePolicy.Forbidden::new))
                .or(() -> said.waitForEnd()
                        .flatMap(rule -> whereStillRunning(binding))
                        .map(cluster -> new MovePolicy.Waits(new Cause.LeftToEnd(cluster))));
    }

    private boolean isSkippedByOwner(Binding binding) {
        return owner(binding).filter(MovePolicy.LeftOut.class::isInstance).isPresent();
    }

    /** Nothing ends on a cluster that is down. */
    private Optional<String> whereStillRunning(Binding binding) {
        return binding.placed().clusters().stream()
                .filter(cluster -> operation.clusters().contains(cluster) && state.isReady(cluster))
                .filter(cluster -> !binding.kind().recurs()
                        || binding.batchStatusOn(cluster).isRunning())
                .findFirst();
    }

    private Optional<MovePolicy.Behaviour> residents(Binding binding) {
        return Optional.ofNullable(residents.kept().get(binding.key())).map(MovePolicy.Moves::new);
    }
}
