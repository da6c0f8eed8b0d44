package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.TrafficProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that hands workloads over. */
public class MoveFlags {
    private static final String IMAGE_VARIABLE = "FEDCTL_MOVER_IMAGE";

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

    @Option(
            names = "--copy-data",
            order = 17,
            description = "Move each workload with its volumes. It stops for the last of the copy.")
    boolean copyData;

    @Option(
            names = "--mover-image",
            order = 17,
            paramLabel = "IMAGE",
            description = "The image of the Pods that copy, with rsync. Default $FEDCTL_MOVER_IMAGE.")
    @Nullable
    String moverImage;

    @Option(
            names = "--mover",
            order = 17,
            paramLabel = "CMD",
            description = "Run this shell command for each pass over a claim, in place of the built-in copy.")
    @Nullable
    String mover;

    @Option(
            names = "--max-pause",
            order = 17,
            paramLabel = "D",
            description = "Stop no workload for longer than this to copy its data. Default 5m; 0 is no limit.")
    @Nullable
    String maxPause;

    @Option(
            names = "--traffic",
            order = 18,
            paramLabel = "CMD",
            description = "Run this shell command to switch a cluster off or on, before any old copy is deleted.")
    @Nullable
    String traffic;

    @Option(
            names = "--traffic-wait",
            order = 18,
            paramLabel = "D",
            description = "Let this long pass after a switch, for DNS and open connections. Default 30s.")
    @Nullable
    String trafficWait;

    @Option(
            names = "--probe",
            order = 19,
            paramLabel = "URL",
            description = "Ask this URL five times a second, and stop if it fails. Repeatable.")
    List<String> probes = new ArrayList<>();

    @Option(
            names = "--max-failed-probes",
            order = 19,
            paramLabel = "N",
            description = "How many failed probes one cluster's turn may have. Default 2.")
    int maxFailedProbes = MoveOptions.DEFAULTS.maxFailedProbes();

    @Option(
            names = "--ignore-owner-rules",
            order = 12,
            description = "Move a workload even if its fedctl.io/drain says skip or wait.")
    boolean ignoreOwnerRules;

    public MoveOptions options(Invocation invocation) {
        MoveOptions given = given(invocation);
        return copyData && mover == null && moverImage == null
                ? Field.at(
                        IMAGE_VARIABLE,
                        () -> given.withMoverImage(
                                invocation.environment().variables().getOrDefault(IMAGE_VARIABLE, "")))
                : given;
    }

    /** A dry run is often made on a machine that lacks the scripts, so only a real run looks for them. */
    public void requireScripts(boolean real) {
        if (real) {
            ShellCommand.requireScript("--traffic", traffic);
            ShellCommand.requireScript("--mover", mover);
        }
    }

    /** Without the defaults that the environment has. */
    MoveOptions given(Invocation invocation) {
        if (maxFailedProbes < 0) {
            throw new FedctlException("--max-failed-probes must not be negative");
        }
        MoveOptions options = MoveOptions.DEFAULTS
                .withProbes(probes.stream().map(TrafficProbe::http).toList())
                .withMaxFailedProbes(maxFailedProbes);
        options = moverImage == null ? options : options.withMoverImage(moverImage);
        options = maxPause == null ? options : options.withMaxPause(FlagValues.duration("--max-pause", maxPause));
        options = trafficWait == null
                ? options
                : options.withTrafficWait(FlagValues.duration("--traffic-wait", trafficWait));
        options = timeout == null ? options : options.withTimeout(FlagValues.duration("--timeout", timeout));
        options = minReady == null ? options : options.withMinReady(FlagValues.duration("--min-ready", minReady));
        return options.withMaxMoving(atLeastOne("--max-moving", maxMoving))
                .withMoveTimeout(FlagValues.duration("--move-timeout", moveTimeout))
                .withDeleteClaims(deleteClaims)
                .withOnly(only)
                .withSkip(skip)
                .withIgnoreOwnerRules(ignoreOwnerRules)
                .withCopyData(copyData)
                .withMover(command("--mover", mover, invocation, ShellCommand::asMover))
                .withTraffic(command("--traffic", traffic, invocation, ShellCommand::asSwitch))
                .withBeforeMove(command("--before-move", beforeMove, invocation, ShellCommand::asHook))
                .withBeforeRelease(command("--before-release", beforeRelease, invocation, ShellCommand::asHook));
    }

    static int atLeastOne(String flag, int number) {
        if (number < 1) {
            throw new FedctlException(flag + " must be at least 1");
        }
        return number;
    }

    private static <T> @Nullable T command(
            String flag, @Nullable String script, Invocation invocation, Function<ShellCommand, T> role) {
        return script == null
                ? null
                : role.apply(
                        ShellCommand.script(flag, script, invocation.environment(), invocation.terminal()::status));
    }
}
