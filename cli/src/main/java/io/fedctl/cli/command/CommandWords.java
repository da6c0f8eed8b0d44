package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Redaction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A command line with the command's name found and its flags made unambiguous for picocli.
 *
 * @param command empty if none is named
 * @param arguments all the other words
 */
record CommandWords(String command, List<String> arguments) {
    private static final String DRY_RUN = "--dry-run";

    /** Finds the command, which flags may stand before: it is the first word that is no flag and no flag's value. */
    static CommandWords split(List<String> words) {
        if (!words.isEmpty() && !words.get(0).startsWith("-")) {
            return without(words, 0);
        }
        for (int index = 0; index < words.size(); index++) {
            if (Commands.NAMES.contains(words.get(index))
                    && firstOperand(words, Commands.parser(words.get(index)).getCommandSpec()) == index) {
                return without(words, index);
            }
        }
        // The command is mistyped, or a flag before it is. Either is best reported by the likeliest command.
        int operand = firstOperand(words, Commands.parser("taint").getCommandSpec());
        int named = IntStream.range(0, words.size())
                .filter(index -> Commands.NAMES.contains(words.get(index)))
                .findFirst()
                .orElse(operand);
        return named < 0 ? new CommandWords("", words) : without(words, named);
    }

    /** The arguments with the two flags whose value is optional spelled out, so that neither takes the next word. */
    List<String> explicit(CommandSpec spec) {
        List<String> explicit = new ArrayList<>();
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty() && !rest.getFirst().equals("--")) {
            String word = rest.removeFirst();
            String next = rest.isEmpty() ? "" : rest.getFirst();
            if (word.equals(DRY_RUN)) {
                if (List.of("client", "server", "none", "true", "false").contains(next)) {
                    throw new FedctlException(
                            "--dry-run takes its value after an equals sign; write --dry-run=" + next);
                }
                explicit.add(DRY_RUN + "=client");
            } else if (word.equals("-v") || word.equals("--v")) {
                explicit.add("--v=" + (next.matches("[0-9]{1,2}") ? rest.removeFirst() : "6"));
            } else {
                explicit.add(word);
                if (takesNextWord(word, spec) && !rest.isEmpty()) {
                    explicit.add(rest.removeFirst());
                }
            }
        }
        explicit.addAll(rest);
        return explicit;
    }

    /**
     * The command line as it may be printed for the user to run again. One that has a credential loses the user's commands too,
     * so that none of them is run with a part missing.
     */
    List<String> withoutCredentials() {
        List<String> words =
                Stream.concat(Stream.of(command), arguments.stream()).toList();
        return Redaction.hasCredential(words) ? Redaction.commandLine(words) : words;
    }

    static boolean takesNextWord(String word, CommandSpec spec) {
        OptionSpec option = spec.optionsMap().get(word);
        return option != null
                && option.arity().min() > 0
                && !List.of(DRY_RUN, "-v", "--v").contains(word);
    }

    private static int firstOperand(List<String> words, CommandSpec spec) {
        int index = 0;
        while (index < words.size()
                && (words.get(index).startsWith("-") || words.get(index).matches("[0-9]+"))) {
            index += takesNextWord(words.get(index), spec) ? 2 : 1;
        }
        return index < words.size() ? index : -1;
    }

    private static CommandWords without(List<String> words, int index) {
        List<String> rest = new ArrayList<>(words);
        return new CommandWords(rest.remove(index), rest);
    }
}
