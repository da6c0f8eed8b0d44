package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.DryRun;
import io.fedctl.cli.flags.DrainFlags;
import io.fedctl.cli.flags.RollFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.cli.view.RollBoard;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Selection;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "roll",
        header = "Maintain Karmada clusters one after another, unattended.",
        customSynopsis = {
            "  fedctl roll (NAME... | --all | -l LABELS) --reason ID [FLAG...] -- COMMAND [ARG...]",
            "  fedctl roll --abort --reason ID"
        },
        description =
                "Predicts every step, and exits 3 if any would be refused. Then each step drains its clusters, runs COMMAND with"
                        + " FEDCTL_CLUSTER set, waits for Ready, runs the check, restores and soaks. Any failure stops the roll. Its progress is"
                        + " stored on the clusters, with its flags, so anyone can go on. COMMAND, the check and the hooks are never stored,"
                        + " and must be given again; a COMMAND that was cut off is run again.",
        footer = {
            "  fedctl roll -l env=prod --reason CHG-1234 --dry-run",
            "  fedctl roll -l env=prod --reason CHG-1234 --by region --soak 10m -- ./upgrade.sh",
            "  fedctl roll --abort --reason CHG-1234"
        },
        modelTransformer = RollFlags.Wording.class)
final class RollCommand extends NamesCommand {

    /** After Ctrl-C, the connection stays open this long, so that the lease can be given up. */
    private static final Duration TIME_TO_LET_GO = Duration.ofSeconds(8);

    @Mixin
    final RollFlags rollFlags = new RollFlags();

    @Mixin
    final DrainFlags drainFlags = new DrainFlags();

    @Option(
            names = "--abort",
            order = -1,
            description = "Forget the roll. It restores nothing, and prints the restore for what is still drained.")
    boolean abort;

    @Spec
    @Nullable
    CommandSpec spec;

    private @Nullable RollBoard board;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        CommandLine.ParseResult parsed = requireNonNull(spec).commandLine().getParseResult();
        List<String> command = afterDashes(parsed.originalArgs());
        if (parsed.matchedOptionValue("--reason", "").isBlank()) {
            throw new FedctlException(
                    "a roll needs --reason, such as a ticket's ID; its progress is stored under that name");
        }
        if (parsed.hasMatchedOption("--atomic")) {
            throw new FedctlException("a roll takes one step at a time, so it does not go with --atomic");
        }
        if (abort) {
            if (!names.isEmpty() || select.isGiven()) {
                throw new FedctlException(
                        "--abort forgets the whole roll, so it takes no clusters and no COMMAND; write: fedctl roll --abort --reason ID");
            }
            return FleetClient::abortRoll;
        }
        Selection selection = select.untyped(names.subList(0, names.size() - command.size()), false);
        RollBoard shown = new RollBoard(invocation.terminal(), invocation.clock());
        board = shown;
        RollOptions roll = rollFlags
                .options(
                        drainFlags.options(invocation),
                        parsed.hasMatchedOption("--max-unavailable"),
                        invocation.environment(),
                        shown::status)
                .withEvents(shown);
        ShellCommand task = new ShellCommand(command, invocation.environment(), shown::status);
        if (dryRun() == DryRun.NONE && !command.isEmpty()) {
            task.requireProgram();
        }
        return fleet -> select.of(fleet, selection, invocation.terminal())
                .roll(roll, command.isEmpty() ? ClusterTask.MISSING : task.asTask());
    }

    @Override
    FleetClient connect(Invocation invocation, DryRun dryRun) {
        return fleetFlags.connect(
                invocation,
                dryRun,
                board == null ? invocation.terminal() : board,
                dryRun == DryRun.NONE ? invocation.cancellationAfter(TIME_TO_LET_GO) : invocation.cancellation());
    }

    /** Nobody is watching, so a mistyped selector must not pass for a finished roll. */
    @Override
    Outcome execute(ChangeRequest request, DryRun dryRun) {
        try (RollBoard shown = board) {
            Outcome outcome = request.execute(dryRun);
            if (shown != null && outcome.report().changes().isEmpty() && !select.ignoreNotFound) {
                throw new FedctlException(
                        "there is no cluster to roll; correct the selection, or pass --ignore-not-found");
            }
            return outcome;
        }
    }

    @Override
    void print(ReportPrinter printer, Outcome outcome, List<String> words) {
        if (abort) {
            printer.printAbort(outcome);
        } else {
            printer.printRoll(outcome, words);
        }
    }

    /** The parser has put these among the names too. */
    private List<String> afterDashes(List<String> words) {
        int dashes = words.indexOf("--");
        return dashes < 0 ? List.of() : words.subList(dashes + 1, words.size());
    }
}
