package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one object stands in a run. A drain takes it through several steps, which its entry adds up to one change.
 *
 * @param step the present edit
 * @param object its latest known state; null if it could not be read
 * @param pending the write that is planned and not yet settled
 * @param settled the entry, should that write succeed
 * @param earlier the entry after the steps before this one
 */
public record ObjectProgress(
        Edit step,
        @Nullable Resource object,
        @Nullable PlannedWrite pending,
        Report.Entry settled,
        Report.@Nullable Entry earlier,
        List<String> warnings) {
    static ObjectProgress of(Task task) {
        Found found = task.found();
        Report.Entry unread = new Report.Entry(
                found.ref(), "", Result.FAILED, Transition.NONE, MissingNode.getInstance(), found.error());
        ObjectProgress start = new ObjectProgress(task.edit(), null, null, unread, null, List.of());
        return found.object() == null ? start : start.plannedOn(found.object());
    }

    public Ref ref() {
        return settled.ref();
    }

    public boolean isPending() {
        return pending != null;
    }

    public boolean isFailed() {
        return !settled.result().isSuccess() || !settled.error().isEmpty();
    }

    /** The entry as it stands. While a write is pending, that is the intent, with an unknown result. */
    public Report.Entry entry() {
        return isPending() ? settled.with(Result.UNKNOWN, "") : settled;
    }

    /** Moves on to another edit, of the object as it is now. */
    public ObjectProgress nextStep(Edit edit, Resource current) {
        return new ObjectProgress(edit, current, null, settled, isPending() ? earlier : settled, warnings)
                .plannedOn(current);
    }

    /** Plans another edit in place of one that has not been sent. */
    public ObjectProgress insteadOf(Edit edit) {
        return new ObjectProgress(edit, object, null, settled, earlier, warnings).plannedOn(requireNonNull(object));
    }

    /** Folds in what became of the pending write. */
    ObjectProgress after(WriteResult result) {
        if (result instanceof WriteResult.Overtaken overtaken) {
            return plannedOn(overtaken.fresh());
        }
        if (result instanceof WriteResult.GivenUp givenUp) {
            return ended(givenUp.result(), givenUp.error());
        }
        if (result instanceof WriteResult.Confirmed confirmed) {
            return settledAs(settled, confirmed.object());
        }
        // The answer has the taints as they are stored, with what admission added.
        Resource stored = ((WriteResult.Stored) result).object();
        Change change = requireNonNull(pending).change();
        return stored.taints().equals(change.after().taints())
                ? settledAs(settled, stored)
                : settledAs(
                        new Report.Entry(
                                ref(),
                                settled.uid(),
                                settled.result(),
                                transition(change.before(), change.after().withTaints(stored.taints())),
                                settled.patch(),
                                ""),
                        stored);
    }

    /** Ends the step without its write, or without knowing. What earlier steps did stays on record. */
    public ObjectProgress ended(Result result, String error) {
        return earlier != null && result != Result.UNKNOWN && earlier.mayHaveChanged()
                ? settledAs(earlier.with(earlier.result(), error), object)
                : concluded(result, error);
    }

    /** Sets the last word on the object. */
    public ObjectProgress concluded(Result result, String error) {
        return settledAs(settled.with(result, error), object);
    }

    ObjectProgress settledAs(Report.Entry entry, @Nullable Resource current) {
        return new ObjectProgress(step, current, null, entry, earlier, warnings);
    }

    private ObjectProgress plannedOn(Resource current) {
        try {
            Change change = step.apply(current);
            PlannedWrite write = PlannedWrite.of(ref(), change);
            Report.Entry entry = new Report.Entry(
                    ref(), current.uid(), change.result(), transition(current, change.after()), write.patch(), "");
            return new ObjectProgress(
                    step, current, change.needsWrite() ? write : null, entry, earlier, change.warnings());
        } catch (FedctlException refused) {
            State state = new State(current.taints(), Map.of(), Map.of(), null, null);
            Report.Entry entry = new Report.Entry(
                    ref(), current.uid(), Result.FAILED, new Transition(state, state), MissingNode.getInstance(), "");
            return settledAs(entry, current).ended(Result.FAILED, refused.getMessage());
        }
    }

    /** Starts from the object without this run's earlier steps, so that others' changes in between are not counted. */
    private Transition transition(Resource before, Resource after) {
        Platform platform = Platforms.owning(ref().type());
        Resource start = before;
        if (earlier != null) {
            try {
                start = earlier.transition()
                        .undo(platform.rules(), platform.policies(), TaintAttribution.NONE)
                        .apply(before)
                        .after();
            } catch (FedctlException takenOverByAnother) {
                // What the earlier steps did is no longer this run's to undo.
            }
        }
        return Transition.between(start, after, platform.policies());
    }
}
