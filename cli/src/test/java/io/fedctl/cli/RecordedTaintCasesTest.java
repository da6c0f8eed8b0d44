package io.fedctl.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** karmadactl's recorded answers, each of which fedctl must give too. */
class RecordedTaintCasesTest {
    @Nested
    class OnAServer extends OnRealServer {
        @TestFactory
        Stream<DynamicTest> answersAsKarmadactlDoes() {
            given(Fixtures.cluster("foo"), Fixtures.cluster("bar"));
            return cases(recorded -> {
                recorded.get("before").properties().forEach(cluster -> someoneSets(cluster.getKey(), taints(cluster)));
                check(
                        recorded,
                        fedctl.run(Json.strings(recorded.get("args"))),
                        recorded.get("stdout").asText(),
                        name -> taintsOf(name));
            });
        }
    }

    @TestFactory
    Stream<DynamicTest> answersTheSameOnAFile(@TempDir Path home) {
        Cli fedctl = new Cli(home);
        return cases(recorded -> {
            Path file = fedctl.file(
                    "fleet.json",
                    Fixtures.list(recorded.get("before")
                            .propertyStream()
                            .map(cluster -> Fixtures.cluster(cluster.getKey(), taints(cluster)))
                            .toList()));
            List<String> words = new ArrayList<>(List.of("--offline", file.toString(), "--in-place"));
            words.addAll(Json.strings(recorded.get("args")));
            Ran ran = fedctl.run(words);
            Map<String, List<String>> after = Fixtures.objects(Checkout.read(file)).stream()
                    .collect(toMap(each -> each.at("/metadata/name").asText(), Fixtures::taintsOf));
            if (words.contains("--karmada-context")) {
                assertThat(ran.ok()).as("a file needs no context").endsWith("tainted (offline)\n");
            } else if (words.contains("--dry-run=server")) {
                assertThat(ran.failed()).contains("needs a server");
            } else {
                check(
                        recorded,
                        ran,
                        recorded.get("stdout").asText().replaceAll("(?m)( \\w+ed)$", "$1 (offline)"),
                        after::get);
            }
        });
    }

    private static Stream<DynamicTest> cases(Consumer<JsonNode> test) {
        return Inputs.lines(Checkout.resource("cases/taint.jsonl")).stream()
                .map(Json::tryParse)
                .map(recorded -> DynamicTest.dynamicTest(recorded.get("args").toString(), () -> test.accept(recorded)));
    }

    private static String[] taints(Map.Entry<String, JsonNode> cluster) {
        return Json.strings(cluster.getValue()).toArray(String[]::new);
    }

    private static void check(JsonNode recorded, Ran ran, String stdout, Function<String, List<String>> taintsOf) {
        assertThat(ran.exited(recorded.get("exit").asInt()).out()).isEqualTo(stdout);
        Json.strings(recorded.get("stderrHas"))
                .forEach(fragment -> assertThat(ran.err())
                        .contains(
                                ran.err().contains("fleet.json")
                                        ? fragment.replace("Error from server (NotFound): ", "")
                                        : fragment));
        recorded.get("after")
                .properties()
                .forEach(cluster ->
                        assertThat(taintsOf.apply(cluster.getKey())).isEqualTo(Json.strings(cluster.getValue())));
    }
}
