package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import io.fedctl.cli.flags.FleetFlags;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The table of commands. Only the one that is asked for is ever built. */
final class Commands {

    static final List<String> NAMES = List.of(
            "taint",
            "cordon",
            "uncordon",
            "drain",
            "restore",
            "roll",
            "tolerate",
            "status",
            "why",
            "resilience",
            "get",
            "wait",
            "diff",
            "apply",
            "delete",
            "history",
            "verify",
            "undo",
            "expire",
            "snapshot",
            "completion",
            "version");

    private static final List<String> ADD_NO_TAINT = List.of("uncordon", "restore", "tolerate", "delete", "expire");
    private static final int HELP_WIDTH = 100;

    private Commands() {}

    /** The parser of a command; for an empty name, of the root. */
    static CommandLine parser(String name) {
        Subcommand command =
                switch (name) {
                    case "" -> new RootCommand();
                    case "taint" -> new TaintCommand();
                    case "cordon" -> new CordonCommand();
                    case "uncordon" -> new UncordonCommand();
                    case "drain" -> new DrainCommand();
                    case "restore" -> new RestoreCommand();
                    case "roll" -> new RollCommand();
                    case "tolerate" -> new TolerateCommand();
                    case "status" -> new StatusCommand();
                    case "why" -> new WhyCommand();
                    case "resilience" -> new ResilienceCommand();
                    case "get" -> new GetCommand();
                    case "wait" -> new WaitCommand();
                    case "diff" -> new DiffCommand();
                    case "apply" -> new ApplyCommand();
                    case "delete" -> new DeleteCommand();
                    case "history" -> new HistoryCommand();
                    case "verify" -> new VerifyCommand();
                    case "undo" -> new UndoCommand();
                    case "expire" -> new ExpireCommand();
                    case "snapshot" -> new SnapshotCommand();
                    case "completion" -> new CompletionCommand();
                    case "version" -> new VersionCommand();
                    default ->
                        throw new FedctlException("unknown command " + Words.quote(name) + "; "
                                + Words.suggest(name, NAMES) + "fedctl --help lists the commands");
                };
        return ADD_NO_TAINT.contains(name) ? hiding("--ttl", parserOf(command)) : parserOf(command);
    }

    /** The flag is still parsed, so that the command can say why it refuses it. */
    private static CommandLine hiding(String flag, CommandLine parser) {
        CommandSpec spec = parser.getCommandSpec();
        OptionSpec option = spec.findOption(flag);
        spec.remove(option).addOption(option.toBuilder().hidden(true).build());
        return parser;
    }

    /** A command as help and manuals show it; for an empty name, the root with every command under it. */
    static CommandLine documented(String name) {
        CommandLine root = parserOf(new RootCommand());
        for (String each : name.isEmpty() ? NAMES : List.of(name)) {
            root.addSubcommand(each, withoutFleetFlags(parser(each)));
        }
        return root.getSubcommands().getOrDefault(name, root);
    }

    /** As kubectl does, a command's help leaves the flags that all commands share to the root's. */
    private static CommandLine withoutFleetFlags(CommandLine parser) {
        CommandSpec spec = parser.getCommandSpec();
        requireNonNull(spec.mixins().get(FleetFlags.MIXIN)).options().forEach(spec::remove);
        return parser;
    }

    private static CommandLine parserOf(Subcommand command) {
        CommandLine parser = new CommandLine(command)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(32);
        parser.getCommandSpec()
                .usageMessage()
                .sortOptions(false)
                .synopsisHeading("%nUsage:%n")
                .descriptionHeading("%n")
                .optionListHeading("%nFlags:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        return parser;
    }
}
