package io.fedctl.patch.run;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.edit.State;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.Report;

/** Takes back the writes of an atomic run that failed half-way. */
record Rollback(RunContext context) implements Delivery.Supervisor {
    void undo(Job job) {
        Report.Entry made = job.entry();
        String failure = made.result() == Result.DELETED ? "a deletion is final" : tryUndo(job, made);
        if (!failure.isEmpty()) {
            job.conclude(entry -> entry.with(entry.result(), "it could not be rolled back: " + failure));
        }
    }

    /** Returns what went wrong, or nothing. */
    private String tryUndo(Job job, Report.Entry made) {
        try {
            Edit inverse = made.transition()
                    .undo(job.platform().rules(), job.platform().policies(), Stamp.NONE);
            Job undo = new Job(new Task(
                    Found.of(job.ref().type(), context.fleet().get(job.ref())), Replays.onSameObject(made, inverse)));
            new Delivery(context, false, this, undo).write();
            // A write in doubt that has not shown yet may still be applied.
            boolean stillInDoubt =
                    made.result() == Result.UNKNOWN && undo.entry().result() == Result.UNCHANGED;
            if (!undo.isFailed() && !stillInDoubt) {
                State before = made.transition().before();
                undo.object().ifPresent(job::seen);
                job.conclude(entry -> new Report.Entry(
                        entry.ref(),
                        entry.uid(),
                        Result.REVERTED,
                        new Transition(before, before),
                        MissingNode.getInstance(),
                        "rolled back, because the change is atomic and another object failed"));
            }
            return undo.entry().error();
        } catch (FedctlException e) {
            return e.getMessage();
        }
    }

    @Override
    public void replanned(Job job, Change earlier) {}

    @Override
    public void serverFailing(long sinceNanos) {}
}
