package io.fedctl.cli.command;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates docs/commands.md from the commands' help. */
class CommandsPageTest {
    @TempDir
    Path home;

    private static final Pattern FLAG =
            Pattern.compile("^ {2}(?:-\\w,| {3}) (--[\\w-]+).*\n(?: {8}.*\n)*", Pattern.MULTILINE);

    /** A flag that so many commands describe in the same words is described once. */
    private static final int SHARED_BY = 3;

    @Test
    void theCommandsPageIsUpToDate() throws IOException {
        Cli fedctl = new Cli(home);
        Map<String, String> helps = new LinkedHashMap<>();
        for (String name : Commands.NAMES) {
            String help = fedctl.run(name + " --help").ok();
            assertThat(help)
                    .containsPattern("Examples:\n.*fedctl ")
                    .isEqualTo(fedctl.run("help " + name).ok());
            helps.put(name, help.substring(0, help.lastIndexOf("\nfedctl --help")));
        }
        Map<String, String> shared = sharedFlags(helps.values());

        StringBuilder page = new StringBuilder(
                "# Commands\n\nGenerated from `--help` by `mvn test -Dtest=CommandsPageTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate`.\n");
        page.append("\n```text\n").append(fedctl.run("--help").ok()).append("```\n");
        page.append(
                "\n## Shared flags\n\nEach command below names those that it takes.\n\n| Flag | Meaning |\n|---|---|\n");
        shared.keySet()
                .forEach(flag -> page.append(flag.replaceFirst("((?:-\\w, )?\\S+) (.*)", "| `$1` | $2 |\n")
                        .replace("*", "\\*")));
        helps.forEach((name, help) -> page.append(section(name, help, shared)));

        Path file = Checkout.ROOT.resolve("docs/commands.md");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(file, page);
        }
        assertThat(file)
                .as("the first line of the page says how to regenerate it")
                .hasContent(page.toString());
    }

    /** Their names, by their help on one line. */
    private static Map<String, String> sharedFlags(Collection<String> helps) {
        List<MatchResult> all =
                helps.stream().flatMap(help -> FLAG.matcher(help).results()).toList();
        Map<String, Long> uses = all.stream().collect(groupingBy(CommandsPageTest::oneLine, counting()));
        Map<String, String> shared = new LinkedHashMap<>();
        all.stream()
                .filter(flag ->
                        uses.get(oneLine(flag)) >= SHARED_BY && !flag.group(1).equals("--output"))
                .forEach(flag -> shared.put(oneLine(flag), flag.group(1)));
        return shared;
    }

    private static String section(String name, String help, Map<String, String> shared) {
        String taken = FLAG.matcher(help)
                .results()
                .filter(flag -> shared.containsKey(oneLine(flag)))
                .map(flag -> "`" + flag.group(1) + "`")
                .collect(joining(", "));
        String own = FLAG.matcher(help)
                .replaceAll(flag -> shared.containsKey(oneLine(flag)) ? "" : "$0")
                .replace("Flags:\n\n", "");
        return "\n## " + name + "\n\n```text\n" + own + "```\n\n[Shared flags](#shared-flags): " + taken + ".\n";
    }

    private static String oneLine(MatchResult flag) {
        return flag.group().strip().replaceAll("\\s+", " ");
    }
}
