package io.fedctl.cli.flags;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.kube.Environment;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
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
                "The roll's name, under which its progress is stored. Required.",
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

    /**
     * The options that these flags and the drain's make.
     *
     * @param limited whether {@code --max-unavailable} was given
     * @param output receives each line that the check prints
     */
    public RollOptions options(MoveOptions move, boolean limited, Environment environment, Consumer<String> output) {
        ClusterTask task = check == null
                ? null
                : ShellCommand.script("--check", check, environment, output).asTask();
        RollOptions options = RollOptions.DEFAULTS
                .withMove(move)
                .withBy(FlagValues.choice("--by", by, Resilience.Domain.values()))
                .withSoak(FlagValues.duration("--soak", soak))
                .withCheck(task);
        return limited ? options.withMaxUnavailable(move.maxUnavailable()) : options;
    }
}
