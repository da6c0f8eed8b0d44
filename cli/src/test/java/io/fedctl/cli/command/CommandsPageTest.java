package io.fedctl.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates docs/commands.md from the commands' help. */
class CommandsPageTest {
    @TempDir
    Path home;

    @Test
    void theCommandsPageIsUpToDate() throws IOException {
        Cli fedctl = new Cli(home);
        StringBuilder page = new StringBuilder(
                "# Commands\n\nGenerated from `--help` by `mvn test -Dtest=CommandsPageTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate`.\n");
        page.append("\n```text\n").append(fedctl.run("--help").ok()).append("```\n");
        for (String name : Commands.NAMES) {
            String help = fedctl.run(name + " --help").ok();
            assertThat(help)
                    .containsPattern("Examples:\n.*fedctl ")
                    .isEqualTo(fedctl.run("help " + name).ok());
            page.append("\n## ")
                    .append(name)
                    .append("\n\n```text\n")
                    .append(help, 0, help.lastIndexOf("\nfedctl --help"))
                    .append("```\n");
        }
        Path file = Checkout.ROOT.resolve("docs/commands.md");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(file, page);
        }

        assertThat(file)
                .as("the first line of the page says how to regenerate it")
                .hasContent(page.toString());
    }
}
