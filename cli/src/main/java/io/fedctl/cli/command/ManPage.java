package io.fedctl.cli.command;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The hidden command that prints a man page for the release archive, from the same text as {@code --help}. */
final class ManPage {
    static final String COMMAND = "__man";

    private final StringBuilder roff = new StringBuilder();

    private ManPage() {}

    static String of(CommandSpec command) {
        ManPage page = new ManPage();
        String name = command.qualifiedName("-");
        CommandLine.Model.UsageMessageSpec usage = command.usageMessage();
        page.roff.append(".TH ").append(name.toUpperCase(Locale.ROOT)).append(" 1\n.SH NAME\n");
        page.text(name + " - " + usage.header()[0]);
        page.section("SYNOPSIS", usage.customSynopsis());
        page.section("DESCRIPTION", usage.description());
        page.roff.append(".SH OPTIONS\n");
        command.options().stream().sorted(comparingInt(OptionSpec::order)).forEach(option -> {
            page.roff.append(".TP\n.B ");
            page.text(String.join(", ", option.names()) + (option.arity().min() > 0 ? "=" + option.paramLabel() : ""));
            page.text(String.join(" ", option.description()));
        });
        page.section("EXAMPLES", usage.footer());
        page.section(
                "SEE ALSO",
                command.parent() == null
                        ? command.subcommands().keySet().stream()
                                .map(each -> "fedctl-" + each + "(1)")
                                .collect(joining(", "))
                        : "fedctl(1)");
        return page.roff.toString();
    }

    /** An indented line stays a line of its own, as roff breaks before it. */
    private void section(String heading, String... lines) {
        if (lines.length > 0) {
            roff.append(".SH ").append(heading).append('\n');
            Stream.of(lines).forEach(this::text);
        }
    }

    private void text(String line) {
        roff.append(line.startsWith(".") || line.startsWith("'") ? "\\&" : "")
                .append(line.replace("\\", "\\e").replace("-", "\\-"))
                .append('\n');
    }
}
