package io.fedctl.karmada.move;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Cause;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What is next for one binding. */
sealed interface Step {
    /** One locked write. */
    record Write(Resource after, List<Cause> remarks) implements Step {}

    /** Nothing yet. */
    record Wait(Cause why) implements Step {}

    /** Nothing, and waiting will not help. */
    record Blocked(Cause why) implements Step {}

    /** Why nothing is written; empty for a write. */
    default Optional<Cause> cause() {
        if (this instanceof Wait wait) {
            return Optional.of(wait.why());
        }
        return this instanceof Blocked blocked ? Optional.of(blocked.why()) : Optional.empty();
    }

    static Optional<Step> waitFor(Optional<Cause> objection) {
        return objection.map(Wait::new);
    }

    /** What follows from a read that has failed. */
    static Step unread(String cluster, ReadFailure failure) {
        return failure.isLasting()
                ? new Blocked(new Cause.ProbeFailed(cluster, failure))
                : new Wait(Cause.unread(cluster, failure));
    }

    /** Goes on with what a read has found. Where it has found nothing, the move waits. */
    static <T> Step read(String cluster, Answer<T> answer, Function<T, Step> then) {
        return answer.match(then, () -> new Wait(new Cause.NotApplied(cluster)), failure -> unread(cluster, failure));
    }

    static Step write(BindingEditor editor) {
        return new Write(editor.edited(), List.of());
    }
}
