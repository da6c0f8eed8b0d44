package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What really ran in the members of a whole Karmada after a taint, which the risks must foresee. */
class RecordedRunningCasesTest {
    @TempDir
    Path home;

    @TestFactory
    Stream<DynamicTest> flagsWhatEndedShortAndRaisesNoFalseAlarm() {
        return Inputs.files(Checkout.resource("cases/running"), "-before.json").stream()
                .map(before -> DynamicTest.dynamicTest(before.getFileName().toString(), () -> check(before)));
    }

    private void check(Path before) {
        JsonNode recorded =
                Json.tryParse(Checkout.read(Path.of(before.toString().replace("-before", "-after"))));
        Ran ran = new Cli(home)
                .run(String.join(" ", Json.strings(recorded.get("args")))
                        + " --dry-run --fail-on at-risk -o report --offline '" + before + "'");
        List<String> endedShort = recorded.get("bindings")
                .propertyStream()
                .filter(each -> total(each.getValue().get("ready"))
                        < Math.max(1, total(each.getValue().get("clusters"))))
                .map(Map.Entry::getKey)
                .toList();
        List<JsonNode> impact = ran.json().get("impact").valueStream().toList();

        assertThat(impact)
                .filteredOn(each -> each.has("risks") || each.get("stranded").asBoolean())
                .map(each -> each.get("binding").asText())
                .containsAll(endedShort);
        ran.exited(endedShort.isEmpty() ? 0 : 3);
    }

    private static int total(JsonNode placement) {
        return placement.valueStream().mapToInt(JsonNode::asInt).sum();
    }
}
