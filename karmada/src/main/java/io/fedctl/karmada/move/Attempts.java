package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one run has tried. A later run tries again, so none of this is stored.
 *
 * @param facts what it has done and seen
 * @param failures by binding key; after the first, no new move starts
 * @param recordoned the clusters that it has closed again itself
 * @param refusals by what was tried, why that is of no use
 * @param excused by binding key, when a move last waited for others, so that its own time begins there; under {@value #ALL}, when
 *     a copy of data last got further
 * @param abort why every move in flight goes back
 * @param mayStop whether all that waits to be stopped for a copy is stopped now
 */
public record Attempts(
        Set<Fact> facts,
        Map<String, Cause> failures,
        Set<String> recordoned,
        Map<Command, CommandResult> commands,
        Map<String, Cause> refusals,
        Map<String, Instant> excused,
        Optional<Cause> abort,
        boolean mayStop) {
    public static final Attempts NONE =
            new Attempts(Set.of(), Map.of(), Set.of(), Map.of(), Map.of(), Map.of(), Optional.empty(), false);
    static final String ALL = "";

    /** Something that only the run itself can know. */
    sealed interface Fact {
        /** It has seen this move go its way. */
        record Followed(String move) implements Fact {}

        /** It has ended a move which made this copy smaller. */
        record Shrunk(String binding, String cluster, Instant at) implements Fact {}

        /** It has seen the cluster with a workload's data Ready. */
        record SeenUp(String binding, String cluster) implements Fact {}

        /** It has driven a copy in its pause, whoever began that. */
        record Paused(String copy) implements Fact {}

        /** It has stopped a workload itself. */
        record Stopped(String copy, int step) implements Fact {}

        /** The round of final passes that may be committed was once its own. */
        record Claimed(Stopped stop, long round) implements Fact {}
    }

    boolean hasPausedAny() {
        return facts.stream().anyMatch(Fact.Paused.class::isInstance);
    }

    boolean knows(Fact fact) {
        return facts.contains(fact);
    }

    /** With what has come of the last plans. */
    Attempts after(ReconcileContext context) {
        if (context.results().isEmpty()) {
            return this;
        }
        Map<String, Cause> failed = new LinkedHashMap<>(failures);
        Map<Command, CommandResult> called = new HashMap<>(commands);
        Map<String, Cause> refused = new HashMap<>(refusals);
        Map<String, Instant> extended = new HashMap<>(excused);
        for (ActionResult result : context.results()) {
            if (result instanceof ActionResult.BindingRejected write) {
                failed.put(write.key(), new Cause.NotWritten(write.error()));
            } else if (result instanceof ActionResult.ObjectRejected write) {
                refused.put(write.write(), new Cause.CopyRefused(write.error()));
            } else if (result instanceof ActionResult.CommandEnded ended) {
                int earlier = Optional.ofNullable(commands.get(ended.command()))
                        .map(CommandResult::failures)
                        .orElse(0);
                called.put(
                        ended.command(),
                        new CommandResult(
                                context.now(),
                                earlier + (ended.error().isPresent() ? 1 : 0),
                                ended.error(),
                                ended.value()));
            }
            if (isProgress(result)) {
                extended.put(ALL, context.now());
            }
        }
        Optional<Cause> alarm = context.results(ActionResult.Alarm.class)
                .map(ActionResult.Alarm::why)
                .findFirst();
        return new Attempts(facts, failed, recordoned, called, refused, extended, abort.or(() -> alarm), mayStop);
    }

    Attempts deciding(Optional<Cause> newAbort, boolean stop) {
        return new Attempts(facts, failures, recordoned, commands, refusals, excused, abort.or(() -> newAbort), stop);
    }

    /** A pass that only keeps warm data warm could go on for ever. */
    private static boolean isProgress(ActionResult result) {
        Command command = result instanceof ActionResult.CommandProgressed running
                ? running.command()
                : result instanceof ActionResult.CommandEnded ended
                                && ended.error().isEmpty()
                        ? ended.command()
                        : null;
        return command instanceof CopyPass pass && (pass.kind() != CopyPass.Kind.WARM || pass.round() == 0);
    }
}
