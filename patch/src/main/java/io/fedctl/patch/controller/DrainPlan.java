package io.fedctl.patch.controller;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Karmada;
import io.fedctl.patch.move.MoveOptions;
import java.util.function.Consumer;

/**
 * How clusters are to be emptied.
 *
 * @param preview is shown the impact before the first write of a real drain
 */
public record DrainPlan(MoveOptions options, TaintAttribution stamp, Consumer<Impact> preview, NextSteps nextSteps) {
    public DrainPlan(MoveOptions options, TaintAttribution stamp, Consumer<Impact> preview) {
        this(options, stamp, preview, NextSteps.GIVEN);
    }

    /** The whole of what a drain does to a cluster. */
    public Edit edit() {
        return object -> Karmada.CORDON.drain(stamp).apply(object).withResult(Result.DRAINED);
    }
}
