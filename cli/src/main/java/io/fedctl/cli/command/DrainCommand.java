package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.patch.run.Drain;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        header = "Move the workloads off Karmada clusters, and wait until they are gone.",
        customSynopsis = "  fedctl drain (NAME... | --all | -l LABELS) [FLAG...]",
        description =
                "Refuses, with exit status 3, if draining the whole selection would strand a workload. Otherwise it cordons every"
                        + " cluster, then taints a few at a time with fedctl.io/drain:NoExecute and waits for their eviction tasks to end."
                        + " Run it again to go on after an interruption; uncordon reverses it.",
        footer = {
            "  fedctl drain bar --dry-run --impact",
            "  fedctl drain -l env=staging --max-unavailable 2 --timeout 30m"
        })
final class DrainCommand extends NamesCommand {
    @Option(
            names = "--timeout",
            order = 1,
            paramLabel = "D",
            description = "Give up after this long in all. Default 15m; 0 is never.")
    String timeout = "15m";

    @Option(
            names = "--max-unavailable",
            order = 2,
            paramLabel = "N",
            description = "How many clusters to empty at once. Default 1.")
    int maxUnavailable = 1;

    @Option(names = "--allow-stranded", order = 3, description = "Drain even if a workload has nowhere to go.")
    boolean allowStranded;

    @Override
    Work prepare(Invocation invocation) {
        Selection selection = select.untyped(names, false);
        Duration limit = Field.at("--timeout", () -> Durations.parse(timeout));
        if (maxUnavailable < 1) {
            throw new FedctlException("--max-unavailable must be at least 1");
        }
        Platform platform = Drain.platformOf(selection);
        return (context, options, stamp) -> new Drain(platform, limit, maxUnavailable, stamp)
                .execute(context, options, select.read(context.fleet(), selection, invocation.terminal()));
    }

    @Override
    RunOptions adjust(RunOptions options) {
        return allowStranded ? options : options.withGate(Gate.STRANDED);
    }

    @Override
    String refusalAdvice() {
        return changeFlags.failOn.isEmpty() ? "; pass --allow-stranded to drain all the same" : "";
    }
}
