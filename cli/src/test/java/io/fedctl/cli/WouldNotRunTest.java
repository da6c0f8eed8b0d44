package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Placements that are valid, and that would still leave an application without a copy that serves. */
class WouldNotRunTest extends OnFiles {
    private static final String DRAIN = "drain foo --dry-run --impact -o report";
    private static final String BOTH = "{clusterAffinity: {clusterNames: [foo, bar]}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            service-refused       | Service api             | stranded                    | elm has refused its copy
            service-refused       | Deployment api          | parted@elm                  | has refused Service apps/api
            flink-last-copy       | FlinkDeployment billing | stranded                    | jobStatus.state is RECONCILING
            """)
    void everyCommandSeesItInAFileAndInItsSnapshot(String file, String workload, String harms, String why) {
        String original = " --offline " + RisksTest.path(file);
        String snapshot = " --offline " + fedctl.file("snapshot.json", fedctl.run("snapshot" + original).exited(0).out());

        for (String fleet : new String[] {original, snapshot}) {
            Ran drain = fedctl.run("drain oak --dry-run --impact -o report" + fleet).exited(3);
            assertThat(RisksTest.harms(drain.json(), workload)).isEqualTo(harms);
            assertThat(drain.out()).contains(why);
            fedctl.run("taint clusters oak m:NoExecute --dry-run --fail-on at-risk" + fleet).exited(3);
            fedctl.run("resilience --fail-on at-risk" + fleet).exited(3);
            fedctl.run("roll oak --reason X --dry-run" + fleet + " -- true").exited(3);
        }
    }

    @Test
    void aFinishedTrainJobStays() {
        Ran ran = fedctl.run("drain oak --dry-run --impact --offline " + RisksTest.path("trainjob"));

        assertThat(ran.exited(0).out()).containsPattern("stays +TrainJob apps/tune-new .* it has finished");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # type                                  | the copy on foo                                         | the copy that remains | harms
            flink.apache.org/v1beta1 FlinkDeployment | health: Healthy, status: {jobStatus: {state: RUNNING}} | health: Healthy, status: {jobStatus: {state: FAILED}}  | stranded
            flink.apache.org/v1beta1 FlinkDeployment | health: Healthy, status: {jobStatus: {state: RUNNING}} | health: Healthy, status: {lifecycleState: SUSPENDED}   | stranded
            flink.apache.org/v1beta1 FlinkDeployment | health: Healthy, status: {jobStatus: {state: RUNNING}} | health: Healthy, status: {jobStatus: {state: RUNNING}} |
            flink.apache.org/v1beta1 FlinkDeployment | health: Healthy, status: {jobStatus: {state: FAILED}}  | health: Healthy, status: {jobStatus: {state: FAILED}}  |
            argoproj.io/v1alpha1 Rollout            | health: Healthy, status: {readyReplicas: 2}             | health: Healthy, status: {phase: Degraded}  | stranded
            apps/v1 Deployment                      | health: Healthy                                         | health: Unhealthy                           | stranded
            apps/v1 Deployment                      | health: Healthy                                         | health: Unknown                             |
            networking.k8s.io/v1 Ingress            | health: Healthy                                         | health: Unhealthy                           | stranded
            networking.k8s.io/v1 Ingress            | health: Unhealthy                                       | health: Unhealthy                           |
            policy/v1 PodDisruptionBudget           | health: Healthy                                         | health: Unhealthy                           |
            v1 Secret                               | health: Healthy                                         | applied: false, appliedMessage: too large   | stranded
            v1 Secret                               | applied: false, appliedMessage: too large               | applied: false, appliedMessage: too large   |
            """)
    void theLastCopyThatWorksIsNotTakenAway(String type, String foo, String bar, String harms) {
        ObjectNode binding = object(type, BOTH, "{foo: 0, bar: 0}");
        binding.withObject("/status").putArray("aggregatedStatus").add(copy("foo", foo)).add(copy("bar", bar));

        assertThat(harms(DRAIN, type.split(" ", -1)[1], binding)).isEqualTo(Objects.toString(harms, ""));
    }

    @Test
    void replicasThatShiftToWhereTheirServiceWasRefusedAreParted() {
        ObjectNode service = object("v1 Service", "{}", "{foo: 0, bar: 0, baz: 0}");
        service.withObject("/status").putArray("aggregatedStatus").add(copy("bar", "applied: false, appliedMessage: bad port"));

        assertThat(harms(DRAIN, "Deployment", web(6, EVEN, "foo: 2, bar: 2, baz: 2", ""), service)).isEqualTo("parted@bar");
        assertThat(harms(DRAIN, "Deployment", web(2, "", "foo: 2, bar: 2, baz: 2", ""), service)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --skip shop/deployment/web |
            --skip shop/deploy/web     |
            --skip shop/svc/web        | parted@bar
            """)
    void aWorkloadThatIsSkippedKeepsItsService(String flags, String harms) {
        Ran ran = on(DRAIN + " " + flags, cluster("foo"), cluster("bar"), web(2, PRIMARY, "foo: 2", ""), object("v1 Service", "{" + PRIMARY + "}", "{foo: 0}"));

        assertThat(RisksTest.harms(ran.json(), "Deployment web")).isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1 Secret    | {}                                                      | parted@bar
            v1 Secret    | {metadata: {deletionTimestamp: "2026-12-25T11:00:00Z"}} |
            v1 Secret    | {spec: {gracefulEvictionTasks: [{fromCluster: bar, producer: fedctl, suppressDeletion: true}]}} |
            v1 Namespace | {}                                                      |
            """)
    void aWorkloadIsPartedOnlyFromWhatItWouldMiss(String type, String fields, String harms) {
        ObjectNode other = Fixtures.with(object(type, "{clusterAffinity: {clusterNames: [foo, baz]}}", "{foo: 0, baz: 0}"), fields);

        assertThat(harms(DRAIN, "Deployment", web(2, PRIMARY, "foo: 2", ""), other)).isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            replicas: three                   | replicas: three                     | spec.replicas is "three"
            replicas: three                   | replicas: -3                        | spec.replicas is "-3"
            replicas: three                   | replicas: 3.5                       | spec.replicas is "3.5"
            replicas: three                   | replicas: true                      | spec.replicas is "true"
            replicas: three                   | replicas: [3]                       | spec.replicas is "[3]"
            replicas: three                   | replicas: ""                        | spec.replicas is ""
            {name: elm, replicas: 1}          | {name: elm, replicas: one}          | spec.clusters[1].replicas is "one"
            readyReplicas: 2                  | readyReplicas: 2/2                  | status.aggregatedStatus[0].status.readyReplicas is "2/2"
            weight: 1}]                       | weight: 0.5}]                       | staticWeightList[1].weight is "0.5"
            readyNum: 3                       | readyNum: all                       | status.nodeSummary.readyNum is "all"
            """)
    void aCountThatIsNoWholeNumberIsRefused(String old, String typed, String said) {
        assertThat(drainEdited(old, typed).failed()).containsPattern("fleet.yaml:[0-9]+: in \\w+ \\S+, ").contains(said, "not a whole number");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            replicas: three     | replicas: "3"
            replicas: three     | replicas: 3.0
            labels: {env: prod} | labels: {replicas: many, weight: heavy}
            """)
    void aWholeNumberIsReadHoweverItIsWritten(String old, String typed) {
        assertThat(drainEdited(old, typed).exited(0).out()).contains("elm=3");
    }

    private Ran drainEdited(String old, String typed) {
        String fleet = Checkout.read(RisksTest.path("replicas-word"));
        fleet = (old.equals("replicas: three") ? fleet : fleet.replace("replicas: three", "replicas: 3")).replace(old, typed);
        return fedctl.run("drain oak --dry-run --impact --offline " + fedctl.file("fleet.yaml", fleet));
    }

    private String harms(String command, String kind, JsonNode... objects) {
        JsonNode[] fleet = Stream.concat(Stream.of(cluster("foo"), cluster("bar"), cluster("baz")), Stream.of(objects)).toArray(JsonNode[]::new);
        return RisksTest.harms(on(command, fleet).json(), kind + " web");
    }

    private static ObjectNode cluster(String name) {
        return Fixtures.with(Fixtures.cluster(name), """
                status:
                  apiEnablements:
                  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}]}
                  - {groupVersion: batch/v1, resources: [{name: cronjobs, kind: CronJob}]}
                  - {groupVersion: v1, resources: [{name: services, kind: Service}]}
                """);
    }

    /** The binding of an object without replicas, under the policy of shop/web. Its type is an apiVersion and a kind. */
    private static ObjectNode object(String type, String placement, String clusters) {
        String[] words = type.split(" ", -1);
        return Fixtures.with(
                Fixtures.binding("web", 0, placement, clusters),
                "{metadata: {name: web-%2$s}, spec: {resource: {apiVersion: %s, kind: %s}}}".formatted(words[0], words[1]));
    }

    private static ObjectNode copy(String cluster, String fields) {
        return Fixtures.with(Fixtures.yaml("{clusterName: " + cluster + ", applied: true}"), "{" + fields + "}");
    }
}
