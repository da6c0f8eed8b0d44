package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.text.Words;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.kube.Environment;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The flags of a roll, beside those of its drains. */
public final class RollFlags {
    /** Says what the drain's flags mean in a roll, where that differs. */
    public static final class Wording implements CommandLine.IModelTransformer {
        private static final Map<String, String> DESCRIPTIONS = Map.of(
                "--timeout",
                "Give up a drain, a restore, a wait or the check after this long. Default 15m plus the waits that you ask for; 0 is never.",
                "--max-unavailable",
                "How many clusters may be down or drained at once. Default 1, or the largest of --by.",
                "--reason",
                "The roll's name, under which its progress is stored. Required, except with -f.",
                "--parallel",
                "How many of a step's commands to run at once. Default 16.");

        @Override
        public CommandSpec transform(CommandSpec spec) {
            DESCRIPTIONS.forEach((flag, text) -> {
                OptionSpec option = spec.findOption(flag);
                spec.remove(option)
                        .addOption(option.toBuilder().description(text).build());
            });
            return spec;
        }
    }

    @Option(
            names = "--by",
            order = -4,
            paramLabel = "WHAT",
            description = "What to take together: cluster (the default), region, zone or provider.")
    String by = RollOptions.DEFAULTS.by().toString();

    @Option(
            names = "--soak",
            order = -3,
            paramLabel = "D",
            description = "Go on only if a restored cluster and its workloads stay healthy for this long.")
    String soak = "0";

    @Option(
            names = "--check",
            order = -2,
            paramLabel = "CMD",
            description = "Run this shell command once a maintained cluster is Ready, before it is restored.")
    @Nullable
    String check;

    @Option(
            names = "--stage-by",
            order = -12,
            paramLabel = "LABEL",
            description = "Go in the order of this label's values, and take unlabelled clusters last.")
    @Nullable
    String stageBy;

    @Option(
            names = "--pause-between-stages",
            order = -11,
            description = "Exit 4 after each stage but the last. The same command goes on.")
    boolean pauseBetweenStages;

    @Option(
            names = "--window",
            order = -10,
            paramLabel = "WHEN",
            description = "Start steps only at these times, such as 'mon-fri 22:00-05:00', and wait otherwise.")
    @Nullable
    String window;

    @Option(
            names = "--time-zone",
            order = -9,
            paramLabel = "ZONE",
            description = "That of the window, such as Europe/Berlin. Default UTC.")
    String timeZone = RollOptions.DEFAULTS.timeZone().getId();

    @Option(
            names = "--max-failed",
            order = -8,
            paramLabel = "N",
            description = "Go on past this many clusters whose COMMAND or check failed. They stay drained. Default 0.")
    int maxFailed = RollOptions.DEFAULTS.maxFailed();

    @Option(
            names = "--notify",
            order = -7,
            paramLabel = "CMD",
            description =
                    "Run this shell command in the background for each phase and the end, with a JSON event on stdin.")
    @Nullable
    String notify;

    /**
     * The options that these flags and the drain's make.
     *
     * @param limited whether {@code --max-unavailable} was given
     * @param output receives each line that the check or the notifier prints
     */
    public RollOptions options(MoveOptions move, boolean limited, Environment environment, Consumer<String> output) {
        ClusterTask task = check == null
                ? null
                : ShellCommand.script("--check", check, environment, output).asTask(() -> true);
        if (maxFailed < 0) {
            throw new FedctlException("--max-failed must not be negative");
        }
        RollOptions options = RollOptions.DEFAULTS
                .withMove(move)
                .withBy(FlagValues.choice("--by", by, Resilience.Domain.values()))
                .withSoak(FlagValues.duration("--soak", soak))
                .withCheck(task)
                .withPauseBetweenStages(pauseBetweenStages)
                .withTimeZone(zone())
                .withMaxFailed(maxFailed)
                .withNotify(
                        notify == null
                                ? null
                                : ShellCommand.script("--notify", notify, environment, output)
                                        .asNotifier());
        options = stageBy == null ? options : options.withStageBy(stageBy);
        options = window == null ? options : options.withWindow(window);
        return limited ? options.withMaxUnavailable(move.maxUnavailable()) : options;
    }

    private ZoneId zone() {
        try {
            return ZoneId.of(timeZone);
        } catch (DateTimeException e) {
            throw new FedctlException(
                    "invalid --time-zone value " + Words.quote(timeZone) + "; give a name such as Europe/Berlin or UTC",
                    e);
        }
    }
}
