package io.fedctl.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Inputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What a real Karmada did to generated fleets, which the prediction must match exactly. */
class RecordedImpactCasesTest {
    @TempDir
    Path home;

    @TestFactory
    Stream<DynamicTest> predictsWhatKarmadaDid() {
        return Inputs.files(Checkout.resource("cases/impact"), "-before.json").stream()
                .map(before -> DynamicTest.dynamicTest(before.getFileName().toString(), () -> check(before)));
    }

    private void check(Path before) {
        JsonNode recorded =
                Json.tryParse(Checkout.read(Path.of(before.toString().replace("-before", "-after"))));
        JsonNode report = new Cli(home)
                .run(String.join(" ", Json.strings(recorded.get("args"))) + " --karmada-version "
                        + recorded.path("karmada").asText("v1.18") + " --dry-run --impact -o report --offline '"
                        + before + "'")
                .exited(0)
                .json();
        Map<String, JsonNode> predictions = report.get("impact")
                .valueStream()
                .collect(toMap(each -> each.get("binding").asText(), each -> each));

        Map<String, List<Object>> expected = new TreeMap<>();
        Map<String, List<Object>> predicted = new TreeMap<>();
        int unknown = 0;
        for (JsonNode binding : Fixtures.objects(Checkout.read(before))) {
            String name = binding.at("/metadata/name").asText();
            JsonNode really = recorded.get("bindings").get(name);
            if (really == null) {
                continue;
            }
            if (predictions.containsKey(name)
                    && predictions.get(name).get("verdict").asText().equals("unknown")) {
                assertThat(binding.at("/spec/placement/workloadAffinity").isObject())
                        .as(name + " is unknown")
                        .isTrue();
                unknown++;
                continue;
            }
            boolean stranded = !really.get("evictedFrom").isEmpty()
                    && !really.get("scheduled").asText().equals("Success");
            expected.put(
                    name,
                    List.of(Set.copyOf(Json.strings(really.get("evictedFrom"))), really.get("clusters"), stranded));
            predicted.put(
                    name,
                    predictions.containsKey(name)
                            ? soon(predictions.get(name))
                            : List.of(Set.of(), placementOf(binding), false));
        }
        assertThat(predicted).hasSize(recorded.get("bindings").size() - unknown);
        assertThat(predicted.entrySet())
                .allSatisfy(
                        each -> assertThat(each.getValue()).as(each.getKey()).isEqualTo(expected.get(each.getKey())));
    }

    /** The recording ended before any toleration ran out. */
    private static List<Object> soon(JsonNode prediction) {
        boolean strandedNow = prediction.get("stranded").asBoolean() && !prediction.has("later");
        return List.of(Set.copyOf(Json.strings(prediction.get("evictedFrom"))), prediction.get("after"), strandedNow);
    }

    private static JsonNode placementOf(JsonNode binding) {
        ObjectNode placement = Json.object();
        binding.at("/spec/clusters")
                .forEach(each -> placement.put(
                        each.get("name").asText(), each.path("replicas").asInt()));
        return placement;
    }
}
