package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a drain and a restore do with ConfigMaps, claims and Jobs. */
class LiveKindsIT extends OnLiveFederation {
    private static final String CLAIM = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}";
    private static final String VOLUMES =
            "volumes: [{name: c, configMap: {name: conf}}, {name: s, secret: {secretName: creds}}, {name: d, persistentVolumeClaim: {claimName: data}}]";

    @Test
    @Essential
    void keepsWhatTheOldCopyNeedsAndNeverLosesAClaim() {
        karmada.apply("""
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: conf, namespace: %1$s}}
                ---
                {apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: %1$s}}
                ---
                {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: %1$s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
                """.formatted(namespace)
                + LiveFederation.workload(
                        namespace, "db", 1, "10m", VOLUMES, "propagateDeps: true, placement: {" + PRIMARY + "}"));
        until(() -> running(List.of("member1")).containsKey("db")
                && !uids("member1", "", "PersistentVolumeClaim").isEmpty()
                && !uids("member1", "", "Secret").isEmpty());
        Map<String, String> claim = uids("member1", "", "PersistentVolumeClaim");
        Map<String, String> secret = uids("member1", "", "Secret");
        karmada.setBroken("member2", true);

        Process drain = launch("drain member1" + LEAVING_DATA);
        until(() -> uids("member2", "", "Secret").containsKey("creds")
                && uids("member2", "apps", "Deployment").containsKey("db"));
        assertThat(uids("member1", "", "Secret")).isEqualTo(secret);
        karmada.setBroken("member2", false);

        assertThat(Ran.of(drain).exited(0).err())
                .contains("held on cluster member1", "PersistentVolumeClaim " + namespace + "/data");
        assertThat(uids("member1", "", "Secret")).isEmpty();
        assertThat(fedctl("restore member1" + LEAVING_DATA).exited(0).err()).contains("data on member2");
        assertThat(uids("member1", "", "PersistentVolumeClaim")).isEqualTo(claim);
        assertThat(isLive("member1", "data")).isTrue();
        assertThat(uids("member1", "", "Secret")).containsKey("creds");
    }

    @Test
    void waitsForAJobsPodAndDoesNotRunAFinishedOneAgain() {
        karmada.eviction("off");
        karmada.apply(job("busy") + job("done"));
        until(() -> running(List.of("member1")).size() == 2);
        String pod = karmada.kubectl("member1", "-n " + namespace + " get pods -l app=done -o name")
                .ok()
                .strip();
        karmada.kubectl(
                        "member1",
                        "-n " + namespace + " patch " + pod
                                + " --subresource status -p '{\"status\":{\"phase\":\"Succeeded\"}}'")
                .ok();
        karmada.kubectl("karmada", "-n " + namespace + " wait job/done --for=condition=Complete --timeout 60s")
                .ok();
        karmada.setBroken("member2", true);

        assertThat(fewestReadyDuring(() -> assertThat(fedctl("drain member1 --move-timeout 10s --accept restarts-work")
                                .failed())
                        .contains("/busy was not healthy in time", "member2: 0 of 1 ready")))
                .containsEntry("busy", 1);
        karmada.setBroken("member2", false);

        assertThat(fewestReadyDuring(() -> assertThat(fedctl("drain member1 --accept restarts-work")
                                .exited(0)
                                .err())
                        .contains("they have finished")
                        .containsOnlyOnce("restarts-work")))
                .containsEntry("busy", 1);
        assertThat(uids("member2", "batch", "Job")).containsOnlyKeys("busy");
        assertThat(uids("member1", "batch", "Job")).containsOnlyKeys("done");
    }

    @Test
    void keepsWhatHasItsOwnPolicyForAWorkloadThatStays() {
        given(
                ownPolicy("ConfigMap", "conf", ""),
                ownPolicy("ConfigMap", "unused", ""),
                ownPolicy("Secret", "creds", ""),
                ownPolicy("PersistentVolumeClaim", "data", CLAIM),
                LiveFederation.workload(
                        namespace,
                        "agent",
                        1,
                        "10m",
                        VOLUMES,
                        "placement: {clusterTolerations: [{operator: Exists}], " + PRIMARY + "}"));
        Map<String, String> before = placements();
        String conf = uids("member1", "", "ConfigMap").get("conf");

        assertThat(fedctl("drain member1 --delete-claims --accept data-left-behind")
                        .exited(0)
                        .err())
                .contains("for workloads that stay");

        assertThat(uids("member1", "", "ConfigMap")).containsEntry("conf", conf).containsKey("unused");
        assertThat(isLive("member1", "data")).isTrue();
        fedctl("wait clusters member1 --for=drained --timeout 0").ok();
        fedctl("restore member1").ok();
        assertThat(placements()).isEqualTo(before);
        assertThat(uids("member1", "", "ConfigMap")).containsEntry("conf", conf).containsKey("unused");
    }

    @Test
    void takesAClaimWithItsOwnPolicyThereAndBackAgain() {
        given(
                ownPolicy("PersistentVolumeClaim", "data", CLAIM),
                LiveFederation.workload(
                        namespace, "web", 2, "10m", Manifests.MOUNTS_DATA, "placement: {" + PRIMARY + "}"));
        Map<String, String> before = placements();
        Map<String, String> original = uids("member1", "", "PersistentVolumeClaim");
        karmada.setBroken("member2", true);
        killInMidMove(LEAVING_DATA);
        fedctl("uncordon member1").ok();
        assertThat(placements()).isEqualTo(before);
        karmada.setBroken("member2", false);

        fedctl("drain member1" + LEAVING_DATA).ok();
        Map<String, String> spare = uids("member2", "", "PersistentVolumeClaim");
        assertThat(fedctl("restore member1" + LEAVING_DATA).exited(0).err())
                .contains("fedctl restore member1 --delete-claims");
        fedctl("drain member1" + LEAVING_DATA).ok();
        assertThat(uids("member2", "", "PersistentVolumeClaim"))
                .isEqualTo(spare)
                .isNotEmpty();
        assertThat(isLive("member2", "data")).isTrue();
        fedctl("restore member1" + LEAVING_DATA).ok();

        assertThat(fedctl("restore member1 --delete-claims --dry-run --impact").ok())
                .containsPattern("/data .*data-loss on member2");
        assertThat(fedctl("restore member1 --delete-claims").exited(0).err()).contains("/data is deleted on member2");
        until(() -> uids("member2", "", "PersistentVolumeClaim").isEmpty());
        assertThat(uids("member1", "", "PersistentVolumeClaim")).isEqualTo(original);
        assertThat(placements()).isEqualTo(before);
    }

    private String job(String name) {
        return ownPolicy(
                "batch/v1",
                "Job",
                name,
                "spec: {template: {metadata: {labels: {app: " + name
                        + "}}, spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}");
    }

    private String ownPolicy(String kind, String name, String fields) {
        return ownPolicy("v1", kind, name, fields);
    }

    private String ownPolicy(String apiVersion, String kind, String name, String fields) {
        return """
          ---
          {apiVersion: %2$s, kind: %3$s, metadata: {name: %4$s, namespace: %1$s}, %5$s}
          ---
          {apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: %4$s, namespace: %1$s},
           spec: {resourceSelectors: [{apiVersion: %2$s, kind: %3$s, name: %4$s}], placement: {%6$s}}}
          """.formatted(namespace, apiVersion, kind, name, fields, PRIMARY);
    }

    private boolean isLive(String member, String claim) {
        return karmada.kubectl(
                        member, "-n " + namespace + " get pvc " + claim + " -o jsonpath={.metadata.deletionTimestamp}")
                .ok()
                .isEmpty();
    }
}
