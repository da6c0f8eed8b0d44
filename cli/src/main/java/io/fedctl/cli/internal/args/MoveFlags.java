package io.fedctl.cli.internal.args;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.patch.internal.migration.MoveLimits;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The flags of the commands that hand workloads over. */
public final class MoveFlags {
    @Option(
            names = "--timeout",
            order = 1,
            paramLabel = "D",
            description = "Give up after this long in all. Default 15m; 0 is never.")
    String timeout = "15m";

    @Option(
            names = "--max-moving",
            order = 2,
            paramLabel = "N",
            description = "How many workloads to move at once. Default 20.")
    int maxMoving = MoveLimits.DEFAULTS.maxMoving();

    @Option(
            names = "--move-timeout",
            order = 3,
            paramLabel = "D",
            description = "Take back a move that is not healthy after this long. Default 5m; 0 is never.")
    String moveTimeout = Durations.format(MoveLimits.DEFAULTS.moveTimeout());

    @Option(
            names = "--delete-claims",
            order = 4,
            description = "Delete the volume claims that workloads leave behind, and their data.")
    boolean deleteClaims;

    public Duration timeout() {
        return Field.at("--timeout", () -> Durations.parse(timeout));
    }

    public MoveLimits limits() {
        if (maxMoving < 1) {
            throw new FedctlException("--max-moving must be at least 1");
        }
        return new MoveLimits(maxMoving, Field.at("--move-timeout", () -> Durations.parse(moveTimeout)), deleteClaims);
    }
}
