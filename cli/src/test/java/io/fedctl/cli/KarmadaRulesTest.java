package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Karmada's rules where the recorded cases do not reach. Each case taints the cluster {@code a}. */
class KarmadaRulesTest {
    private static final String DYNAMIC = "replicaScheduling: {weightPreference: {dynamicWeight: AvailableReplicas}}";
    private static final String EVICT = "m:NoExecute";

    @TempDir
    Path home;

    private final Map<String, ObjectNode> clusters = new TreeMap<>(
            Map.of("a", in("a", "east"), "b", in("b", "east"), "c", in("c", "west"), "d", in("d", "north")));

    @Test
    void timesATaintByItsFirstTolerationAgainstEveryTaintThatThisMatches() {
        clusters.put("a", Fixtures.cluster("a", "old:NoExecute@2029-12-31T23:50:00Z"));
        String tolerations =
                "{clusterTolerations: [{key: old, operator: Exists}, {operator: Exists, tolerationSeconds: 3600}, {key: m, operator: Exists}]}";

        assertThat(predict(Fixtures.binding("w", 1, tolerations, "{a: 1, b: 1, c: 1, d: 1}"), EVICT)
                        .get("evictsAt")
                        .asText())
                .isEqualTo("2030-01-01T00:50:00Z");
    }

    @Test
    void callsAWorkloadStrandedThatHasNowhereToGoLater() {
        JsonNode prediction = predict(
                Fixtures.binding(
                        "w",
                        1,
                        "{clusterAffinity: {clusterNames: [a]}, clusterTolerations: [{operator: Exists, tolerationSeconds: 60}]}",
                        "a: 1"),
                EVICT);

        assertThat(fate(prediction)).isEqualTo("evicted-later {a:1} stranded");
        assertThat(prediction.get("later")).isEqualTo(Fixtures.yaml("{evictedFrom: [a], after: {}}"));
    }

    @Test
    void seesThroughAFallbackThatWillEvictItToo() {
        clusters.put("b", Fixtures.cluster("b", EVICT));
        String placement =
                "{clusterAffinity: {clusterNames: [a, b]}, clusterTolerations: [{operator: Exists, tolerationSeconds: %d}], "
                        + DYNAMIC + "}";

        assertThat(fate(predict(Fixtures.binding("w", 1, placement.formatted(60), "a: 1"), EVICT)))
                .isEqualTo("evicted-later {a:1} stranded");
        JsonNode atOnce = predict(Fixtures.binding("w", 1, placement.formatted(0), "a: 1"), EVICT);
        assertThat(fate(atOnce)).isEqualTo("evicted {} stranded");
        assertThat(Json.strings(atOnce.get("evictedFrom"))).containsExactly("a", "b");
    }

    @Test
    void neverEvictsWithoutAnAppliedPlacement() {
        assertThat(fate(predict(
                        Fixtures.with(
                                Fixtures.binding("w", 2, "{" + DYNAMIC + "}", "a: 2"), "metadata: {annotations: null}"),
                        EVICT)))
                .isEqualTo("stays {a:2}");
    }

    @Test
    void doesNotPlaceASuspendedBindingAgain() {
        assertThat(fate(predict(
                        Fixtures.with(
                                Fixtures.binding("w", 2, "{" + DYNAMIC + "}", "a: 2"),
                                "spec: {suspension: {scheduling: true}}"),
                        EVICT)))
                .isEqualTo("evicted {} stranded");
    }

    @Test
    void keepsTheSurvivorsWhenThereIsTooLittleRoom() {
        JsonNode prediction = predict(Fixtures.binding("w", 400, "{" + DYNAMIC + "}", "{a: 350, b: 50}"), EVICT);

        assertThat(fate(prediction)).isEqualTo("evicted {b:50} stranded");
        assertThat(prediction.get("why").asText()).contains("room for 300 of the 350");
    }

    @Test
    void passesOverClustersThatAreTerminatingEvictingOrLackTheApi() {
        Fixtures.with(clusters.get("b"), "metadata: {deletionTimestamp: '2029-01-01T00:00:00Z'}");
        Fixtures.with(clusters.get("c"), "status: {apiEnablements: []}");

        JsonNode prediction = predict(
                Fixtures.with(
                        Fixtures.binding("w", 2, "{" + DYNAMIC + "}", "a: 2"),
                        "spec: {gracefulEvictionTasks: [{fromCluster: d}]}"),
                EVICT);

        assertThat(prediction.get("why").asText())
                .contains("b is being deleted", "c does not serve apps/v1 Deployment", "d evicts it");
    }

    @Test
    void countsRoomByNodeGradesWhereKarmadaHasThem() {
        Fixtures.with(
                clusters.get("b"),
                "{spec: {resourceModels: [{grade: 1, ranges: [{name: cpu, min: 1500m}]}]}, status: {resourceSummary: {allocatableModelings: [{grade: 1, count: 3}]}}}");
        ObjectNode binding =
                Fixtures.binding("w", 5, "{clusterAffinity: {clusterNames: [a, b]}, " + DYNAMIC + "}", "a: 5");

        assertThat(predict(Fixtures.with(binding, "spec: {replicaRequirements: {resourceRequest: {cpu: 1}}}"), EVICT)
                        .get("why")
                        .asText())
                .contains("room for 3 of the 5");
    }

