package io.fedctl.patch.run.internal;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.Terms;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunOptions;

/** What the options of a move mean for its run: the gate that it gets, and the terms that its Report records. */
public final class MoveRules {
    private MoveRules() {}

    public static RunOptions ofDrain(RunOptions options, MoveOptions move) {
        return (move.allowStranded() ? options : options.withGate(Gate.STRANDED)).withTerms(terms(options, move));
    }

    public static RunOptions ofRestore(RunOptions options, MoveOptions move) {
        return options.withTerms(terms(options, move));
    }

    /** Refuses options that cannot take effect together. */
    public static void check(MoveOptions move) {
        if (move.method() == Terms.Method.TAINT && needsHandover(move)) {
            throw new FedctlException(
                    "with --method taint, Karmada moves every workload at its own pace, so it does not go with"
                            + " --only, --skip, --min-ready, --wait-for-jobs, --before-move or --before-release");
        }
    }

    /** Whether an option takes effect only where fedctl moves the workloads itself. */
    public static boolean needsHandover(MoveOptions move) {
        return !move.only().isEmpty()
                || !move.skip().isEmpty()
                || !move.minReady().isZero()
                || !move.waitForJobs().isZero()
                || move.beforeMove().isPresent()
                || move.beforeRelease().isPresent();
    }

    private static Terms terms(RunOptions options, MoveOptions move) {
        return new Terms(
                move.method(),
                move.allowStranded(),
                move.deleteClaims(),
                options.terms().accept(),
                move.only(),
                move.skip(),
                move.minReady(),
                move.waitForJobs(),
                move.permanent(),
                move.beforeMove().isPresent(),
                move.beforeRelease().isPresent());
    }
}
