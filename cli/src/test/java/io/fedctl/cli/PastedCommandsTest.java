package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What fedctl prints for pasting reaches it again through bash, word for word. */
class PastedCommandsTest extends OnFiles {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CHG-1\nkernel update",
                "it's $HOME `id` !! \\n \"x\" * ~ #",
                "tab\tquote' slash\\ \r\033[31m1",
                "\u202edesrever \u200b\u0085",
                "two  spaces",
                "-x"
            })
    void theCommandThatStatusPrintsResumesTheRoll(String reason) {
        ObjectNode oak = Fixtures.cluster("oak");
        ObjectNode record = Fixtures.yaml("{version: 1, run: r, term: 1, phase: maintaining, step: 1, steps: 1}");
        oak.withObject("/metadata/annotations")
                .put("fedctl.io/roll", record.put("reason", reason).toString());
        JsonNode[] fleet = {oak, Fixtures.cluster("elm"), web(1, EVEN, "elm: 1", "")};
        fedctl.onTerminal().with("COLUMNS", 30).with("NO_COLOR", 1);
        String printed = on("status", fleet)
                .ok()
                .lines()
                .filter(line -> line.startsWith("  fedctl roll"))
                .findFirst()
                .orElseThrow();

        String script = "fedctl() { printf '%s\\0' \"$@\"; }\n" + printed;
        List<String> words = new ArrayList<>(List.of(Ran.process(
                        new ProcessBuilder("bash", fedctl.file("pasted", script).toString()))
                .ok()
                .split("\0")));
        words.set(words.lastIndexOf("COMMAND"), "true");
        words.addAll(1, List.of("--dry-run", "-o", "report", "--offline", home + "/fleet.json"));

        assertThat(fedctl.run(words).exited(0).json().get("reason").asText()).isEqualTo(reason);
    }
}
