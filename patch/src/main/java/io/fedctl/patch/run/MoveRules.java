package io.fedctl.patch.run;

import static java.util.function.Predicate.not;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.MoveSettings;
import io.fedctl.patch.move.MoveOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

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
                            + " --only, --skip, --min-ready, --wait-for-jobs, --copy-data, --traffic, --before-move or --before-release");
        }
        if (move.mover().isPresent() && !move.moverImage().isEmpty()) {
            throw new FedctlException(
                    "--mover takes the place of the built-in copy, so it does not go with --mover-image; leave one of them out");
        }
    }

    /** Refuses an option that lacks another, once a run has all that it takes over from an approval or a stored roll. */
    public static void requireComplete(MoveOptions move, boolean live) {
        boolean hasMover = move.mover().isPresent() || !move.moverImage().isEmpty();
        if (!move.copyData() && (hasMover || !move.maxPause().equals(MoveOptions.DEFAULTS.maxPause()))) {
            throw new FedctlException(
                    "--mover-image, --mover and --max-pause take effect only with --copy-data; add it, or leave them out");
        }
        if (move.traffic().isEmpty() && !move.trafficWait().equals(MoveOptions.DEFAULTS.trafficWait())) {
            throw new FedctlException(
                    "--traffic-wait takes effect only with --traffic CMD; add it, or leave the wait out");
        }
        if (live && move.copyData() && !hasMover) {
            throw new FedctlException(
                    "--copy-data needs an image with rsync, and has no default, since that image reads all of your data;"
                            + " pass --mover-image IMAGE, set FEDCTL_MOVER_IMAGE, or pass --mover CMD");
        }
    }

    /** The flags whose commands a run's approval had, and the run has not. */
    public static List<String> commandsLacking(RunOptions options) {
        return Stream.ofNullable(options.oversight().approval())
                .flatMap(approval -> approval.options().commands().stream())
                .filter(not(options.terms().commands()::contains))
                .toList();
    }

    /** Whether an option takes effect only where fedctl moves the workloads itself. */
    public static boolean needsHandover(MoveOptions move) {
        return !move.only().isEmpty()
                || !move.skip().isEmpty()
                || !move.minReady().isZero()
                || !move.waitForJobs().isZero()
                || !move.hooks().isEmpty();
    }

    private static RecordedOptions terms(RecordedOptions.Operation operation, RunOptions options, MoveSettings move) {
        boolean traffic = move.hooks().contains(Hook.Point.TRAFFIC);
        return new RecordedOptions(
                move.method(),
                move.allowStranded(),
                move.deleteClaims(),
                options.terms().accept(),
                move.only(),
                move.skip(),
                move.minReady(),
                move.waitForJobs(),
                move.permanent(),
                move.hooks().contains(Hook.Point.BEFORE_MOVE),
                move.hooks().contains(Hook.Point.BEFORE_RELEASE),
                move.copyData(),
                move.moverImage(),
                move.hasMover(),
                move.copyData() ? move.maxPause() : Duration.ZERO,
                traffic,
                traffic ? move.trafficWait() : Duration.ZERO,
                move.ignoreOwnerRules(),
                operation);
    }
}
