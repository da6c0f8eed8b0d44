package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.cli.flags.FlagValues;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.patch.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The hidden command behind shell completion. It is given the words so far, the last being the one to complete. */
record Completer(Invocation invocation) {
    static final String COMMAND = "__complete";

    /** Tells the script to let the shell complete a file name. */
    private static final String FILES = ":files";
    /** The shell inserts a candidate unquoted, and a file or a server may hold any text. */
    private static final Pattern HARMLESS = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    /** The candidates for the last word. A failure gives none, as there is nobody to read an error. */
    List<String> complete(List<String> line) {
        String current = line.isEmpty() ? "" : line.get(line.size() - 1);
        try {
            return candidates(line.subList(0, Math.max(0, line.size() - 1)), current)
                    .filter(candidate -> candidate.equals(FILES) || candidate.startsWith(current))
                    .filter(HARMLESS.asMatchPredicate())
                    .distinct()
                    .toList();
        } catch (FedctlException | ParameterException e) {
            return List.of();
        }
    }

    private Stream<String> candidates(List<String> before, String current) {
        CommandWords words = CommandWords.split(before);
        boolean root = words.command().isEmpty() || words.command().equals("help");
        CommandLine parser = Commands.parser(root ? "" : words.command());
        CommandSpec spec = parser.getCommandSpec();
        List<String> arguments = new ArrayList<>(words.explicit(spec));
        boolean valueIsNext =
                !arguments.isEmpty() && CommandWords.takesNextWord(arguments.get(arguments.size() - 1), spec);
        String flag = valueIsNext ? arguments.remove(arguments.size() - 1) : current.replaceFirst("=.*", "");
        parser.setUnmatchedArgumentsAllowed(true).parseArgs(arguments.toArray(String[]::new));
        Subcommand command = parser.getCommand();
        Suggestions suggestions = new Suggestions(invocation, command.fleetFlags, current);
        OptionSpec option = spec.optionsMap().get(flag);
        if (option != null && (valueIsNext || current.contains("="))) {
            return values(option, command, suggestions)
                    .map(value -> valueIsNext || value.equals(FILES) ? value : flag + "=" + value);
        }
        if (current.startsWith("-")) {
            return spec.options().stream()
                    .filter(each -> !each.hidden())
                    .map(OptionSpec::longestName)
                    .sorted();
        }
        return root ? Commands.NAMES.stream() : command.suggest(suggestions);
    }

    private static Stream<String> values(OptionSpec option, Subcommand command, Suggestions suggestions) {
        return switch (option.longestName()) {
            case "--karmada-context" -> suggestions.contexts();
            case "--output" -> command.formats().stream().map(Format::toString);
            case "--dry-run" -> FlagValues.words(DryRun.values());
            case "--fail-on" -> FlagValues.words(Gate.values());
            case "--by" -> FlagValues.words(Resilience.Domain.values());
            case "--for" -> FlagValues.words(Targets.Condition.values());
            case "--method" -> FlagValues.words(RecordedOptions.Method.values());
            case "--accept" -> suggestions.listOf(Accepted.EVERYTHING.words());
            case "--label-policy" -> Stream.of("enforce", "rancher");
            case "--only", "--skip" -> suggestions.patterns();
            case "--type" -> suggestions.typeThenNames(List.of());
            case "--member", "--cluster" -> suggestions.names(Platforms.KARMADA);
            default -> List.of("FILE", "REPORT").contains(option.paramLabel()) ? Stream.of(FILES) : Stream.empty();
        };
    }
}
