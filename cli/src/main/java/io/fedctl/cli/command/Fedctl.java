package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.CancelledException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command line, and turns every failure into a message and an exit status. */
public final class Fedctl {
    private final Invocation invocation;
    private final Terminal terminal;
    private int errorStatus = Exit.ERROR;

    private Fedctl(Invocation invocation) {
        this.invocation = invocation;
        this.terminal = invocation.terminal();
    }

    /** Returns the exit status. */
    public static int run(List<String> words, Invocation invocation) {
        try {
            return new Fedctl(invocation).guarded(words);
        } finally {
            invocation.terminal().flush();
        }
    }

    private int guarded(List<String> words) {
        try {
            return dispatch(words);
        } catch (CancelledException e) {
            terminal.error("interrupted; nothing was changed");
            return Exit.INTERRUPTED;
        } catch (ParameterException e) {
            terminal.error(usageProblem(e));
        } catch (FedctlException e) {
            terminal.error(e.getMessage());
        } catch (InvalidPathException e) {
            terminal.error("invalid file name " + Words.quote(e.getInput()) + ": " + e.getReason());
        } catch (OutOfMemoryError e) {
            terminal.error("out of memory; give Java more, as in FEDCTL_JAVA_OPTS=-Xmx4g");
        } catch (RuntimeException e) {
            String frame = Stream.of(e.getStackTrace())
                    .filter(each -> each.getClassName().startsWith("io.fedctl"))
                    .findFirst()
                    .map(each -> each.getFileName() + " line " + each.getLineNumber())
                    .orElse("a library");
            terminal.error("this is a bug in fedctl; please report it: " + e + ", in " + frame);
        }
        return errorStatus;
    }

    private int dispatch(List<String> line) {
        if (!line.isEmpty() && line.get(0).equals(Completer.COMMAND)) {
            new Completer(invocation).complete(line.subList(1, line.size())).forEach(terminal.out()::line);
            return Exit.DONE;
        }
        CommandWords words = CommandWords.split(line);
        String topic = words.arguments().isEmpty() ? "" : words.arguments().get(0);
        if (words.command().equals("help")) {
            return help(topic);
        }
        if (words.command().equals(ManPage.COMMAND)) {
            terminal.out().verbatim(ManPage.of(Commands.documented(topic).getCommandSpec()));
            return Exit.DONE;
        }
        CommandLine parser = Commands.parser(words.command());
        Subcommand command = parser.getCommand();
        errorStatus = command.errorStatus();
        parser.parseArgs(words.explicit(parser.getCommandSpec()).toArray(String[]::new));
        return command.help || line.isEmpty()
                ? help(words.command())
                : command.run(invocation, words.withoutCredentials());
    }

    private int help(String command) {
        terminal.out().verbatim(Commands.documented(command).getUsageMessage(CommandLine.Help.Ansi.OFF));
        terminal.out()
                .verbatim(
                        command.isEmpty()
                                ? ""
                                : "\nfedctl --help lists the flags that every command takes, such as --context and --offline.\n");
        return Exit.DONE;
    }

    /** Names only the first unknown word and never a flag's value, which may be a token after a mistyped flag. */
    private static String usageProblem(ParameterException e) {
        CommandSpec spec = e.getCommandLine().getCommandSpec();
        String help = "see " + (spec.name().equals("fedctl") ? "" : "fedctl ") + spec.name() + " --help";
        if (!(e instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return String.valueOf(e.getMessage()).replaceFirst(" but found '--token.*", "") + "; " + help;
        }
        String word = unmatched.getUnmatched().stream()
                .filter(each -> each.startsWith("-"))
                .findFirst()
                .orElse(unmatched.getUnmatched().get(0))
                .replaceFirst("(?s)=.*", "");
        return word.startsWith("-")
                ? "unknown flag " + word + "; "
                        + Words.suggest(
                                word,
                                spec.optionsMap().keySet().stream()
                                        .filter(name -> name.length() > 3)
                                        .toList())
                        + help
                : "unexpected argument " + Words.quote(word) + "; " + help;
    }
}
