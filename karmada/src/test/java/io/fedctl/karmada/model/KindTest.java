package io.fedctl.karmada.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KindTest {
    private static final List<String> COLUMNS = List.of(
            "kinds category ready suspended succeeded failed running storage claims kept keptOnScaleIn".split(" "));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Service                                      | PASSIVE   | NONE
            Service.serving.knative.dev                  | WORKLOAD  | NONE
            Service.example.com                          | UNKNOWN   | UNKNOWN
            HTTPRoute.gateway.networking.k8s.io          | PASSIVE   | NONE
            ServiceMonitor.monitoring.coreos.com         | PASSIVE   | NONE
            Prometheus.monitoring.coreos.com             | WORKLOAD  | DECLARED
            Novelty.monitoring.coreos.com                | UNKNOWN   | UNKNOWN
            PushSecret.external-secrets.io               | UNKNOWN   | UNKNOWN
            PersistentVolumeClaim                        | VOLUME    | NONE
            Namespace                                    | CONTAINER | NONE
            DaemonSet.apps.kruise.io                     | DAEMON    | NONE
            Cluster.postgresql.cnpg.io                   | WORKLOAD  | ALWAYS
            KafkaTopic.kafka.strimzi.io                  | WORKLOAD  | ALWAYS
            VolumeSnapshot.snapshot.storage.k8s.io       | WORKLOAD  | ALWAYS
            DataVolume.cdi.kubevirt.io                   | WORKLOAD  | ALWAYS
            Application.argoproj.io                      | WORKLOAD  | ANYWHERE
            ManagedCertificate.networking.gke.io         | PASSIVE   | NONE
            FrontendConfig.networking.gke.io             | PASSIVE   | NONE
            DNSEndpoint.externaldns.k8s.io               | PASSIVE   | NONE
            Server.policy.linkerd.io                     | PASSIVE   | NONE
            VirtualServer.k8s.nginx.org                  | PASSIVE   | NONE
            ApisixRoute.apisix.apache.org                | PASSIVE   | NONE
            Mapping.getambassador.io                     | PASSIVE   | NONE
            Bundle.trust.cert-manager.io                 | PASSIVE   | NONE
            PodMonitoring.monitoring.googleapis.com      | PASSIVE   | NONE
            PodMonitor.azmonitoring.coreos.com           | PASSIVE   | NONE
            VMServiceScrape.operator.victoriametrics.com | PASSIVE   | NONE
            Instrumentation.opentelemetry.io             | PASSIVE   | NONE
            VMSingle.operator.victoriametrics.com        | UNKNOWN   | UNKNOWN
            DatadogMonitor.datadoghq.com                 | UNKNOWN   | UNKNOWN
            Mesh.kuma.io                                 | UNKNOWN   | UNKNOWN
            PipelineRun.tekton.dev                       | WORKLOAD  | DECLARED
            """)
    void aKindIsKnownOnlyByItsGroupAndName(String name, Kind.Category category, Kind.Storage storage) {
        assertThat(Kind.of(name).category()).isEqualTo(category);
        assertThat(Kind.of(name).storage()).isEqualTo(storage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FlinkDeployment.flink.apache.org | {jobStatus: {state: RUNNING}}                                |
            FlinkDeployment.flink.apache.org | {jobStatus: {state: FAILED}}                                 | jobStatus.state is FAILED
            FlinkDeployment.flink.apache.org | {jobStatus: {state: RESTARTING}}                             | jobStatus.state is RESTARTING
            FlinkDeployment.flink.apache.org | {jobStatus: {state: RECONCILING}, error: ImagePullBackOff}   | jobStatus.state is RECONCILING
            FlinkDeployment.flink.apache.org | {jobManagerDeploymentStatus: READY, lifecycleState: STABLE}  |
            FlinkDeployment.flink.apache.org | {jobStatus: {state: CANCELED}, lifecycleState: SUSPENDED}    |
            FlinkDeployment.flink.apache.org | {}                                                           | jobStatus.state is not set
            FlinkDeployment.flink.apache.org | null                                                         | it has no status yet
            Workflow.argoproj.io             | {phase: Pending}                                             | phase is Pending
            Workflow.argoproj.io             | {phase: Running, nodes: {a: {phase: Pending}}}               | nodes.*.phase is Pending
            Workflow.argoproj.io             | {phase: Running, nodes: {a: {phase: Running}}}               |
            Workflow.argoproj.io             | {phase: Succeeded}                                           |
            Workflow.argoproj.io             | {phase: Error}                                               | phase is Error
            PyTorchJob.kubeflow.org          | {conditions: [{type: Created, status: "True"}]}              | conditions[Running] is not set
            PyTorchJob.kubeflow.org          | {conditions: [{type: Suspended, status: "True"}]}            |
            TrainJob.trainer.kubeflow.org    | {conditions: [{type: Failed, status: "True"}]}               | conditions[Failed] is True
            RayJob.ray.io                    | {jobDeploymentStatus: Complete, jobStatus: FAILED}           | jobStatus is FAILED
            CloneSet.apps.kruise.io          | {replicas: 3, readyReplicas: 1}                              | readyReplicas is 1 of 3
            CloneSet.apps.kruise.io          | {replicas: 0}                                                |
            CloneSet.apps.kruise.io          | {}                                                           | replicas is not set
            Cluster.postgresql.cnpg.io       | {instances: 3, readyInstances: 3}                            |
            Cluster.postgresql.cnpg.io       | {instances: 1}                                               | readyInstances is not set
            Cluster.postgresql.cnpg.io       | {conditions: [{type: cnpg.io/hibernation, status: "True"}]}  |
            VirtualMachine.kubevirt.io       | {printableStatus: Stopped, runStrategy: Always}              | ready is not set
            VirtualMachine.kubevirt.io       | {printableStatus: Stopped, runStrategy: Halted}              |
            CronJob.batch                    | null                                                         |
            PipelineRun.tekton.dev           | {conditions: [{type: Succeeded, status: "Unknown", reason: Running}]} |
            TaskRun.tekton.dev               | {conditions: [{type: Succeeded, status: "False"}]}           | conditions[Succeeded] is False
            """)
    void readinessIsReadFromTheKindsOwnStatus(String name, String status, String why) {
        assertThat(Kind.of(name).whyNotReady(yaml(status)).orElse(null)).isEqualTo(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # kind                           | status                                                     | finished | running
            Job.batch                        | {active: 1}                                                | false    | true
            Job.batch                        | {conditions: [{type: Complete, status: "False"}]}          | false    | true
            Job.batch                        | {conditions: [{type: Suspended, status: "True"}]}          | false    | false
            TrainJob.trainer.kubeflow.org    | {conditions: [{type: Complete, status: "True"}]}           | true     | false
            JobSet.jobset.x-k8s.io           | {conditions: [{type: Completed, status: "True"}]}          | true     | false
            BroadcastJob.apps.kruise.io      | {phase: failed}                                            | true     | false
            CronWorkflow.argoproj.io         | {active: [{name: a}]}                                      | false    | true
            CronJob.batch                    | {active: []}                                               | false    | false
            FlinkDeployment.flink.apache.org | {jobStatus: {state: RUNNING}}                              | false    | false
            FlinkDeployment.flink.apache.org | {jobStatus: {state: FINISHED}, lifecycleState: STABLE}     | true     | false
            FlinkDeployment.flink.apache.org | {jobStatus: {state: FINISHED}, lifecycleState: SUSPENDED}  | false    | false
            PipelineRun.tekton.dev           | {conditions: [{type: Succeeded, status: "Unknown", reason: PipelineRunPending}]} | false    | false
            PipelineRun.tekton.dev           | {conditions: [{type: Succeeded, status: "Unknown", reason: Cancelled}]} | false    | true
            PipelineRun.tekton.dev           | {conditions: [{type: Succeeded, status: "True"}]}          | true     | false
            TaskRun.tekton.dev               | {conditions: [{type: Succeeded, status: "False"}]}         | true     | false
            """)
    void workEndsOrRuns(String name, String status, boolean finished, boolean running) {
        assertThat(Kind.of(name).isFinished(yaml(status))).isEqualTo(finished);
        assertThat(Kind.of(name).isRunning(yaml(status))).isEqualTo(running);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # kind                           | spec                                                         | claims | deleted | on scale-in
            StatefulSet.apps                 | {template: {password: secret}}                               |        | false | false
            StatefulSet.apps                 | {volumeClaimTemplates: [{metadata: {name: a}, spec: secret}]} | a     | false | false
            StatefulSet.apps.kruise.io       | {volumeClaimTemplates: [{}], persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}} | data | false | true
            CloneSet.apps.kruise.io          | {volumeClaimTemplates: [{metadata: {name: a}}, {metadata: {name: b}}]} | a b | true | true
            UnitedDeployment.apps.kruise.io  | {template: {cloneSetTemplate: {spec: {volumeClaimTemplates: [{metadata: {name: a}}], x: secret}}}} | a | true | true
            UnitedDeployment.apps.kruise.io  | {template: {deploymentTemplate: {spec: {x: secret}}}}        |        | false | false
            Cluster.postgresql.cnpg.io       | {bootstrap: secret}                                          | data   | true  | true
            Prometheus.monitoring.coreos.com | {storage: {emptyDir: {}}}                                    |        | false | false
            Prometheus.monitoring.coreos.com | {storage: {volumeClaimTemplate: {spec: secret}}}             | data   | false | false
            Redis.redis.redis.opstreelabs.in | {storage: {keepAfterDelete: true, x: secret}}                | data   | false | true
            KafkaNodePool.kafka.strimzi.io   | {storage: {volumes: [{type: persistent-claim}]}}             | data   | false | false
            KafkaNodePool.kafka.strimzi.io   | {storage: {volumes: [{type: persistent-claim}, {type: persistent-claim, deleteClaim: true}]}} | data | true | true
            KafkaNodePool.kafka.strimzi.io   | {storage: {type: ephemeral}}                                 | data   | true  | true
            JobSet.jobset.x-k8s.io           | {volumeClaimPolicies: [{templates: [{name: a}], retentionPolicy: {whenDeleted: Retain}}, {templates: [{name: b}]}]} | a b | true | true
            PipelineRun.tekton.dev           | {workspaces: [{secret: {}}, {volumeClaimTemplate: {spec: secret}}]} | data | true | true
            TaskRun.tekton.dev               | {workspaces: [{emptyDir: {}}]} |     | false | false
            """)
    void claimsAreReadAlikeFromAManifestAndFromItsEssentials(
            String name, String spec, String claims, boolean deleted, boolean onScaleIn) {
        Kind kind = Kind.of(name);
        Resource manifest = Resource.of(yaml("{metadata: {name: x}, spec: " + spec + "}"));

        assertThat(String.join(" ", kind.claims(manifest).names())).isEqualTo(Objects.toString(claims, ""));
        assertThat(kind.claims(manifest).goWithIt()).isEqualTo(deleted);
        assertThat(kind.claims(manifest).goWithReplicas()).isEqualTo(onScaleIn);
        assertThat(kind.claims(kind.essentials(manifest))).isEqualTo(kind.claims(manifest));
        assertThat(kind.essentials(manifest).json().toString()).doesNotContain("secret");
    }

    @Test
    void theEssentialsOfAnyKindKeepItsOwnersWordAndItsReplicas() {
        Resource manifest = Resource.of(yaml("""
                {apiVersion: a.io/v1, kind: B, spec: {replicas: 2, password: x},
                 metadata: {name: c, namespace: d, annotations: {fedctl.io/data: none, last-applied: x}}}"""));

        assertThat(Kind.of("B.a.io").essentials(manifest).json())
                .hasToString(yaml("""
                {apiVersion: a.io/v1, kind: B, metadata: {name: c, namespace: d, annotations: {fedctl.io/data: none}},
                 spec: {replicas: 2}}""").toString());
    }

    @Test
    void everyGroupNamesItsSourceAndEachKindOnce() {
        for (String group : KindTable.groups()) {
            JsonNode document = KindTable.document(group);
            List<String> names = new ArrayList<>(Json.strings(document.path("passive")));
            names.addAll(Json.strings(document.path("observers")));
            names.addAll(Json.strings(document.path("routes")));
            document.path("rows").forEach(row -> names.addAll(Json.strings(row.path("kinds"))));

            assertThat(document.fieldNames())
                    .toIterable()
                    .isSubsetOf("group", "source", "passive", "observers", "routes", "rows");
            assertThat(Json.text(document, "source")).as(group).isNotEmpty();
            assertThat(KindTable.kindsOf(group)).as(group).isNotEmpty().hasSameSizeAs(names);
        }
    }

    @Test
    void everyRowHasKnownColumnsThatFitTogether() {
        for (String group : KindTable.groups()) {
            for (JsonNode row : KindTable.document(group).path("rows")) {
                Kind kind = new Kind(row);

                assertThat(row.fieldNames()).toIterable().isSubsetOf(COLUMNS);
                assertThat(kind.storage() != Kind.Storage.DECLARED || row.has("claims"))
                        .as("%s says where its claims are", row)
                        .isTrue();
                assertThat(kind.isFinished(Json.object()) || kind.isSuspended(Json.object()))
                        .as("%s takes an empty status for idle", row)
                        .isFalse();
                assertThat(kind.whyNotReady(Json.object()).isPresent())
                        .as("%s objects to an empty status", row)
                        .isEqualTo(row.has("ready") && !Json.text(row, "ready").equals("healthy"));
            }
        }
    }

    private static JsonNode yaml(String text) {
        return Manifest.documents(new Source("test", ("value: " + text).getBytes(UTF_8)))
                .get(0)
                .path("value");
    }
}
