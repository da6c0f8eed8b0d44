package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.MoveOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that hands workloads over. */
public class MoveFlags {
    @Option(
            names = "--timeout",
            order = 1,
            paramLabel = "D",
            description = "Give up after this long in all. Default 15m plus the waits that you ask for; 0 is never.")
    @Nullable
    String timeout;

    @Option(
            names = "--max-moving",
            order = 2,
            paramLabel = "N",
            description = "How many workloads to move at once. Default 20.")
    int maxMoving = MoveOptions.DEFAULTS.maxMoving();

    @Option(
            names = "--move-timeout",
            order = 3,
            paramLabel = "D",
            description = "Take back a move that is not healthy after this long. Default 5m; 0 is never.")
    String moveTimeout = Durations.format(MoveOptions.DEFAULTS.moveTimeout());

    @Option(
            names = "--delete-claims",
            order = 4,
            description = "Delete the volume claims that workloads leave behind, and their data.")
    boolean deleteClaims;

    @Option(
            names = "--only",
            order = 10,
            paramLabel = "PATTERN",
            description = "Move only what matches NAMESPACE[/KIND[/NAME]], where * is any text. Repeatable.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--skip",
            order = 11,
            paramLabel = "PATTERN",
            description = "Leave what matches where it is. Repeatable.")
    List<String> skip = new ArrayList<>();

    @Option(
            names = "--min-ready",
            order = 12,
            paramLabel = "D",
            description = "Delete an old copy only once its replacement has been good for this long.")
    @Nullable
    String minReady;

    @Option(
            names = "--before-move",
            order = 13,
            paramLabel = "CMD",
            description = "Run this shell command before each workload's move begins.")
    @Nullable
    String beforeMove;

    @Option(
            names = "--before-release",
            order = 14,
            paramLabel = "CMD",
            description = "Run this shell command once a workload's new copy is good, before the old one is deleted.")
    @Nullable
    String beforeRelease;

    public MoveOptions options(Invocation invocation) {
        MoveOptions options = MoveOptions.DEFAULTS;
        options = timeout == null ? options : options.withTimeout(FlagValues.duration("--timeout", timeout));
        options = minReady == null ? options : options.withMinReady(FlagValues.duration("--min-ready", minReady));
        return options.withMaxMoving(atLeastOne("--max-moving", maxMoving))
                .withMoveTimeout(FlagValues.duration("--move-timeout", moveTimeout))
                .withDeleteClaims(deleteClaims)
                .withOnly(only)
                .withSkip(skip)
                .withBeforeMove(hook("--before-move", beforeMove, invocation))
                .withBeforeRelease(hook("--before-release", beforeRelease, invocation));
    }

    static int atLeastOne(String flag, int number) {
        if (number < 1) {
            throw new FedctlException(flag + " must be at least 1");
        }
        return number;
    }

    private static @Nullable MoveHook hook(String flag, @Nullable String script, Invocation invocation) {
        return script == null
                ? null
                : ShellCommand.script(flag, script, invocation.environment(), invocation.terminal()::status)
                        .asHook();
    }
}
