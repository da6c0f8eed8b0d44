package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Field;
import io.fedctl.cli.internal.args.SelectFlags;
import io.fedctl.cli.internal.shell.Suggestions;
import io.fedctl.cli.output.Terminal;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Drain;
import io.fedctl.patch.run.Found;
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
        header = "Wait until clusters or nodes are ready, or until clusters are drained.",
        customSynopsis = "  fedctl wait TYPE (NAME... | --all | -l LABELS) --for=ready|drained [FLAG...]",
        description = "Changes nothing. With --for=ready, an object that has not joined yet is waited for too.",
        footer = {"  fedctl wait clusters foo --for=ready", "  fedctl wait clusters bar --for=drained --timeout 15m"})
final class WaitCommand extends Subcommand {
    static final List<String> STATES = List.of("ready", "drained");

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--for", order = 1, paramLabel = "STATE", description = "ready or drained.")
    String state = "";

    @Option(
            names = "--timeout",
            order = 2,
            paramLabel = "D",
            description = "Give up after this long. Default 30s; 0 looks once.")
    String timeout = "30s";

    @Mixin
    final SelectFlags select = new SelectFlags();

    @Override
    int run(Invocation invocation, List<String> words) {
        Selection selection = select.typed(arguments, false);
        if (!STATES.contains(state)) {
            throw new FedctlException("say what to wait for: --for=ready or --for=drained");
        }
        Duration limit = Field.at("--timeout", () -> Durations.parse(timeout));
        Platform draining = state.equals("drained") ? Drain.platformOf(selection) : null;
        Terminal terminal = invocation.terminal();
        try (Fleet fleet = fleetFlags.open(invocation.io())) {
            Wait wait = new Wait(invocation.contextOf(fleet), limit);
            List<Wait.Ended> ended;
            if (draining == null && selection instanceof Selection.Named named && !select.ignoreNotFound) {
                ended = wait.untilReady(named.refs());
            } else {
                List<Found> found = select.read(fleet, selection, terminal);
                if (found.isEmpty()) {
                    return select.ignoreNotFound ? Exit.DONE : Exit.ERROR;
                }
                ended = draining == null
                        ? wait.untilReady(found.stream().map(Found::ref).toList())
                        : wait.untilDrained(draining, found);
            }
            ended.stream()
                    .filter(each -> each.error().isEmpty())
                    .forEach(each -> terminal.out()
                            .line(each.ref() + " " + state + (fleet.origin().offline() ? " (offline)" : "")));
            ended.stream()
                    .map(Wait.Ended::error)
                    .filter(error -> !error.isEmpty())
                    .forEach(terminal::error);
            return ended.stream().allMatch(each -> each.error().isEmpty()) ? Exit.DONE : Exit.ERROR;
        }
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
        return suggestions.typeThenNames(arguments);
    }

    @Override
    public Stream<String> valuesOf(String flag) {
        return flag.equals("--for") ? STATES.stream() : Stream.empty();
    }
}
