package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What becomes of data and state, with Karmada's eviction on. */
class LiveDataIT extends OnLiveFederation {
    private static final String DIRECTLY = """
            failover: {cluster: {purgeMode: Directly,
              statePreservation: {rules: [{aliasLabelName: example.com/checkpoint, jsonPath: '{.readyReplicas}'}]}}}""";

    @Test
    void neverDeletesANamespaceOrADefinitionOrAVolume() {
        String inner = namespace + "-own";
        Manifests own = new Manifests(inner);
        String fromPull = Manifests.primary("member3", "member1");
        karmada.apply(yaml.clusterObject("Namespace", inner, "")
                        .replace("lab: test", "lab: test, namespace.karmada.io/skip-auto-propagation: 'true'")
                + yaml.routeDefinition()
                + yaml.clusterObject(
                        "PersistentVolume",
                        namespace,
                        "spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}")
                + yaml.clusterPolicy(
                        fromPull,
                        "Namespace/" + inner,
                        "CustomResourceDefinition/" + yaml.routes(),
                        "PersistentVolume/" + namespace));
        try {
            eventually(() -> karmada.kubectl("member3", "get namespace/" + inner + " crd/" + yaml.routes())
                    .ok());
            karmada.apply(own.object("PersistentVolumeClaim", "data", Manifests.CLAIM)
                    + own.deployment("db", 1, "", Manifests.MOUNTS_DATA)
                    + own.policy(fromPull, "propagateDeps: true", "Deployment/db"));
            karmada.apply(
                    "member3",
                    yaml.object("Route", "local", "").replace("namespace: " + namespace, "namespace: " + inner));
            eventually(() -> assertThat(karmada.readyPods("member3", inner)).containsKey("db"));
            String read =
                    "-n %s get namespace/%1$s pvc/data pv/%s %s/local -o 'jsonpath={..metadata.uid} {..deletionTimestamp}'"
                            .formatted(inner, namespace, yaml.routes());
            String data = karmada.kubectl("member3", read).ok();
            assertThat(fedctl("taint clusters member3 m:NoExecute --dry-run --impact")
                            .ok())
                    .contains("data-loss");

            assertThat(fedctl("drain member3" + LEAVING_DATA).exited(0).err())
                    .contains("Namespace " + inner, yaml.routes(), "PersistentVolume " + namespace, inner + "/data");

            pause(10);
            assertThat(karmada.kubectl("member3", read).ok()).isEqualTo(data);
            assertThat(karmada.readyPods("member1", inner)).containsKey("db");
            assertThat(problems()).doesNotContain("/data", "routes", "Namespace", "PersistentVolume");
            assertThat(fedctl("restore member3 --dry-run --impact" + LEAVING_DATA)
                            .ok())
                    .doesNotContain("empty");
            assertThat(fedctl("restore member3" + LEAVING_DATA).exited(0).err()).doesNotContain("empty");
            assertThat(karmada.kubectl("member3", read).ok()).isEqualTo(data);
            assertThat(karmada.readyPods("member3", inner)).containsKey("db");
            assertThat(karmada.kubectl(
                                    "member1",
                                    "-n " + inner + " get namespace/" + inner
                                            + " pvc/data -o jsonpath={..deletionTimestamp}")
                            .ok())
                    .isEmpty();

            fedctl("drain member3 --delete-claims" + LEAVING_DATA).ok();
            assertThat(karmada.kubectl("member3", "get pvc,pv -A -o name").ok()).doesNotContain("/data", namespace);
            karmada.kubectl("member3", "-n " + inner + " get " + yaml.routes() + "/local")
                    .ok();
        } finally {
            karmada.kubectl("karmada", "delete namespace " + inner).ok();
        }
    }

    @Test
    void deletesAStatefulSetsVolumesOnlyWhenToldTo() {
        givenRunning(
                Map.of("doomed", 1, "retained", 1),
                statefulSet("doomed", "Delete"),
                statefulSet("retained", "Retain"),
                yaml.policy(PRIMARY, "", "StatefulSet/doomed", "StatefulSet/retained"));
        Map<String, String> claims = live("member1", "PersistentVolumeClaim");

        assertThat(fedctl("drain member1").exited(3).out()).contains("data-loss", "data-left-behind");
        assertThat(fedctl("drain member1 --method taint --dry-run --impact")
                        .exited(3)
                        .out())
                .contains("data-loss");
        assertThat(asForeseen("drain member1 --skip " + namespace + "/statefulset/doomed" + LEAVING_DATA)
                        .out())
                .contains("partly drained");
        assertThat(live("member1", "PersistentVolumeClaim")).isEqualTo(claims).hasSize(2);

        asForeseen("drain member1 --delete-claims" + LEAVING_DATA);
        eventually(() -> assertThat(live("member1", "PersistentVolumeClaim")).containsOnlyKeys("d-retained-0"));
        Map<String, String> written = live("member2", "PersistentVolumeClaim");
        assertThat(fedctl("restore member1").exited(3).out()).contains("data-loss");
        assertThat(live("member2", "PersistentVolumeClaim")).isEqualTo(written).hasSize(2);
    }