    @Test
    void fillsOneOverflowTierBeforeTheNext() {
        String tiers =
                "clusterAffinities: [{affinityName: t, clusterNames: [a, b], overflowAffinities: [{clusterNames: [c]}, {clusterNames: [d]}]}]";

        assertThat(fate(predict(
                        Fixtures.binding("w", 130, "{" + tiers + ", " + DYNAMIC + "}", "{a: 120, b: 10}"), EVICT)))
                .isEqualTo("evicted {b:110,c:20}");
    }

    @Test
    void spreadsOverRegionsWithIncumbentsFirst() {
        String spread =
                "{spreadConstraints: [{spreadByField: region, minGroups: %d, maxGroups: %<d}, {spreadByField: cluster, minGroups: 2, maxGroups: 3}], clusterAffinity: {exclude: [%s]}}";

        assertThat(fate(predict(Fixtures.binding("w", 1, spread.formatted(2, "x"), "{a: 1, c: 1}"), EVICT)))
                .isEqualTo("evicted {b:1,c:1}");
        assertThat(fate(predict(Fixtures.binding("w", 1, spread.formatted(3, "b"), "{a: 1, c: 1, d: 1}"), EVICT)))
                .isEqualTo("evicted {c:1,d:1} stranded");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{spreadConstraints: [{spreadByLabel: rack}]}",
                "{workloadAffinity: {antiAffinity: {groupByLabelKey: a}}}",
                "{replicaScheduling: {replicaSchedulingType: Novel}}"
            })
    void doesNotGuess(String placement) {
        JsonNode prediction = predict(Fixtures.binding("w", 1, placement, "a: 1"), EVICT);

        assertThat(prediction.get("verdict").asText()).isEqualTo("unknown");
        assertThat(prediction.get("why").asText()).endsWith("is not modelled");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{key: tier, operator: notin, values: [edge]}",
                "{key: tier, operator: NotIn}",
                "{key: tier, operator: NotIn, values: ['no label']}",
                "{key: 'no key', operator: DoesNotExist}",
                "{key: tier, operator: DoesNotExist, values: [edge]}"
            })
    void anInvalidLabelSelectorSelectsNoCluster(String expression) {
        String terms =
                "{clusterAffinities: [{affinityName: first, clusterNames: [a]}, {affinityName: second, labelSelector: {matchExpressions: [%s]}}, {affinityName: third, clusterNames: [d]}]}";

        assertThat(fate(predict(Fixtures.binding("w", 1, terms.formatted(expression), "a: 1"), EVICT)))
                .isEqualTo("evicted {d:1}");
    }

    @ParameterizedTest
    @CsvSource({"v1.14, evicted {c:1}", "v1.17, evicted {c:1}", "v1.18, 'evicted {b:1,c:1}'", "v1.13, unknown {a:1}"})
    void matchesZonesAsItsVersionDoes(String version, String fate) {
        Map.of("a", "[x]", "b", "[x, y]", "c", "[x]")
                .forEach((name, zones) ->
                        Fixtures.with(clusters.get(name), "spec: {zones: " + zones.replace("y", "z") + "}"));
        String placement =
                "{clusterAffinity: {fieldSelector: {matchExpressions: [{key: zone, operator: In, values: [x]}]}}}";

        assertThat(fate(predict(Fixtures.binding("w", 1, placement, "a: 1"), EVICT + " --karmada-version " + version)))
                .isEqualTo(fate);
    }

    @ParameterizedTest
    @CsvSource({"v1.15, 'evicted {b:4}'", "v1.16, 'evicted {b:3,c:1}'"})
    void dividesAsItsVersionDoes(String version, String fate) {
        String placement =
                "{replicaScheduling: {weightPreference: {staticWeightList: [{targetCluster: {clusterNames: [b]}, weight: 4}, {targetCluster: {clusterNames: [c]}, weight: 1}]}}}";

        assertThat(fate(predict(Fixtures.binding("w", 4, placement, "a: 4"), EVICT + " --karmada-version " + version)))
                .isEqualTo(fate);
    }

    @ParameterizedTest
    @CsvSource({"v1.18, evicted {} stranded", "v1.19, evicted {b:1}"})
    void rebalancesFromTheFirstAffinityOnlyOnTheNewest(String version, String fate) {
        ObjectNode binding = Fixtures.with(
                Fixtures.binding(
                        "w",
                        1,
                        "{clusterAffinities: [{affinityName: p, clusterNames: [b]}, {affinityName: s, clusterNames: [a]}]}",
                        "a: 1"),
                "{spec: {rescheduleTriggeredAt: '2029-01-02T00:00:00Z'}, status: {lastScheduledTime: '2029-01-01T00:00:00Z', schedulerObservingAffinityName: s}}");

        assertThat(fate(predict(binding, EVICT + " --karmada-version " + version)))
                .isEqualTo(fate);
    }

    private JsonNode predict(ObjectNode binding, String taint) {
        String fleet = Fixtures.list(
                Stream.concat(clusters.values().stream(), Stream.of(binding)).toList());
        return new Cli(home)
                .at("2030-01-01T00:00:00Z")
                .withStdin(fleet)
                .run("--offline - taint clusters a --impact -o report " + taint)
                .exited(0)
                .json()
                .at("/impact/0");
    }

    private static String fate(JsonNode prediction) {
        return (prediction.get("verdict") + " " + prediction.get("after")
                        + (prediction.get("stranded").asBoolean() ? " stranded" : ""))
                .replace("\"", "");
    }

    private static ObjectNode in(String name, String region) {
        return Fixtures.with(Fixtures.cluster(name), "spec: {region: " + region + "}");
    }
}
