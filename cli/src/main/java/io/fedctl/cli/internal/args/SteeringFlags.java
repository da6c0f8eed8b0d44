package io.fedctl.cli.internal.args;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.model.Steering;
import io.fedctl.api.report.Terms;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that steer a drain or a restore. */
public class SteeringFlags {
    /** With those that only a drain has. */
    public static final class OfDrain extends SteeringFlags {
        @Option(
                names = "--wait-for-jobs",
                order = 15,
                paramLabel = "D",
                description = "Let running Jobs, Pods and CronJob runs end where they are, for at most this long.")
        @Nullable
        String waitForJobs;

        @Option(
                names = "--permanent",
                order = 16,
                description = "Retire the clusters: keep no way home, and fail while anything is left there.")
        boolean permanent;

        @Override
        public Steering steering() {
            return steering(duration("--wait-for-jobs", waitForJobs), permanent);
        }

        /** The patterns and waits of an approved drain, with the commands that are given here. */
        public Steering steering(Terms approved) {
            Steering given = steering();
            requireSame("--only", !only.isEmpty(), Set.copyOf(only), Set.copyOf(approved.only()));
            requireSame("--skip", !skip.isEmpty(), Set.copyOf(skip), Set.copyOf(approved.skip()));
            requireSame("--min-ready", minReady != null, given.minReady(), approved.minReady());
            requireSame("--wait-for-jobs", waitForJobs != null, given.waitForJobs(), approved.waitForJobs());
            requireSame("--permanent", permanent, true, approved.permanent());
            return new Steering(
                    approved.only(),
                    approved.skip(),
                    approved.minReady(),
                    approved.waitForJobs(),
                    approved.permanent(),
                    beforeMove,
                    beforeRelease);
        }

        private static void requireSame(String flag, boolean isGiven, Object given, Object approved) {
            if (isGiven && !given.equals(approved)) {
                throw new FedctlException("the report was not approved with this " + flag
                        + "; leave the flag out, or have the drain approved again");
            }
        }
    }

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

    public Steering steering() {
        return steering(Duration.ZERO, false);
    }

    final Steering steering(Duration waitForJobs, boolean permanent) {
        return new Steering(
                only,
                skip,
                duration("--min-ready", minReady),
                waitForJobs,
                permanent,
                command("--before-move", beforeMove),
                command("--before-release", beforeRelease));
    }

    private static Duration duration(String flag, @Nullable String text) {
        return text == null ? Duration.ZERO : Field.at(flag, () -> Durations.parse(text));
    }

    /** An unset shell variable would otherwise pass for a check that succeeded. */
    private static @Nullable String command(String flag, @Nullable String text) {
        if (text != null && text.isBlank()) {
            throw new FedctlException(flag + " is empty; give a command, or leave the flag out");
        }
        return text;
    }
}
