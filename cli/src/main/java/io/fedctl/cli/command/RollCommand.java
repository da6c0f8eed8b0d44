package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.DrainFlags;
import io.fedctl.cli.flags.ProcessIo;
import io.fedctl.cli.flags.RollFlags;
import io.fedctl.cli.process.ShellTask;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.cli.view.RollBoard;
import io.fedctl.karmada.model.Work;
import io.fedctl.kube.Environment;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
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
        modelTransformer = RollCommand.Wording.class)
final class RollCommand extends NamesCommand {
    /** Says what the drain's flags mean in a roll, where that differs. */
    static final class Wording implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            Map.of(
                            "--timeout",
                            "Give up a drain, a restore, a wait or the check after this long. Default 15m plus the waits that you ask for; 0 is never.",
                            "--max-unavailable",
                            "How many clusters may be down or drained at once. Default 1, or the largest of --by.",
                            "--reason",
                            "The roll's name, under which its progress is stored. Required.",
                            "--parallel",
                            "How many of a step's commands to run at once. Default 16.")
                    .forEach((flag, text) -> {
                        OptionSpec option = spec.findOption(flag);
                        spec.remove(option)
                                .addOption(option.toBuilder().description(text).build());
                    });
            return spec;
        }
    }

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

    /** The command line as it was typed. The Report's lacks the user's commands. */
    private List<String> typed = List.of();

    @Override
    Work prepare(Invocation invocation) {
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
            return calling(FleetClient::abortRoll);
        }
        Selection selection = select.untyped(names.subList(0, names.size() - command.size()), false);
        RollBoard board = new RollBoard(invocation.terminal(), invocation.clock());
        Environment environment = invocation.io().environment();
        RollOptions roll = rollFlags
                .options(
                        drainFlags.options(invocation.io()),
                        parsed.hasMatchedOption("--max-unavailable"),
                        environment,
                        board::status)
                .withEvents(board);
        ShellTask task = new ShellTask(command, environment, board::status);
        Work work = onSelected(
                invocation, selection, clusters -> clusters.roll(roll, command.isEmpty() ? ClusterTask.MISSING : task));
        return (context, options, stamp) -> {
            typed = options.command();
            if (options.dryRun() == DryRun.NONE && !command.isEmpty()) {
                task.requireProgram();
            }
            try (board) {
                return requireClusters(work.run(telling(board, context), options, stamp));
            }
        };
    }

    @Override
    Fleet open(Invocation invocation, DryRun dryRun) {
        ProcessIo io = invocation.io();
        return fleetFlags.open(
                dryRun == DryRun.NONE
                        ? new ProcessIo(io.in(), io.terminal(), io.environment(), later(io.cancellation()))
                        : io,
                dryRun);
    }

    @Override
    void print(ReportPrinter printer, Outcome outcome) {
        Report report = outcome.report();
        if (abort && printer.format() == Format.TEXT) {
            if (!report.changes().isEmpty()) {
                printer.terminal()
                        .out()
                        .line("roll " + Words.quote(report.reason()) + " aborted"
                                + (report.isReal() ? "" : " (dry run)"));
            }
            report.warnings().forEach(printer.terminal()::warning);
            return;
        }
        printer.print(outcome);
        if (report.isReal() && !report.succeeded() && !outcome.wasRefused()) {
            printer.terminal().status("To go on: fedctl " + Words.shell(typed));
            printer.terminal()
                    .status("To abort: fedctl roll --abort --reason " + Words.shell(List.of(report.reason())));
        }
    }

    @Override
    public Stream<String> valuesOf(String flag) {
        return (flag.equals("--by")
                        ? Stream.of(Resilience.Domain.values())
                        : flag.equals("--method") ? Stream.of(RecordedOptions.Method.values()) : Stream.empty())
                .map(Object::toString);
    }

    /** Nobody is watching, so a mistyped selector must not pass for a finished roll. */
    private Outcome requireClusters(Outcome outcome) {
        if (outcome.report().changes().isEmpty() && !select.ignoreNotFound) {
            throw new FedctlException("there is no cluster to roll; correct the selection, or pass --ignore-not-found");
        }
        return outcome;
    }

    /** The parser has put these among the names too. */
    private List<String> afterDashes(List<String> words) {
        int dashes = words.indexOf("--");
        return dashes < 0 ? List.of() : words.subList(dashes + 1, words.size());
    }

    private static Cancellation later(Cancellation interruption) {
        Cancellation connection = new Cancellation();
        Thread follower = new Thread(
                () -> {
                    try {
                        interruption.sleep(Duration.ofDays(36_500));
                    } catch (Cancellation.CancelledException interrupted) {
                        connection.sleep(TIME_TO_LET_GO);
                        connection.cancel();
                    }
                },
                "fedctl-let-go");
        follower.setDaemon(true);
        follower.start();
        return connection;
    }
}
