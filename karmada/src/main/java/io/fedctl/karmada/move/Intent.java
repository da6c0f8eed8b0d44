package io.fedctl.karmada.move;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What an operation wants of a binding that has no move. */
public sealed interface Intent {
    Intent NONE = new Stay();

    /** It is no longer to return to these clusters. */
    static Intent forget(Binding binding, Set<String> clusters, FleetState state, List<Cause> remarks) {
        MovedFrom rest = MovedFrom.of(binding).without(clusters);
        return new Tidy(new BindingEditor(binding, state).record(rest).edited(), remarks);
    }

    /** Nothing. */
    record Stay() implements Intent {}

    /** It is to move, but not yet. */
    record Later(Cause why) implements Intent {}

    /** It is to move, and cannot. */
    record Blocked(Cause why) implements Intent {}

    /** It does not move, but a mark of fedctl's on it changes. */
    record Tidy(Resource after, List<Cause> remarks) implements Intent {}

    /** It is to move. Working out where to takes a run of the scheduler's model, so that waits until it is needed. */
    record Start(Supplier<Proposal> proposal) implements Intent {}
}
