package io.fedctl.cli.flags;

import io.fedctl.api.report.RecordedOptions;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.move.MoveOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that empties clusters. */
public final class DrainFlags extends MoveFlags {
    @Option(
            names = "--max-unavailable",
            order = 5,
            paramLabel = "N",
            description = "How many clusters to empty at once. Default 1.")
    int maxUnavailable = MoveOptions.DEFAULTS.maxUnavailable();

    @Option(
            names = "--allow-stranded",
            order = 6,
            description = "Drain even if a workload has nowhere to go, and take it down.")
    boolean allowStranded;

    @Option(
            names = "--method",
            order = 7,
            paramLabel = "HOW",
            description = "handover (the default), or taint to leave the moves to Karmada's eviction.")
    @Nullable
    String method;

    @Option(
            names = "--wait-for-jobs",
            order = 15,
            paramLabel = "D",
            description = "Let running Jobs, Pods and CronJob runs end where they are, for at most this long.")
    @Nullable
    String waitForJobs;

    @Override
    MoveOptions given(Invocation invocation) {
        MoveOptions options = super.given(invocation)
                .withMaxUnavailable(atLeastOne("--max-unavailable", maxUnavailable))
                .withAllowStranded(allowStranded);
        options = method == null
                ? options
                : options.withMethod(FlagValues.choice("--method", method, RecordedOptions.Method.values()));
        return waitForJobs == null
                ? options
                : options.withWaitForJobs(FlagValues.duration("--wait-for-jobs", waitForJobs));
    }

    /** The options for an approved drain, which has the approved method unless the flag says otherwise. */
    public MoveOptions options(Invocation invocation, RecordedOptions approved) {
        MoveOptions given = given(invocation);
        return method == null && approved.method() != null ? given.withMethod(approved.method()) : given;
    }
}
