package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.cli.flags.FlagValues;
import io.fedctl.cli.flags.SelectFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "wait",
        header = "Wait until clusters or nodes are ready, or until clusters are drained or healthy.",
        customSynopsis = "  fedctl wait TYPE (NAME... | --all | -l LABELS) --for=STATE [FLAG...]",
        description =
                "Changes nothing. With --for=ready, an object that has not joined yet is waited for too. With --for=healthy, every replica of a cluster's workloads must be ready, also of those that have left it; with --all, the whole fleet's.",
        footer = {
            "  fedctl wait clusters foo --for=ready",
            "  fedctl wait clusters bar --for=drained --timeout 15m",
            "  fedctl wait clusters --all --for=healthy --stable 1m"
        })
final class WaitCommand extends Subcommand {

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--for", order = 1, paramLabel = "STATE", description = "ready, drained or healthy.")
    String state = "";

    @Option(
            names = "--timeout",
            order = 2,
            paramLabel = "D",
            description = "Give up after this long. Default 30s; 0 looks once.")
    String timeout = "30s";

    @Option(
            names = "--stable",
            order = 3,
            paramLabel = "D",
            description = "The state must then hold this long. Ready lags an outage by about 30s.")
    String stable = "0";

    @Mixin
    final SelectFlags select = new SelectFlags();

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = select.typed(arguments, false);
        Targets.Condition condition = Stream.of(Targets.Condition.values())
                .filter(each -> each.toString().equals(state))
                .findFirst()
                .orElseThrow(
                        () -> new FedctlException("say what to wait for: --for=healthy, --for=ready or --for=drained"));
        Duration limit = FlagValues.duration("--timeout", timeout);
        Duration steady = FlagValues.duration("--stable", stable);
        Terminal terminal = invocation.terminal();
        List<Wait.Ended> ended;
        try (FleetClient fleet = fleetFlags.connect(invocation)) {
            ended = select.of(fleet, selection, terminal).await(condition, limit, steady);
        }
        String suffix = " " + condition + (fleetFlags.offline == null ? "" : " (offline)");
        ended.stream()
                .filter(each -> each.error().isEmpty())
                .forEach(each -> terminal.out().line(each.ref() + suffix));
        List<String> errors = ended.stream()
                .map(Wait.Ended::error)
                .filter(error -> !error.isEmpty())
                .toList();
        errors.forEach(terminal::error);
        return errors.isEmpty() && (!ended.isEmpty() || select.ignoreNotFound) ? Exit.DONE : Exit.ERROR;
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return suggestions.typeThenNames(arguments);
    }
}
