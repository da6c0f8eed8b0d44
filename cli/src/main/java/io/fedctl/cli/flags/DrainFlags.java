package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.move.MoveOptions;
import java.util.Objects;
import java.util.Set;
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
    public MoveOptions options(Invocation invocation) {
        return super.options(invocation)
                .withMaxUnavailable(atLeastOne("--max-unavailable", maxUnavailable))
                .withAllowStranded(allowStranded)
                .withMethod(method == null ? MoveOptions.DEFAULTS.method() : Choices.parse("--method", method, RecordedOptions.Method.values()))
                .withWaitForJobs(duration("--wait-for-jobs", waitForJobs));
    }

    /** The options for an approved drain. A flag that contradicts the approval is an error. */
    public MoveOptions options(Invocation invocation, RecordedOptions approved, boolean permanent) {
        MoveOptions given = options(invocation);
        requireSame("--only", !only.isEmpty(), Set.copyOf(only), Set.copyOf(approved.only()));
        requireSame("--skip", !skip.isEmpty(), Set.copyOf(skip), Set.copyOf(approved.skip()));
        requireSame("--min-ready", minReady != null, given.minReady(), approved.minReady());
        requireSame("--wait-for-jobs", waitForJobs != null, given.waitForJobs(), approved.waitForJobs());
        requireSame("--permanent", permanent, true, approved.permanent());
        return given.withMethod(
                method == null ? Objects.requireNonNullElse(approved.method(), given.method()) : given.method());
    }

    private static void requireSame(String flag, boolean isGiven, Object given, Object approved) {
        if (isGiven && !given.equals(approved)) {
            throw new FedctlException("the report was not approved with this " + flag
                    + "; leave the flag out, or have the drain approved again");
        }
    }

    
}
