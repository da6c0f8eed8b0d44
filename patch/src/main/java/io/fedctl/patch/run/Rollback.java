package io.fedctl.patch.run;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.patch.write.ObjectWriter;

/** Takes back the writes of an atomic run that failed half-way. */
record Rollback(RunContext context) {
    ObjectProgress undo(ObjectProgress done) {
        Report.Entry made = done.entry();
        if (made.result() == Result.DELETED) {
            return stuck(done, "a deletion is final");
        }
        ObjectProgress undo;
        try {
            undo = write(inverseOf(made));
        } catch (FedctlException e) {
            return stuck(done, e.getMessage());
        }
        if (undo.isFailed()) {
            return stuck(done, undo.entry().error());
        }
        if (made.result() == Result.UNKNOWN && undo.entry().result() == Result.UNCHANGED) {
            // A write in doubt that has not shown yet may still be applied.
            return done;
        }
        State before = made.transition().before();
        return done.settledAs(
                new Report.Entry(
                        made.ref(),
                        made.uid(),
                        Result.REVERTED,
                        new Transition(before, before),
                        MissingNode.getInstance(),
                        "rolled back, because the change is atomic and another object failed"),
                undo.object());
    }

    private Task inverseOf(Report.Entry made) {
        Platform platform = Platforms.owning(made.ref().type());
        Edit inverse = made.transition().undo(platform.rules(), platform.policies(), TaintAttribution.NONE);
        return new Task(
                Found.of(made.ref().type(), context.fleet().get(made.ref())), new SameObjectEdit(made.uid(), inverse));
    }

    private ObjectProgress write(Task task) {
        ObjectWriter writer = context.writer().forOneObject(false);
        ObjectProgress progress = ObjectProgress.of(task);
        while (progress.pending() != null) {
            progress = progress.after(writer.write(progress.pending()));
        }
        return progress;
    }

    private static ObjectProgress stuck(ObjectProgress done, String why) {
        return done.concluded(done.entry().result(), "it could not be rolled back: " + why);
    }
}
