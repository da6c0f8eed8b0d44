package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** karmadactl's recorded answers, each of which fedctl must give too. */
class RecordedTaintCasesTest extends OnRealServer {
    @TestFactory
    Stream<DynamicTest> answersAsKarmadactlDoes() {
        given(Fixtures.cluster("foo"), Fixtures.cluster("bar"));
        return Checkout.read(Checkout.resource("cases/taint.jsonl"))
                .lines()
                .map(Json::tryParse)
                .map(recorded -> DynamicTest.dynamicTest(recorded.get("args").toString(), () -> check(recorded)));
    }

    private void check(JsonNode recorded) {
        recorded.get("before")
                .properties()
                .forEach(cluster -> someoneSets(
                        cluster.getKey(), Json.strings(cluster.getValue()).toArray(String[]::new)));

        Ran ran = fedctl.run(Json.strings(recorded.get("args")))
                .exited(recorded.get("exit").asInt());

        assertThat(ran.out()).isEqualTo(recorded.get("stdout").asText());
        Json.strings(recorded.get("stderrHas"))
                .forEach(fragment -> assertThat(ran.err()).contains(fragment));
        recorded.get("after")
                .properties()
                .forEach(cluster -> assertThat(taintsOf(cluster.getKey())).isEqualTo(Json.strings(cluster.getValue())));
    }
}
