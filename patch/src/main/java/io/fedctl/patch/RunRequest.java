package io.fedctl.patch;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.resource.Ref;
import io.fedctl.patch.controller.ClusterRun;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.util.List;
import java.util.function.Consumer;

/**
 * A {@link ChangeRequest} that is about to be carried out.
 *
 * @param preview is shown the impact before the first write of a real drain or restore
 */
record RunRequest(
        RunContext context,
        RunOptions options,
        TaintAttribution attribution,
        boolean overwrite,
        boolean idempotent,
        Consumer<Impact> preview) {
    Fleet fleet() {
        return context.fleet();
    }

    RunContext.Listener listener() {
        return context.listener();
    }

    /** Makes each task's edit, and nothing else. */
    Outcome edit(List<Task> tasks) {
        return Run.execute(context, options, tasks);
    }

    /** Makes each task's edit, and then takes back the moves that were emptying the clusters that this opens. */
    Outcome reopen(List<Task> tasks, List<Ref> opened) {
        return ClusterRun.uncordon(context, options, attribution, tasks, opened);
    }
}
