package io.fedctl.cli;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Open Cluster Management's placement controller did to generated hubs. */
class RecordedOcmCasesTest {
    @TempDir
    Path home;

    @Test
    void statesNothingWrongAndLeavesAtMostOneInSixOpen() throws IOException {
        try (Stream<Path> files = Files.list(Checkout.resource("cases/ocm"))) {
            List<Boolean> open = files.filter(file -> file.toString().endsWith("-before.json"))
                    .flatMap(this::check)
                    .toList();

            assertThat(open).hasSize(60).filteredOn(each -> each).hasSizeLessThanOrEqualTo(open.size() / 6);
        }
    }

    /** Tells for each Placement whether it is left open. */
    private Stream<Boolean> check(Path before) {
        JsonNode recorded = Json.tryParse(Checkout.read(
                before.resolveSibling(before.getFileName().toString().replace("before", "after"))));
        Map<String, JsonNode> predictions = new Cli(home)
                .run(String.join(" ", Json.strings(recorded.get("args"))) + " --dry-run --impact -o report --offline '"
                        + before + "'")
                .exited(0)
                .json()
                .path("impact")
                .valueStream()
                .collect(toMap(each -> each.get("name").asText(), each -> each));
        List<JsonNode> objects = Fixtures.objects(Checkout.read(before));
        return recorded.get("placements").propertyStream().map(placement -> {
            JsonNode prediction = predictions.get(placement.getKey());
            Set<String> really = Set.copyOf(Json.strings(placement.getValue()));
            String label = before.getFileName() + " " + placement.getKey();
            if (prediction == null) {
                assertThat(really).as(label).isEqualTo(decided(objects, placement.getKey()));
                return false;
            }
            if (prediction.get("verdict").asText().equals("unknown")) {
                return true;
            }
            Set<String> after = Json.stringMap(prediction.get("after")).keySet();
            boolean open = prediction.get("why").asText().contains("will be chosen by score");
            assertThat(really)
                    .as(label)
                    .matches(open ? each -> each.containsAll(after) : after::equals, after.toString());
            assertThat(Json.strings(prediction.get("evictedFrom"))).as(label).noneMatch(really::contains);
            return open;
        });
    }

    private static Set<String> decided(List<JsonNode> objects, String placement) {
        return objects.stream()
                .filter(object -> object.at("/metadata/labels/cluster.open-cluster-management.io~1placement")
                        .asText()
                        .equals(placement))
                .flatMap(decision -> decision.findValuesAsText("clusterName").stream())
                .collect(toSet());
    }
}
