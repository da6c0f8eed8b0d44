package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.MoveSettings;
import io.fedctl.patch.move.MoveOptions;
import java.time.Duration;
import java.util.Set;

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

    /** Options with the patterns, waits and consents of an approved drain. Other patterns or waits are an error. */
    public static MoveOptions approved(MoveOptions given, RecordedOptions approved) {
        requireApproved("only", Set.copyOf(given.only()), Set.of(), Set.copyOf(approved.only()));
        requireApproved("skip", Set.copyOf(given.skip()), Set.of(), Set.copyOf(approved.skip()));
        requireApproved("minReady", given.minReady(), Duration.ZERO, approved.minReady());
        requireApproved("waitForJobs", given.waitForJobs(), Duration.ZERO, approved.waitForJobs());
        requireApproved("permanent", given.permanent(), false, approved.permanent());
        return given.withAllowStranded(given.allowStranded() || approved.allowStranded())
                .withDeleteClaims(given.deleteClaims() || approved.deleteClaims())
                .withOnly(approved.only())
                .withSkip(approved.skip())
                .withMinReady(approved.minReady())
                .withWaitForJobs(approved.waitForJobs())
                .withPermanent(approved.permanent());
    }

    private static void requireApproved(String option, Object given, Object unset, Object approved) {
        if (!given.equals(unset) && !given.equals(approved)) {
            throw new FedctlException("the report was not approved with this " + option
                    + "; leave the option out, or have the drain approved again");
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
