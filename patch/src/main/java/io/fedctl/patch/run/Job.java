package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.patch.merge.MergePatch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One object's way through a run. A drain takes it through several steps, which its entry adds up to one change. */
final class Job {
    private final Ref ref;
    private final Platform platform;
    /** The whole change that is asked for, which is what a gate judges. */
    private final Edit goal;

    private Edit step;
    private @Nullable Change change;
    private @Nullable Resource object;
    private Report.@Nullable Entry earlierSteps;
    private Report.Entry entry;
    private boolean pending;

    Job(Task task) {
        Found found = task.found();
        this.ref = found.ref();
        this.platform = Platforms.owning(ref.type());
        this.goal = task.edit();
        this.step = goal;
        this.entry =
                new Report.Entry(ref, "", Result.FAILED, Transition.NONE, MissingNode.getInstance(), found.error());
        if (found.object() != null) {
            plan(found.object());
        }
    }

    Ref ref() {
        return ref;
    }

    Platform platform() {
        return platform;
    }

    Edit goal() {
        return goal;
    }

    /** Whether a write is planned and not yet settled. */
    synchronized boolean isPending() {
        return pending;
    }

    synchronized boolean isFailed() {
        return !entry.result().isSuccess() || !entry.error().isEmpty();
    }

    synchronized Change change() {
        return requireNonNull(change);
    }

    synchronized List<String> warnings() {
        return change == null || isFailed() ? List.of() : change.warnings();
    }

    /** The latest known state of the object. */
    synchronized Optional<Resource> object() {
        return Optional.ofNullable(object);
    }

    /** The entry as it stands. While a write is pending, that is the intent, with an unknown result. */
    synchronized Report.Entry entry() {
        return pending ? entry.with(Result.UNKNOWN, "") : entry;
    }

    /** Runs the step's edit on the object as it is now. */
    synchronized void plan(Resource current) {
        object = current;
        try {
            change = step.apply(current);
            pending = change.needsWrite();
            entry = describe(change.result(), change.after());
        } catch (FedctlException refused) {
            List<Taint> taints = current.taints();
            State state = new State(taints, Map.of(), Map.of(), null, null);
            entry = new Report.Entry(
                    ref, current.uid(), Result.FAILED, new Transition(state, state), MissingNode.getInstance(), "");
            end(Result.FAILED, refused.getMessage());
        }
    }

    /** Moves on to another edit of the same object. */
    synchronized void nextStep(Edit edit) {
        earlierSteps = pending ? null : entry;
        step = edit;
        plan(requireNonNull(object));
    }

    /** Ends the step well. The server's answer has the taints as stored, with what admission added. */
    synchronized void written(Resource stored) {
        if (!stored.taints().equals(change().after().taints())) {
            entry = new Report.Entry(
                    ref,
                    entry.uid(),
                    entry.result(),
                    transitionTo(change().after().withTaints(stored.taints())),
                    entry.patch(),
                    "");
        }
        seen(stored);
    }

    /** Ends the step well, with an object that may hold others' changes too. */
    synchronized void seen(Resource current) {
        object = current;
        pending = false;
    }

    /** Ends the step without its write, or without knowing. What earlier steps did stays on record. */
    synchronized void end(Result result, String error) {
        boolean keepEarlier = result != Result.UNKNOWN && earlierSteps != null && earlierSteps.mayHaveChanged();
        entry = keepEarlier
                ? requireNonNull(earlierSteps).with(earlierSteps.result(), error)
                : entry.with(result, error);
        pending = false;
    }

    /** Sets the last word on the object. */
    synchronized void conclude(UnaryOperator<Report.Entry> verdict) {
        entry = verdict.apply(entry);
    }

    private Report.Entry describe(Result result, Resource after) {
        Resource before = change().before();
        JsonNode patch = before.equals(after)
                ? MissingNode.getInstance()
                : MergePatch.locked(before, after).map(JsonNode.class::cast).orElse(MissingNode.getInstance());
        return new Report.Entry(ref, before.uid(), result, transitionTo(after), patch, "");
    }

    /** Starts from the object without this run's earlier steps, so that others' changes in between are not counted. */
    private Transition transitionTo(Resource after) {
        Resource start = change().before();
        if (earlierSteps != null) {
            try {
                start = earlierSteps
                        .transition()
                        .undo(platform.rules(), platform.policies(), Stamp.NONE)
                        .apply(start)
                        .after();
            } catch (FedctlException takenOverByAnother) {
                // What the earlier steps did is no longer this run's to undo.
            }
        }
        return Transition.between(start, after, platform.policies());
    }
}
