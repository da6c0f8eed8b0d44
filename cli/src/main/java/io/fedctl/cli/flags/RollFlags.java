package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.text.Words;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.cli.process.ShellTask;
import io.fedctl.kube.Environment;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a roll, beside those of its drains. */
public final class RollFlags {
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
    @Nullable
    String soak;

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
        ShellTask task = check == null
                ? null
                : new ShellTask(List.of("sh", "-c", ShellCommand.requireScript("--check", check)), environment, output);
        RollOptions options = RollOptions.DEFAULTS
                .withMove(move)
                .withBy(Stream.of(Resilience.Domain.values())
                        .filter(each -> each.toString().equals(by))
                        .findFirst()
                        .orElseThrow(() -> new FedctlException(
                                "invalid --by value " + Words.quote(by) + "; it is cluster, region, zone or provider")))
                .withSoak(MoveFlags.duration("--soak", soak))
                .withCheck(task);
        return limited ? options.withMaxUnavailable(move.maxUnavailable()) : options;
    }
}
