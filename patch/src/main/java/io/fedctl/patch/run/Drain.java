package io.fedctl.patch.run;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.patch.controller.DrainPlan;
import io.fedctl.patch.controller.DrainRun;
import io.fedctl.patch.move.MoveOptions;
import java.time.Duration;
import java.util.List;

/**
 * Empties clusters by taint: cordons them all, then evicts from a few at a time and waits until their workloads are gone. The
 * gates judge the whole selection first. It can be run again after an interruption or a timeout.
 * @param timeout for the whole drain; zero for none
 * @deprecated It deletes old copies without waiting for their replacements. Use {@code FleetClient.Targets.drain}, which can also drain by taint.
 */
@Deprecated
public record Drain(Platform platform, Duration timeout, int maxUnavailable, TaintAttribution stamp) {
    /** The platform of a selection, which must be one whose clusters can be drained. */
    public static Platform platformOf(Selection selection) {
        return Drainable.platformOf(selection);
    }

    /** Where nothing would react, in a dry run or a file, both taints are added in one step and there is no wait. */
    public Outcome execute(RunContext context, RunOptions options, List<Found> clusters) {
        Drainable.cordonOf(platform);
        MoveOptions byTaint = MoveOptions.DEFAULTS
                .withMethod(RecordedOptions.Method.TAINT)
                .withTimeout(timeout)
                .withMaxUnavailable(maxUnavailable);
        DrainPlan plan = new DrainPlan(byTaint, stamp, impact -> {});
        return DrainRun.execute(
                context,
                options,
                plan,
                clusters.stream().map(found -> new Task(found, plan.edit())).toList());
    }
}
