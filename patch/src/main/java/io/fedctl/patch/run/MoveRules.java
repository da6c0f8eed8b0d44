package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.MoveSettings;
import io.fedctl.patch.move.MoveOptions;

/** What the options of a move mean for its run: the gate that it gets, and the terms that its Report records. */
public final class MoveRules {
    private MoveRules() {}

    public static RunOptions ofDrain(RunOptions options, MoveSettings move) {
        return gated(options, move).withTerms(terms(RecordedOptions.Operation.DRAIN, options, move));
    }

    public static RunOptions ofRoll(RunOptions options, MoveSettings move) {
        return gated(options, move).withTerms(terms(RecordedOptions.Operation.ROLL, options, move));
    }

    private static RunOptions gated(RunOptions options, MoveSettings move) {
        return move.allowStranded() ? options : options.withGate(Gate.STRANDED);
    }

    public static RunOptions ofRestore(RunOptions options, MoveSettings move) {
        return options.withTerms(terms(RecordedOptions.Operation.RESTORE, options, move));
    }

    

    /** Refuses options that cannot take effect together. */
    public static void check(MoveOptions move) {
        if (move.method() == RecordedOptions.Method.TAINT && needsHandover(move)) {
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

    private static RecordedOptions terms(RecordedOptions.Operation operation, RunOptions options, MoveSettings move) { return new RecordedOptions(
                move.method(),
                move.allowStranded(),
                move.deleteClaims(),
                options.terms().accept(),
                move.only(),
                move.skip(),
                move.minReady(),
                move.waitForJobs(),
                move.permanent(),
                move.hooks().contains(Hook.Point.BEFORE_MOVE), move.hooks().contains(Hook.Point.BEFORE_RELEASE),
                operation);
    }
}
