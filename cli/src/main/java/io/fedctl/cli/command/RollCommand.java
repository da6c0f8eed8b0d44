package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.flags.ApprovalFlags;
import io.fedctl.cli.flags.DrainFlags;
import io.fedctl.cli.flags.RollFlags;
import io.fedctl.cli.flags.SteeringFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.process.ShellCommand;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.cli.view.RollBoard;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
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
            "  fedctl roll -f REPORT [FLAG...] -- COMMAND [ARG...]",
            "  fedctl roll (--pause | --abort) --reason ID"
        },
        description =
                "Predicts every step, and exits 3 if any would be refused. Then each step drains its clusters, runs COMMAND with"
                        + " FEDCTL_CLUSTER set, waits for Ready, runs the check, restores and soaks. A failure stops it with exit status 1, and a pause with 4. Its progress is"
                        + " stored on the clusters, with its flags, so anyone can go on. COMMAND, the check and the hooks are never stored,"
                        + " and must be given again; a COMMAND that was cut off is run again.",
        footer = {
            "  fedctl roll -l env=prod --reason CHG-1234 --dry-run",
            "  fedctl roll -l env=prod --reason CHG-1234 --by region --soak 10m -- ./upgrade.sh",
            "  fedctl roll -f approved.json --notify ./chat.sh -- ./upgrade.sh",
            "  fedctl roll --pause --reason CHG-1234"
        },
        modelTransformer = RollFlags.Wording.class)
final class RollCommand extends NamesCommand {

    /** After Ctrl-C, the connection stays open this long, so that the lease can be given up. */
    private static final Duration TIME_TO_LET_GO = Duration.ofSeconds(8);

    @Mixin
    final RollFlags rollFlags = new RollFlags();

    @Mixin
    final DrainFlags drainFlags = new DrainFlags();

    @Mixin
    final SteeringFlags steering = new SteeringFlags();

    @Option(
            names = {"-f", "--filename"},
            order = 8,
            paramLabel = "REPORT",
            description = "Carry out the roll that this dry run's report approves.")
    @Nullable
    String file;

    @Mixin
    final ApprovalFlags approvalFlags = new ApprovalFlags();

    @Spec
    @Nullable
    CommandSpec spec;

    private @Nullable RollBoard board;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        CommandLine.ParseResult parsed = requireNonNull(spec).commandLine().getParseResult();
        requireFittingFlags(parsed);
        if (steering.isGiven()) {
            return steering.request(!names.isEmpty() || select.isGiven() || file != null);
        }
        drainFlags.requireScripts(runsCommands());
        List<String> command = afterDashes(parsed.originalArgs());
        List<String> clusters = names.subList(0, names.size() - command.size());
        RollBoard shown = new RollBoard(invocation.terminal(), invocation.clock());
        board = shown;
        Function<MoveOptions, RollOptions> options = move -> rollFlags
                .options(move, parsed.hasMatchedOption("--max-unavailable"), invocation.environment(), shown::status)
                .withEvents(shown);
        if (file == null) {
            Selection selection = select.untyped(clusters, false);
            RollOptions roll = options.apply(drainFlags.options(invocation));
            ClusterTask task = task(command, invocation, shown);
            return fleet -> select.of(fleet, selection, invocation.terminal()).roll(roll, task);
        }
        Report report = approval(invocation, file, clusters)
                .orElseThrow(() -> new FedctlException(
                        file + " is not the Report of a roll; make one with: fedctl roll ... --dry-run -o report"));
        RollOptions roll = options.apply(drainFlags.options(invocation, report.options()));
        ClusterTask task = task(command, invocation, shown);
        return fleet -> fleet.roll(report, roll, task).approvedBy(report, approvalFlags.acceptNewImpact);
    }

    private void requireFittingFlags(CommandLine.ParseResult parsed) {
        if (file == null && parsed.matchedOptionValue("--reason", "").isBlank()) {
            throw new FedctlException(
                    "a roll needs --reason, such as a ticket's ID; its progress is stored under that name");
        }
        if (parsed.hasMatchedOption("--atomic")) {
            throw new FedctlException("a roll takes one step at a time, so it does not go with --atomic");
        }
        if (file == null) {
            approvalFlags.refuse();
        }
    }

    /** A dry run looks for the program too, so that the typing error is not approved. */
    private static ClusterTask task(List<String> command, Invocation invocation, RollBoard shown) {
        return command.isEmpty()
                ? ClusterTask.MISSING
                : ShellCommand.program(command, invocation.environment(), shown::status)
                        .asTask(shown::leaseIsRenewed);
    }

    /** A cluster that has failed needs a person, so that counts for more than a pause. */
    @Override
    int failureStatus(Report report) {
        boolean waitsOnly = report.changes().stream()
                .allMatch(entry ->
                        entry.result() == Result.SKIPPED || entry.error().isEmpty());
        return report.isPaused() && waitsOnly ? Exit.PAUSED : Exit.ERROR;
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
        if (steering.isGiven()) {
            printer.printSteering(outcome, steering.effect());
        } else {
            printer.printRoll(outcome, words);
        }
    }

    /** The parser has put these among the names too. */
    private static List<String> afterDashes(List<String> words) {
        int dashes = words.indexOf("--");
        return dashes < 0 ? List.of() : words.subList(dashes + 1, words.size());
    }
}
