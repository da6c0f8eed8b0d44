package io.fedctl.patch.internal.migration;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.internal.karmada.migration.DrainOperation;
import io.fedctl.patch.move.MoveOptions;
import java.util.function.Consumer;

/**
 * How clusters are to be emptied.
 *
 * @param preview is shown the impact before the first write of a real drain
 */
public record DrainPlan(MoveOptions options, Stamp stamp, Consumer<Impact> preview, NextSteps nextSteps) {
    public DrainPlan(MoveOptions options, Stamp stamp, Consumer<Impact> preview) {
        this(options, stamp, preview, NextSteps.GIVEN);
    }

    /** The whole of what a drain does to a cluster. */
    public Edit edit() {
        return object -> DrainOperation.CORDON.drain(stamp).apply(object).withResult(Result.DRAINED);
    }
}
