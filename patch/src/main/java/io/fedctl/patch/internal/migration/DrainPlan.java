package io.fedctl.patch.internal.migration;

import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.internal.karmada.model.Steering;
import io.fedctl.api.platform.Platforms;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How clusters are to be emptied.
 *
 * @param timeout for the whole drain; zero for none
 * @param preview is shown the impact before the first write of a real drain
 */
public record DrainPlan(
        Method method,
        Duration timeout,
        int maxUnavailable,
        MoveLimits limits,
        Steering steering,
        Stamp stamp,
        Consumer<Impact> preview) {
    /** Who moves the workloads. */
    public enum Method {
        /** fedctl does, make before break. */
        HANDOVER,
        /** Karmada's taint manager does. */
        TAINT
    }

    static final Cordon.ByTaint CORDON = Platforms.KARMADA.drainableCordon().orElseThrow();

    /** The whole of what a drain does to a cluster. */
    public Edit edit() {
        return object -> CORDON.drain(stamp).apply(object).withResult(Result.DRAINED);
    }
}
