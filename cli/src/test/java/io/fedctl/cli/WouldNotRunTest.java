package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Placements that are valid, and that would still leave an application without a copy that serves. */
class WouldNotRunTest extends OnFiles {
    private static final String DRAIN = "drain foo --dry-run --impact -o report";
    private static final String ON_BAR = "clusterNames: [bar]";
    private static final String TO_ZERO = "/spec/replicas, value: 0";
    private static final String AWAY = """
            metadata: {annotations: {fedctl.io/moved-from: '{"version": 1, "clusters": {"foo": 2}, "left": ["foo"], "affinity": "primary", "replicas": 2}'}},
            status: {schedulerObservingAffinityName: backup}""";
    private static final String BOTH = "{clusterAffinity: {clusterNames: [foo, bar]}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            service-refused       | Service api             | stranded                    | elm has refused its copy
            service-refused       | Deployment api          | parted@elm                  | has refused Service apps/api
            flink-last-copy       | FlinkDeployment billing | stranded                    | jobStatus.state is RECONCILING
            mcs-provider          | Deployment api          | parted@ash                  | MultiClusterService apps/api has only oak as providers
            quota-exceeded        | Deployment api          | stranded                    | a quota refuses its 10 replicas
            override-zero-arrival | Deployment api          | stranded                    | OverridePolicy apps/standby sets replicas to 0 on elm
            """)
    void everyCommandSeesItInAFileAndInItsSnapshot(String file, String workload, String harms, String why) {
        String original = " --offline " + RisksTest.path(file);
        String snapshot = " --offline "
                + fedctl.file(
                        "snapshot.json",
                        fedctl.run("snapshot" + original).exited(0).out());

        for (String fleet : new String[] {original, snapshot}) {
            Ran drain =
                    fedctl.run("drain oak --dry-run --impact -o report" + fleet).exited(3);
            assertThat(RisksTest.harms(drain.json(), workload)).isEqualTo(harms);
            assertThat(drain.out()).contains(why);
            fedctl.run("taint clusters oak m:NoExecute --dry-run --fail-on at-risk" + fleet)
                    .exited(3);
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
        binding.withObject("/status")
                .putArray("aggregatedStatus")
                .add(copy("foo", foo))
                .add(copy("bar", bar));

        assertThat(harms(DRAIN, type.split(" ", -1)[1], binding)).isEqualTo(Objects.toString(harms, ""));
    }

    @Test
    void replicasThatShiftToWhereTheirServiceWasRefusedAreParted() {
        ObjectNode service = object("v1 Service", "{}", "{foo: 0, bar: 0, baz: 0}");
        service.withObject("/status")
                .putArray("aggregatedStatus")
                .add(copy("bar", "applied: false, appliedMessage: bad port"));

        assertThat(harms(DRAIN, "Deployment", web(6, EVEN, "foo: 2, bar: 2, baz: 2", ""), service))
                .isEqualTo("parted@bar");
        assertThat(harms(DRAIN, "Deployment", web(2, "", "foo: 2, bar: 2, baz: 2", ""), service))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --skip shop/deployment/web |
            --skip shop/deploy/web     |
            --skip shop/svc/web        | parted@bar
            """)
    void aWorkloadThatIsSkippedKeepsItsService(String flags, String harms) {
        Ran ran = on(
                DRAIN + " " + flags,
                cluster("foo"),
                cluster("bar"),
                web(2, PRIMARY, "foo: 2", ""),
                object("v1 Service", "{" + PRIMARY + "}", "{foo: 0}"));

        assertThat(RisksTest.harms(ran.json(), "Deployment web")).isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1 Secret    | {}                                                      | parted@bar
            v1 Secret    | {metadata: {deletionTimestamp: "2026-12-25T11:00:00Z"}} |
            v1 Secret    | {spec: {gracefulEvictionTasks: [{fromCluster: bar, producer: fedctl, suppressDeletion: true}]}} |
            monitoring.coreos.com/v1 ServiceMonitor | {}                           |
            v1 Namespace | {}                                                      |
            """)
    void aWorkloadIsPartedOnlyFromWhatItWouldMiss(String type, String fields, String harms) {
        ObjectNode other = Fixtures.with(
                object(type, "{clusterAffinity: {clusterNames: [foo, baz]}}", "{foo: 0, baz: 0}"), fields);

        assertThat(harms(DRAIN, "Deployment", web(2, PRIMARY, "foo: 2", ""), other))
                .isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # kind                | selector                                    | target                | patch                            | harms
            OverridePolicy        | name: web                                   | clusterNames: [bar]   | /spec/replicas, value: 0         | stranded
            OverridePolicy        | name: web                                   | clusterNames: [bar]   | /spec/replicas, value: 1         |
            OverridePolicy        | name: web                                   | clusterNames: [bar]   | /spec/replicas, operator: remove |
            OverridePolicy        | name: web                                   | exclude: [foo]        | /spec, value: {replicas: 0}      | stranded
            OverridePolicy        | name: web                                   | clusterNames: [baz]   | /spec/replicas, value: 0         |
            OverridePolicy        | name: web                                   | exclude: []           | /spec/replicas, value: 0         |
            OverridePolicy        | name: other                                 | clusterNames: [bar]   | /spec/replicas, value: 0         |
            OverridePolicy        | labelSelector: {matchLabels: {tier: front}} | clusterNames: [bar]   | /spec/replicas, value: 0         | stranded
            OverridePolicy        | labelSelector: {matchLabels: {tier: back}}  | clusterNames: [bar]   | /spec/replicas, value: 0         |
            ClusterOverridePolicy | namespace: shop                             | clusterNames: [bar]   | /spec/replicas, value: 0         | stranded
            ClusterOverridePolicy | namespace: other                            | clusterNames: [bar]   | /spec/replicas, value: 0         |
            """)
    void anOverrideMayStopWhatArrives(String kind, String selector, String target, String patch, String harms) {
        JsonNode[] objects = {
            web(2, PRIMARY, "foo: 2", ""), template("web"), override(kind, "a", selector, target, patch)
        };

        assertThat(harms(DRAIN, "Deployment", objects)).isEqualTo(Objects.toString(harms, ""));
        assertThat(harmsInSnapshot("Deployment web", objects)).isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the policy that sets 2, beside OverridePolicy m, which selects by label and sets 0
            OverridePolicy        | a | name: web                                   |
            OverridePolicy        | z | namespace: shop                             | stranded
            OverridePolicy        | z | labelSelector: {matchLabels: {tier: front}} |
            OverridePolicy        | a | labelSelector: {matchLabels: {tier: front}} | stranded
            ClusterOverridePolicy | z | name: web                                   | stranded
            """)
    void theOverrideThatKarmadaAppliesLastWins(String kind, String name, String selector, String harms) {
        assertThat(harms(
                        DRAIN,
                        "Deployment",
                        web(2, PRIMARY, "foo: 2", ""),
                        template("web"),
                        override("OverridePolicy", "m", "labelSelector: {matchLabels: {tier: front}}", ON_BAR, TO_ZERO),
                        override(kind, name, selector, ON_BAR, "/spec/replicas, value: 2")))
                .isEqualTo(Objects.toString(harms, ""));
    }

    @Test
    void anOverrideThatStopsOnlySomeReplicasIsARisk() {
        assertThat(harms(
                        DRAIN,
                        "Deployment",
                        web(6, EVEN, "foo: 2, bar: 2, baz: 2", ""),
                        override("OverridePolicy", "a", "name: web", ON_BAR, TO_ZERO)))
                .isEqualTo("not-dispatched@bar");
    }

    @Test
    void aCronJobThatIsSuspendedOnItsStandbyIsStranded() {
        ObjectNode standby = Fixtures.with(
                override("OverridePolicy", "a", "name: web", ON_BAR, "/spec/suspend, value: true"),
                "spec: {resourceSelectors: null}");

        assertThat(harms(DRAIN, "CronJob", object("batch/v1 CronJob", BOTH, "{foo: 0, bar: 0}"), standby))
                .isEqualTo("stranded");
    }

    @Test
    void aWorkloadThatOnlyAnOverrideScalesUpIsStrandedElsewhere() {
        assertThat(harms(
                        DRAIN,
                        "Deployment",
                        web(0, PRIMARY, "foo: 0", ""),
                        override(
                                "OverridePolicy", "a", "name: web", "clusterNames: [foo]", "/spec/replicas, value: 3")))
                .isEqualTo("stranded");
    }

    @Test
    void labelsThatDecideAndCannotBeReadAreNotGuessed() {
        Ran ran = on(
                DRAIN,
                fleet(
                        web(2, PRIMARY, "foo: 2", ""),
                        override(
                                "OverridePolicy",
                                "a",
                                "labelSelector: {matchLabels: {tier: front}}",
                                ON_BAR,
                                TO_ZERO)));

        assertThat(ran.exited(3).out()).contains("\"unknown\"", "OverridePolicy shop/a may keep it from running");
    }

    @Test
    void aSnapshotKeepsNoOtherOverride() {
        ObjectNode policy =
                override("OverridePolicy", "a", "name: web", ON_BAR, "/spec, value: {replicas: 0, password: hunter2}");

        assertThat(on("snapshot", fleet(web(2, PRIMARY, "foo: 2", ""), policy))
                        .exited(0)
                        .out())
                .contains("/spec/replicas")
                .doesNotContain("hunter2");
    }

    @Test
    void aRestoreSeesAnOverrideAtHome() {
        Ran ran = on(
                "restore foo --dry-run --impact -o report",
                fleet(
                        web(2, PRIMARY, "bar: 2", AWAY),
                        override("OverridePolicy", "a", "name: web", "clusterNames: [foo]", TO_ZERO)));

        assertThat(RisksTest.harms(ran.exited(3).json(), "Deployment web")).isEqualTo("stranded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the backup's clusters | the quota                                                                          | harms
            bar                     | spec: {overall: {cpu: 2}}, status: {overallUsed: {cpu: 2}}                         |
            bar, baz                | spec: {overall: {cpu: 2}}, status: {overallUsed: {cpu: 2}}                         | stranded
            bar, baz                | spec: {overall: {cpu: 4}}, status: {overallUsed: {cpu: 2}}                         |
            bar                     | spec: {overall: {cpu: 1}}, status: {overallUsed: {cpu: 2}}                         | stranded
            bar, baz                | spec: {overall: {memory: 1}}, status: {overallUsed: {memory: 2}}                   |
            bar, baz                | spec: {overall: {cpu: 2}}                                                          |
            bar, baz                | spec: {overall: {cpu: 2}, staticAssignments: [{}]}, status: {overallUsed: {cpu: 2}} |
            """)
    void anEnforcedQuotaRefusesAPlacementThatExceedsIt(String backup, String quota, String harms) {
        JsonNode[] objects = {
            web(
                    2,
                    PRIMARY.replace("[bar]", "[" + backup + "]"),
                    "foo: 2",
                    "spec: {replicaRequirements: {resourceRequest: {cpu: 1}}}"),
            Fixtures.yaml(
                    "{apiVersion: policy.karmada.io/v1alpha1, kind: FederatedResourceQuota, metadata: {name: q, namespace: shop}, "
                            + quota + "}")
        };

        assertThat(harms(DRAIN, "Deployment", objects)).isEqualTo(Objects.toString(harms, ""));
        assertThat(harmsInSnapshot("Deployment web", objects)).isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource({"10, stranded", "4, ''"})
    void aQuotaThatRefusedMoreReplicasAllowsAsManyAsThereAre(int replicas, String harms) {
        ObjectNode web = web(
                replicas,
                EVEN,
                "foo: 2, bar: 2",
                "status: {conditions: [{type: Scheduled, status: 'False', reason: QuotaExceeded}]}");

        assertThat(harms(DRAIN, "Deployment", web)).isEqualTo(harms);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # service | providers                  | its selector | another workload | harms
            web       | [{name: foo}]              |              |                  | parted@bar
            web       | [{name: foo}, {name: bar}] |              |                  |
            web       | []                         |              |                  |
            web       | [{name: baz}]              |              |                  |
            front     | [{name: foo}]              |              |                  | parted@bar
            front     | [{name: foo}]              |              | front-v2         |
            front     | [{name: foo}]              | app: web     | front-v2         | parted@bar
            web       | [{name: foo}]              | app: other   |                  |
            """)
    void aMultiClusterServiceDoesNotFollowItsPods(
            String name, String providers, String selector, String other, String harms) {
        List<JsonNode> objects = new ArrayList<>(
                List.of(web(2, PRIMARY, "foo: 2", ""), template("web"), Fixtures.yaml("""
                {apiVersion: networking.karmada.io/v1alpha1, kind: MultiClusterService, metadata: {name: %s, namespace: shop},
                 spec: {types: [CrossCluster], providerClusters: %s}}""".formatted(name, providers))));
        if (selector != null) {
            objects.add(Fixtures.yaml(
                    "{apiVersion: v1, kind: Service, metadata: {name: %s, namespace: shop}, spec: {selector: {%s}}}"
                            .formatted(name, selector)));
        }
        if (other != null) {
            objects.add(Fixtures.binding(other, 1, "{}", "{baz: 1}"));
        }

        assertThat(harms(DRAIN, "Deployment", objects.toArray(JsonNode[]::new))).isEqualTo(Objects.toString(harms, ""));
        assertThat(harmsInSnapshot("Deployment web", objects.toArray(JsonNode[]::new)))
                .isEqualTo(Objects.toString(harms, ""));
    }

    @ParameterizedTest
    @CsvSource({"'foo, baz', has no provider there", "'foo, bar', may have no provider there"})
    void aServicesBindingTellsOfAMultiClusterServiceThatIsNotSeen(String clusters, String why) {
        ObjectNode service = Fixtures.with(
                object("v1 Service", "{clusterAffinity: {clusterNames: [" + clusters + "]}}", "{foo: 0}"),
                "metadata: {labels: {binding.karmada.io/managed-by: MultiClusterService}, annotations: {propagationpolicy.karmada.io/name: other}}");

        assertThat(on(DRAIN, fleet(web(2, PRIMARY, "foo: 2", ""), service)).out())
                .contains("MultiClusterService shop/web " + why);
    }

    private static ObjectNode override(String kind, String name, String selector, String target, String patch) {
        return Fixtures.yaml("""
                apiVersion: policy.karmada.io/v1alpha1
                kind: %s
                metadata: {name: %s%s}
                spec:
                  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, %s}]
                  overrideRules: [{targetCluster: {%s}, overriders: {plaintext: [{path: %s}]}}]
                """.formatted(
                        kind, name, kind.startsWith("Cluster") ? "" : ", namespace: shop", selector, target, patch));
    }

    private static ObjectNode template(String name) {
        return Fixtures.yaml("""
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: shop, labels: {tier: front}},
                 spec: {template: {metadata: {labels: {app: %1$s}}}}}""".formatted(name));
    }

    private String harmsInSnapshot(String workload, JsonNode... objects) {
        String snapshot = on("snapshot", fleet(objects)).exited(0).out();
        return RisksTest.harms(
                fedctl.run(DRAIN + " --offline " + fedctl.file("snapshot.json", snapshot))
                        .json(),
                workload);
    }

    private String harms(String command, String kind, JsonNode... objects) {
        return RisksTest.harms(on(command, fleet(objects)).json(), kind + " web");
    }

    private static JsonNode[] fleet(JsonNode... objects) {
        return Stream.concat(Stream.of(cluster("foo"), cluster("bar"), cluster("baz")), Stream.of(objects))
                .toArray(JsonNode[]::new);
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
                "{metadata: {name: web-%2$s}, spec: {resource: {apiVersion: %s, kind: %s}}}"
                        .formatted(words[0], words[1]));
    }

    private static ObjectNode copy(String cluster, String fields) {
        return Fixtures.with(Fixtures.yaml("{clusterName: " + cluster + ", applied: true}"), "{" + fields + "}");
    }
}
