package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Valid placements that are outages all the same, and changes that only look alarming. */
class RunningImpactTest {
    private static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";
    private static final String EVICT = "taint clusters foo m:NoExecute";

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            survivor-down      | drain foo                      | 3 | even   | evicted stranded not-ready      | bar is not Ready
            survivor-down      | drain foo                      | 3 | dup    | evicted stranded not-ready      | bar is not Ready
            dispatch-suspended | drain foo                      | 3 | web    | evicted stranded not-dispatched | never gets its copy
            deps               | drain foo                      | 3 | creds  | evicted                         | follows StatefulSet app/db
            deps               | drain foo --fail-on at-risk    | 3 | data   | evicted data-left-behind        | follows StatefulSet app/db
            deps               | drain foo                      | 3 | db     | evicted unverified data-left-behind| does not tolerate
            preserve           | drain foo                      | 3 | flink  | evicted downtime                | does not tolerate
            preserve           | drain foo                      | 3 | web    | evicted left-running            | left running
            never              | drain foo                      | 0 | web    | stays                           | never ends: resource-binding-application-failover-controller
            lazy               | drain foo                      | 0 | web    | evicted                         | Lazy
            lazy               | tolerate pp/web -n app m       | 0 | web    | stays                           | Lazy
            needless-unknown   | drain foo                      | 0 | flink  | stays                           | tolerates
            needless-unknown   | cordon foo --fail-on evicted   | 0 | anti   | stays                           | does not evict
            terminating        | drain foo                      | 0 | old    | stays                           | being deleted
            required-by        | drain foo                      | 0 | conf   | stays                           | still required by Deployment app/agent
            empty-propagation  | cordon foo                     | 0 | idle   | stays                           | does not evict
            after-maintenance  | drain member2                  | 3 | payouts| evicted-later stranded          | never returns to a primary: fedctl restore member1
            """)
    void judges(String file, String command, int status, String workload, String fate, String why) {
        JsonNode report = report(Checkout.read(Checkout.resource("cases/faults/" + file + ".json")), command, status);

        assertThat(fate(report, workload)).isEqualTo(fate);
        assertThat(predictionOf(report, workload).get("why").asText()).contains(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # each of two replicas asks | the fate       | why
            {cpu: '25'}                 | evicted        |
            {cpu: '26'}                 | evicted no-room| 104 CPUs arrive, and 100 are free
            {example.com/gpu: '1'}      | evicted no-room| 4 of example.com/gpu arrive, and 0 are free
            """)
    void sumsWhatArrivesTogether(String request, String fate, String why) {
        JsonNode report =
                report(fleet(Fixtures.cluster("bar"), asking("a", 2, request), asking("b", 2, request)), EVICT, 0);

        assertThat(List.of(fate(report, "a"), fate(report, "b"))).containsOnly(fate);
        assertThat(predictionOf(report, "a").at("/risks/0/why").textValue()).isEqualTo(why);
        assertThat(report.get("room"))
                .contains(
                        Fixtures.yaml("{cluster: bar, resource: pods, allocatable: '100', free: '100', needed: '4'}"));
        assertThat(report.get("caveats").toString()).contains("autoscaler", "node selectors");
    }

    @ParameterizedTest
    @CsvSource({"7, evicted", "8, evicted no-room"})
    void holdsAReplicaAgainstTheNodeGrades(String cpu, String fate) {
        ObjectNode graded = Fixtures.with(Fixtures.cluster("bar"), """
                spec: {resourceModels: [{grade: 0, ranges: [{name: cpu, min: '0', max: '8'}]}, {grade: 1, ranges: [{name: cpu, min: '8', max: '99'}]}]}
                status: {resourceSummary: {allocatableModelings: [{grade: 0, count: 20}, {grade: 1, count: 0}]}}
                """);

        assertThat(fate(report(fleet(graded, asking("a", 1, "{cpu: '" + cpu + "'}")), EVICT, 0), "a"))
                .isEqualTo(fate);
    }

    @Test
    void judgesOnlyWhatThisChangeDoes() {
        JsonNode evicting = Fixtures.cluster("bar", "m:NoExecute");
        JsonNode spread = Fixtures.binding("w", 2, DIVIDED, "{foo: 1, bar: 1}");
        JsonNode leaving = Fixtures.binding("w", 2, DIVIDED, "bar: 2");

        JsonNode harmless = report(fleet(evicting, spread), "cordon foo --fail-on evicted,at-risk", 0);
        assertThat(fate(harmless, "w")).isEqualTo("stays");
        assertThat(harmless.has("caveats")).isFalse();
        assertThat(fate(report(fleet(evicting, leaving), "cordon foo --fail-on evicted", 0), "w"))
                .isEqualTo("moves stranded");
        report(fleet(evicting, leaving), "cordon foo --fail-on stranded", 3);
    }

    @Test
    void seesAWorkloadInMidEvictionOnItsOldCluster() {
        String task = "spec: {gracefulEvictionTasks: [{fromCluster: foo, replicas: 2, producer: TaintManager}]}";
        JsonNode nowhere =
                Fixtures.with(Fixtures.binding("w", 2, "{clusterAffinity: {clusterNames: [foo]}}", "{}"), task);
        JsonNode underWay = Fixtures.with(Fixtures.binding("w", 2, DIVIDED, "bar: 2"), task);

        assertThat(fate(report(fleet(Fixtures.cluster("bar"), nowhere), "drain foo", 3), "w"))
                .isEqualTo("evicted stranded");
        assertThat(fate(report(fleet(Fixtures.cluster("bar"), underWay), "drain foo", 0), "w"))
                .isEqualTo("evicted");
    }

    @Test
    void suggestsNoTolerationForADeadCluster() {
        JsonNode dead =
                Fixtures.with(Fixtures.cluster("bar"), "status: {conditions: [{type: Ready, status: Unknown}]}");

        JsonNode report = report(fleet(dead, Fixtures.binding("w", 2, DIVIDED, "bar: 2")), "drain bar", 0);

        assertThat(fate(report, "w")).isEqualTo("evicted");
        assertThat(predictionOf(report, "w").has("remedy")).isFalse();
    }

    @Test
    void saysWhereTheSchedulerShrinksAWorkloadThatStays() {
        JsonNode report = report(
                fleet(
                        Fixtures.cluster("bar"),
                        Fixtures.cluster("baz"),
                        Fixtures.binding("w", 6, DIVIDED, "{foo: 1, bar: 5}")),
                EVICT,
                0);

        assertThat(predictionOf(report, "w").get("why").asText()).contains("shrinks it on bar from 5 to 3");
    }

    @Test
    void showsWhatATolerationDoes() {
        JsonNode tainted = Fixtures.cluster("bar", "m:NoExecute");
        String tolerant = "{clusterTolerations: [{key: m, operator: Exists}]}";
        String policy =
                "{apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: w, namespace: shop}, spec: {placement: %s}}";

        assertThat(fate(
                        report(
                                fleet(
                                        tainted,
                                        Fixtures.yaml(policy.formatted("{}")),
                                        Fixtures.binding("w", 1, "{}", "foo: 1")),
                                "tolerate pp/w -n shop m",
                                0),
                        "w"))
                .isEqualTo("moves");
        assertThat(fate(
                        report(
                                fleet(
                                        tainted,
                                        Fixtures.yaml(policy.formatted(tolerant)),
                                        Fixtures.binding("w", 1, tolerant, "{foo: 1, bar: 1}")),
                                "tolerate pp/w -n shop m- --fail-on evicted",
                                3),
                        "w"))
                .isEqualTo("evicted");
    }

    @Test
    void keepsTheVersionInSnapshotsAndReports() {
        String fleet = fleet(Fixtures.cluster("bar"), asking("a", 1, "{}"));
        String snapshot = new Cli(home)
                .withStdin(fleet)
                .run("--offline - snapshot --karmada-version 1.17.5")
                .ok();

        assertThat(report(fleet, EVICT, 0).get("caveats").toString()).contains("Assumes Karmada v1.18");
        assertThat(report(snapshot, EVICT, 0).get("karmadaVersion").asText()).isEqualTo("v1.17");
        assertThat(report(snapshot, EVICT + " --karmada-version v1.19", 0)
                        .get("karmadaVersion")
                        .asText())
                .isEqualTo("v1.19");
        assertThat(new Cli(home)
                        .withStdin(fleet)
                        .run("--offline - cordon foo --karmada-version new")
                        .failed())
                .contains("write it as v1.18");
    }

    private JsonNode report(String fleet, String command, int status) {
        return new Cli(home)
                .withStdin(fleet)
                .run("--offline - " + command + " --dry-run --impact -o report")
                .exited(status)
                .json();
    }

    private static String fleet(JsonNode... besidesFoo) {
        return Fixtures.list(Stream.concat(Stream.of(Fixtures.cluster("foo")), Stream.of(besidesFoo))
                .toList());
    }

    private static JsonNode asking(String name, int replicas, String request) {
        return Fixtures.with(
                Fixtures.binding(name, replicas, DIVIDED, "foo: " + replicas),
                "spec: {replicaRequirements: {resourceRequest: " + request + "}}");
    }

    private static JsonNode predictionOf(JsonNode report, String workload) {
        return report.get("impact")
                .valueStream()
                .filter(each -> each.get("name").asText().equals(workload))
                .findFirst()
                .orElseThrow();
    }

    private static String fate(JsonNode report, String workload) {
        JsonNode prediction = predictionOf(report, workload);
        return prediction.get("verdict").asText()
                + (prediction.get("stranded").asBoolean() ? " stranded" : "")
                + prediction
                        .path("risks")
                        .valueStream()
                        .map(risk -> " " + risk.get("type").asText())
                        .collect(joining());
    }
}
