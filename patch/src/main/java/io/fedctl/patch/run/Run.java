package io.fedctl.patch.run;

import io.fedctl.api.edit.Edit;
import java.util.List;
import java.util.Map;

/** One change to a fleet, from its planned edits to its Report. */
public final class Run {
    private Run() {}

    /** Reads the selected objects and makes one edit on each. */
    public static Outcome execute(RunContext context, RunOptions options, Selection selection, Edit edit) {
        return execute(
                context,
                options,
                Task.of(Lookup.read(context.fleet(), selection, options.parallel()), selection, type -> edit));
    }

    /** Makes each task's edit. An object that fails does not stop the others, unless the run is atomic. */
    public static Outcome execute(RunContext context, RunOptions options, List<Task> tasks) {
        ActiveRun run = new ActiveRun(context, options, tasks, ImpactGate.Predictor.of(context.fleet()));
        if (run.admit(Map.of())) {
            run.write();
        }
        return run.finish();
    }
}