    @Test
    void deletesTheClaimOfAWorkloadThatIsGoneAndOnlyWithApproval() {
        givenRunning(
                Map.of("db", 1),
                yaml.object("PersistentVolumeClaim", "data", Manifests.CLAIM),
                yaml.deployment("db", 1, "", Manifests.MOUNTS_DATA),
                yaml.policy(PRIMARY, "propagateDeps: true", "Deployment/db"));
        Map<String, String> claim = live("member1", "PersistentVolumeClaim");
        Cli files = new Cli(home);
        files.file(
                "approved.json",
                fedctl("drain member1 --dry-run --impact -o report" + LEAVING_DATA)
                        .ok());

        fedctl("drain -f approved.json --delete-claims").exited(3);
        fedctl("drain -f approved.json").ok();
        kubectl("karmada", "delete deployment db");
        pause(5);
        assertThat(live("member1", "PersistentVolumeClaim")).isEqualTo(claim);

        assertThat(fedctl("drain member1 --delete-claims --dry-run --impact").ok())
                .contains("/data");
        assertThat(fedctl("drain member1 --delete-claims").exited(0).err()).contains("/data is deleted on member1");
        assertThat(live("member1", "PersistentVolumeClaim")).isEmpty();
    }

    @Test
    void startsWhatIsPurgedDirectlyOnlyOnceItsOldPodsAreGoneAndWithItsState() {
        givenRunning(
                Map.of("flink", 2),
                yaml.deployment("flink", 2, "", ""),
                yaml.policy(Manifests.primary("member1", "member3"), DIRECTLY, "Deployment/flink"));
        String pod = live("member1", "Pod").keySet().iterator().next();
        kubectl("member1", "patch pod " + pod + " -p '{\"metadata\":{\"finalizers\":[\"example.com/slow\"]}}'");

        karmada.setBroken("member3", true);
        Process drain = launch("drain member1");
        try {
            eventually(() -> assertThat(live("member1", "Deployment")).isEmpty());
            pause(8);
            assertThat(live("member3", "Deployment")).isEmpty();
        } finally {
            kubectl("member1", "patch pod " + pod + " --type merge -p '{\"metadata\":{\"finalizers\":null}}'");
        }

        assertThat(checkpointAtStartOn("member3")).isEqualTo("2");
        assertThat(end(drain).exited(0).err()).doesNotContain("may run twice");
        karmada.setBroken("member1", true);
        assertThat(fedctl("restore member1").exited(3).err()).contains("unverified");
        Process restore = launch("restore member1 --accept unverified");
        assertThat(checkpointAtStartOn("member1")).isEqualTo("2");
        assertThat(end(restore).exited(0).err()).contains("may run twice");
        assertThat(running(List.of("member1"))).containsEntry("flink", 2);
    }

    @Test
    void stopsFirstWhatItsApplicationFailoverPurgesDirectly() {
        givenRunning(
                Map.of("single", 1),
                yaml.deployment("single", 1, "", ""),
                yaml.policy(
                        PRIMARY,
                        "propagateDeps: true, failover: {application: {purgeMode: Directly, decisionConditions: {tolerationSeconds: 600}}}",
                        "Deployment/single"));

        throughout(
                () -> assertThat(Stream.of("member1", "member2", "member1"))
                        .anyMatch(member -> live(member, "Pod").isEmpty()),
                () -> {
                    asForeseen("drain member1");
                    asForeseen("restore member1");
                });

        assertThat(running(List.of("member1"))).containsEntry("single", 1);
    }

    /** Karmada takes the label off again when the eviction task ends, so the member is kept broken until it has been read. */
    private String checkpointAtStartOn(String member) {
        eventually(() -> assertThat(live(member, "Deployment")).isNotEmpty());
        String label = karmada.list(member, yaml.type("Deployment"), namespace)
                .get(0)
                .labels()
                .get("example.com/checkpoint");
        karmada.setBroken(member, false);
        return label;
    }

    private String statefulSet(String name, String whenDeleted) {
        return yaml.controller(
                "StatefulSet",
                name,
                "replicas: 1, persistentVolumeClaimRetentionPolicy: {whenDeleted: %s}, volumeClaimTemplates: [{metadata: {name: d}, %s}], %s"
                        .formatted(whenDeleted, Manifests.CLAIM, Manifests.pods(name, "", "")));
    }
}
