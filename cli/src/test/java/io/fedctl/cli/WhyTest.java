package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static io.fedctl.cli.testkit.Fixtures.with;
import static io.fedctl.cli.testkit.OnFiles.violations;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.OnFiles;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WhyTest extends OnFiles {
    private static final String DYNAMIC = "replicaScheduling: {weightPreference: {dynamicWeight: AvailableReplicas}}";

    static Stream<Arguments> filteredOut() {
        JsonNode foo = cluster("foo");
        return Stream.of(
                arguments(
                        cluster("foo", "m=1:NoSchedule"),
                        "",
                        "",
                        "does not tolerate m=1:NoSchedule",
                        "fedctl tolerate propagationpolicy/web -n shop m=1:NoSchedule"),
                arguments(
                        cluster("foo", "m=1:NoSchedule"),
                        EVEN,
                        "",
                        "does not tolerate",
                        "neither alone would place it there"),
                arguments(foo, "clusterAffinity: {exclude: [foo]}", "", "it is excluded", "an affinity"),
                arguments(
                        foo, "clusterAffinity: {clusterNames: [bar]}", "", "clusterNames has only bar", "an affinity"),
                arguments(
                        with(cluster("foo"), "metadata: {labels: {env: test}}"),
                        "clusterAffinity: {labelSelector: {matchLabels: {env: prod}}}",
                        "",
                        "labelSelector rejects env=test",
                        "an affinity"),
                arguments(
                        foo,
                        "clusterAffinity: {fieldSelector: {matchExpressions: [{key: region, operator: In, values: [eu]}]}}",
                        "",
                        "fieldSelector rejects a cluster without region",
                        "an affinity"),
                arguments(
                        with(cluster("foo"), "status: {apiEnablements: []}"),
                        "",
                        "",
                        "does not serve apps/v1 Deployment",
                        "installing that API"),
                arguments(
                        with(cluster("foo"), "status: {resourceSummary: {allocated: {cpu: 100}}}"),
                        DYNAMIC,
                        "spec: {replicaRequirements: {resourceRequest: {cpu: 1}}}",
                        "no room",
                        "more room"),
                arguments(
                        with(cluster("foo"), "status: {resourceSummary: {allocatable: {pods: 9}}}"),
                        "spreadConstraints: [{maxGroups: 1}]",
                        "",
                        "spread constraints stop at 1 cluster",
                        "maxGroups"));
    }

    static Stream<Arguments> passedOver() {
        JsonNode foo = cluster("foo");
        return Stream.of(
                arguments(foo, EVEN, "", "does not move replicas that are placed", "WorkloadRebalancer"),
                arguments(
                        foo,
                        "replicaScheduling: {weightPreference: {staticWeightList: [{targetCluster: {clusterNames: [bar]}, weight: 1}]}}",
                        "",
                        "no weight",
                        "a weight"),
                arguments(
                        foo,
                        PRIMARY,
                        "status: {schedulerObservingAffinityName: backup}",
                        "never returns to a primary",
                        "fedctl restore foo"),
                arguments(
                        down("foo"),
                        EVEN,
                        "spec: {gracefulEvictionTasks: [{fromCluster: foo, producer: TaintManager}]}",
                        "an eviction task",
                        "recovery"),
                arguments(
                        down("foo"),
                        PRIMARY,
                        "status: {schedulerObservingAffinityName: backup}",
                        "not Ready",
                        "recovery, and then a restore"),
                arguments(
                        foo,
                        EVEN,
                        "spec: {gracefulEvictionTasks: [{fromCluster: foo, producer: TaintManager}]}",
                        "an eviction task of TaintManager",
                        "fedctl restore foo"),
                arguments(
                        foo,
                        EVEN,
                        "spec: {gracefulEvictionTasks: [{fromCluster: foo, producer: x, suppressDeletion: true}]}",
                        "never ends",
                        "removing that task"));
    }

    @ParameterizedTest
    @MethodSource({"filteredOut", "passedOver"})
    void saysWhyAWorkloadIsNotOnAClusterAndWhatWouldChangeThat(
            JsonNode foo, String placement, String fields, String why, String change) {
        JsonNode answer = on(
                        "why deployment/web -n shop -o json", foo, cluster("bar"), web(4, placement, "bar: 4", fields))
                .exited(0)
                .json();

        assertThat(answer.get("policy").asText()).isEqualTo("PropagationPolicy shop/web");
        assertThat(answer.at("/clusters/0/placed").asBoolean()).isTrue();
        assertThat(answer.at("/clusters/1/placed").asBoolean(true)).isFalse();
        assertThat(answer.at("/clusters/1/why").asText()).contains(why);
        assertThat(answer.at("/clusters/1/change").asText() + answer.at("/clusters/1/commands"))
                .contains(change);
        assertThat(violations("explanation", answer)).isEmpty();
    }

    @Test
    void saysWhatKeepsAWorkloadOnATaintedCluster() {
        JsonNode web = web(1, "clusterTolerations: [{key: m, operator: Exists, tolerationSeconds: 60}]", "foo: 1", "");

        assertThat(on("why deploy web -n shop", cluster("foo", "m:NoExecute@" + NOW, "n:NoSchedule"), web)
                        .ok())
                .contains("it tolerates m:NoExecute", "n:NoSchedule does not evict", "evicted at 2026-12-25T12:01:00Z");
    }

    @Test
    void doesNotGuessAtAnotherScheduler() {
        assertThat(on("why deployment/web -n shop", cluster("foo"), web(1, "", "", "spec: {schedulerName: volcano}"))
                        .ok())
                .contains("unknown: the scheduler \"volcano\" is not modelled");
    }

    @Test
    void aDependencyFollowsItsWorkload() {
        assertThat(onCase("estate", "why cm/web-config -n shop -o markdown").ok())
                .contains("| member1 | yes | it is needed by Deployment shop/web |");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            why deployments.apps/web     | try -n shop
            why deployment/wbe -n shop   | did you mean web?
            why web                      | KIND/NAME
            why deploy/web -o wide       | this command prints json, yaml, markdown
            """)
    void helpsWithAWrongName(String line, String advice) {
        assertThat(onCase("estate", line).failed()).contains(advice);
    }
}
