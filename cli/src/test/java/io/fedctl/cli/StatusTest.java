package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static io.fedctl.cli.testkit.Fixtures.with;
import static io.fedctl.cli.testkit.OnFiles.violations;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StatusTest extends OnFiles {
    private static final String CORDON = "cluster.karmada.io/unschedulable:NoSchedule";
    private static final String FAILED = "status: {conditions: [{type: Scheduled, status: \"False\", message: no}]}";

    static Stream<Arguments> troubles() {
        String onlyFoo = "clusterAffinity: {clusterNames: [foo]}";
        String onBackup = "status: {schedulerObservingAffinityName: backup}";
        return Stream.of(
                arguments(cluster("foo", CORDON), web(2, onlyFoo, "", FAILED), "unplaced: fedctl uncordon foo"),
                arguments(
                        cluster("foo", "m=1:NoSchedule"),
                        web(2, onlyFoo, "", FAILED),
                        "unplaced: fedctl taint clusters foo m:NoSchedule-"),
                arguments(
                        cluster("foo"),
                        web(2, "clusterAffinity: {clusterNames: [gone]}", "", FAILED),
                        "unplaced: fedctl why deployment/web -n shop"),
                arguments(
                        cluster("foo", CORDON),
                        web(500, onlyFoo + ", replicaScheduling: {replicaDivisionPreference: Aggregated}", "", FAILED),
                        "unplaced: fedctl why deployment/web -n shop"),
                arguments(
                        cluster("foo"),
                        web(
                                2,
                                "",
                                "foo: 2",
                                "status: {aggregatedStatus: [{clusterName: foo, applied: true, health: Healthy, status: {readyReplicas: 1}}]}"),
                        "unhealthy: fedctl why deployment/web -n shop"),
                arguments(
                        cluster("foo"),
                        web(2, "", "foo: 2", "spec: {suspension: {dispatching: true}}"),
                        "unhealthy: fedctl why deployment/web -n shop"),
                arguments(
                        down("foo"),
                        web(2, "", "foo: 2", ""),
                        "unready-cluster: fedctl drain foo, on-unready-cluster: fedctl drain foo"),
                arguments(
                        down("foo"), web(2, "", "bar: 2", ""), "unready-cluster: fedctl wait clusters foo --for=ready"),
                arguments(cluster("foo"), web(2, PRIMARY, "bar: 2", onBackup), "on-fallback: fedctl restore foo"),
                arguments(
                        cluster("foo", "m:NoExecute"),
                        web(2, PRIMARY, "bar: 2", onBackup),
                        "on-fallback: fedctl taint clusters foo m:NoExecute- && fedctl restore foo"),
                arguments(
                        cluster("foo"),
                        web(2, EVEN, "bar: 2", task("producer: TaintManager")),
                        "moving: fedctl wait clusters foo --for=drained"),
                arguments(
                        cluster("foo", CORDON),
                        web(2, EVEN, "bar: 2", task("producer: fedctl, suppressDeletion: true")),
                        "held: fedctl drain foo"),
                arguments(
                        cluster("foo"),
                        web(2, EVEN, "bar: 2", task("producer: other, suppressDeletion: true")),
                        "held: fedctl why deployment/web -n shop"),
                arguments(
                        cluster("foo", CORDON),
                        with(
                                web(0, "", "bar: 0", task("producer: fedctl, suppressDeletion: true")),
                                "spec: {resource: {apiVersion: v1, kind: PersistentVolumeClaim}}"),
                        ""),
                arguments(
                        cluster("foo", "m:NoExecute@2026-12-25T11:58:00Z"),
                        web(2, "", "foo: 2", ""),
                        "eviction-off: fedctl drain foo"),
                arguments(cluster("foo", "m:NoExecute@2026-12-25T11:59:30Z"), web(2, "", "foo: 2", ""), ""),
                arguments(
                        cluster("foo", "m:NoExecute@2026-12-25T11:58:00Z"),
                        web(2, "clusterTolerations: [{key: m, operator: Exists, tolerationSeconds: 90}]", "foo: 2", ""),
                        ""),
                arguments(noted("2026-12-25T11:00:00Z"), web(2, "", "bar: 2", ""), "expired-taint: fedctl expire foo"),
                arguments(noted("2026-12-25T13:00:00Z"), web(2, "", "bar: 2", ""), ""));
    }

    @ParameterizedTest
    @MethodSource("troubles")
    void findsEachProblemWithItsFix(JsonNode foo, JsonNode binding, String expected) {
        JsonNode status =
                on("status -o json", foo, cluster("bar"), binding).exited(0).json();

        assertThat(problems(status)).isEqualTo(expected);
        assertThat(violations("status", status)).isEmpty();
    }

    @Test
    void anEvictionWithNowhereToGoIsOneProblemAndIsTakenBack() {
        JsonNode pinned = web(2, "clusterAffinity: {clusterNames: [foo]}", "", task("producer: TaintManager"));

        assertThat(problems(on("status -o json", cluster("foo", "m:NoExecute"), pinned)
                        .json()))
                .isEqualTo("unplaced: fedctl taint clusters foo m:NoExecute- && fedctl restore foo");
    }

    @Test
    void aMoveToAFallbackIsNotAlsoToldToComeBack() {
        JsonNode web = web(
                2,
                PRIMARY,
                "bar: 2",
                task("producer: fedctl, suppressDeletion: true")
                        + ", status: {schedulerObservingAffinityName: backup}");

        assertThat(problems(on("status -o json", cluster("foo", CORDON), cluster("bar"), web)
                        .json()))
                .isEqualTo("held: fedctl drain foo");
    }

    @Test
    void aTaskThatNeverEndsHidesNoOtherProblem() {
        JsonNode web = web(
                2,
                EVEN,
                "bar: 2",
                task("producer: other, suppressDeletion: true") + ", status: {aggregatedStatus: [{clusterName: bar}]}");

        assertThat(problems(on("status -o json", cluster("foo"), cluster("bar"), web)
                        .json()))
                .containsSubsequence("unhealthy", "held");
    }

    @Test
    void aTaskOfTheTaintManagersProvesThatEvictionIsOn() {
        JsonNode other = with(Fixtures.binding("api", 2, "{}", "{bar: 2}"), task("producer: TaintManager"));

        assertThat(problems(on(
                                "status -o json",
                                cluster("foo", "m:NoExecute@2026-12-25T11:00:00Z"),
                                cluster("bar"),
                                web(2, "", "foo: 2", ""),
                                other)
                        .json()))
                .startsWith("moving")
                .doesNotContain("eviction-off");
    }

    @Test
    void findsACopyOnADeadClusterByItsWorkAndSaysWhenItCannotLook() {
        JsonNode work = Fixtures.yaml("""
                apiVersion: work.karmada.io/v1alpha1
                kind: Work
                metadata:
                  name: web
                  namespace: karmada-es-foo
                  annotations: {resourcebinding.karmada.io/namespace: shop, resourcebinding.karmada.io/name: web-deployment}
                """);
        JsonNode web = web(2, "", "bar: 2", "");

        assertThat(on("status", down("foo"), cluster("bar"), web, work).ok())
                .contains("left-behind  Deployment shop/web");
        assertThat(on("status", down("foo"), cluster("bar"), web).ok()).contains("old copies on foo are not seen");
    }

    @Test
    void aHealthyFleetGetsOneLineBelowTheTable() {
        JsonNode foo = with(cluster("foo"), "status: {resourceSummary: {allocated: {cpu: 30}, allocating: {cpu: 10}}}");

        assertThat(on("status --karmada-version 1.17", foo, web(2, "", "foo: 2", ""))
                        .ok())
                .isEqualTo("""
                CLUSTER   READY   CORDONED   WORKLOADS   CPU              MEMORY      TAINTS
                foo       True    no         1           ████······ 40%   <unknown>   <none>

                No problems: 1 cluster, 1 workload, Karmada v1.17.
                """);
    }

    @Test
    void aSelectionLeavesOutTheProblemsOfOtherClusters() {
        JsonNode[] fleet = {down("foo"), cluster("bar"), web(2, "", "foo: 2", "")};

        assertThat(problems(on("status bar -o json", fleet).json())).isEmpty();
        assertThat(on("status foo -o markdown", fleet).ok()).contains("| on-unready-cluster | Deployment shop/web |");
        assertThat(on("status nope", fleet).failed()).contains("\"nope\" not found");
        assertThat(on("status node/a", fleet).failed()).contains("for Karmada's clusters");
    }

    @Test
    void getWorkloadsShowsWhatIsPlacedNowhereAndWhatStillRuns() {
        JsonNode lost = with(Fixtures.binding("lost", 1, "{}", "{}"), "metadata: {namespace: data}");
        JsonNode web = web(
                2,
                EVEN,
                "bar: 2",
                task("producer: TaintManager")
                        + ", status: {aggregatedStatus: [{clusterName: bar, health: Unhealthy, status: {readyReplicas: 1}}]}");
        JsonNode[] fleet = {cluster("foo"), cluster("bar"), web, lost};

        assertThat(on("get workloads -o wide", fleet).ok().replaceAll(" +", " "))
                .isEqualTo("""
                CLUSTER NAMESPACE KIND WORKLOAD REPLICAS EVICTION READY HEALTH
                bar shop Deployment web 2 <none> 1/2 Unhealthy
                foo shop Deployment web 2 evicting: the old copy runs until its eviction task ends <none> Unknown
                <none> data Deployment lost 0 <none> <none> <none>
                """);
        assertThat(on("get workloads -n data", fleet).ok()).contains("lost").doesNotContain("web", "HEALTH");
        assertThat(on("get workloads foo", fleet).ok()).doesNotContain("lost");
        assertThat(on("get clusters -n data", fleet).failed()).contains("is for get workloads");
    }

    private static String task(String fields) {
        return "spec: {gracefulEvictionTasks: [{fromCluster: foo, replicas: 2, " + fields + "}]}";
    }

    private static JsonNode noted(String expires) {
        ObjectNode foo = cluster("foo", "m:NoSchedule");
        foo.withObject("/metadata/annotations")
                .put(
                        "fedctl.io/taint-notes",
                        "{\"version\":1,\"notes\":[{\"key\":\"m\",\"value\":\"\",\"effect\":\"NoSchedule\",\"expires\":\""
                                + expires + "\"}]}");
        return foo;
    }

    private static String problems(JsonNode status) {
        return status.get("problems")
                .valueStream()
                .map(each -> each.get("type").asText() + ": " + each.get("fix").asText())
                .collect(joining(", "));
    }
}
