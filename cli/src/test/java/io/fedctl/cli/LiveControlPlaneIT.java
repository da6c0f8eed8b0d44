package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What Karmada does without fedctl, and the stand-in must do too. */
@Essential
class LiveControlPlaneIT extends OnLiveFederation {
    @Test
    void carriesRequestsAndStreamsToAPushMemberAsTheirUser() {
        givenRunning(
                Map.of("real", 1),
                yaml.deployment("real", 1, "", "terminationGracePeriodSeconds: 0")
                        .replace("image: app", "image: app, command: [sleep, infinity]"),
                yaml.policy(Manifests.on("member1"), "", "Deployment/real"));

        assertThat(throughProxy("exec deployment/real -- head -c 8000000 /dev/zero")
                        .ok())
                .hasSize(8_000_000);
        throughProxy("exec deployment/real -- sh -c 'exit 7'").exited(7);
        assertThat(throughProxy("auth whoami").ok()).contains("admin", "system:masters");
        assertThat(karmada.kubectl("viewer", "get --raw " + proxy("member1") + "/api/v1/pods")
                        .failed())
                .contains("Forbidden", "viewer");
        assertThat(throughProxy("label deployment real tried=yes --dry-run=server")
                        .failed())
                .contains("dryRun is not supported");
        assertThat(karmada.kubectl("karmada", "get --raw " + proxy("member3") + "/version")
                        .failed())
                .contains("API endpoint of cluster member3 should not be empty");
    }

    @Test
    void overridesALiveCopyAndEnforcesAHeldOneAsItsWorkSays() {
        givenRunning(Map.of("web", 2), workload("web", 2, PRIMARY));
        kubectl("member1", "scale deployment web --replicas 7");
        eventually(() -> assertThat(replicasOn("member1")).isEqualTo(2));

        kubectl("karmada", """
                patch rb web-deployment --type merge -p '{"spec": {"clusters": null, "gracefulEvictionTasks": [{"fromCluster": "member1",
                  "reason": "Test", "producer": "test", "purgeMode": "Gracefully", "suppressDeletion": true}]}}'""");
        karmada.apply(yaml.object("OverridePolicy", "fence", """
                spec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: web}], overrideRules: [{targetCluster: {exclude: [member3]},
                  overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: 1}]}}]}"""));
        awaitRunning(Map.of("web", 3));
        assertThat(List.of(replicasOn("member1"), replicasOn("member2"))).containsExactly(2, 1);
        assertThat(work("member2", "web-deployment").annotations().get("policy.karmada.io/applied-overrides"))
                .contains("\"policyName\":\"fence\"");

        karmada.kubectl("karmada", """
                -n karmada-es-member1 patch work %s --type json
                  -p '[{"op": "replace", "path": "/spec/workload/manifests/0/spec/replicas", "value": 0}]'""".formatted(
                                work("member1", "web-deployment").name()))
                .ok();
        kubectl("karmada", "delete overridepolicy fence");
        awaitRunning(Map.of("web", 2));
        assertThat(List.of(replicasOn("member1"), replicasOn("member2"))).containsExactly(0, 2);

        kubectl("karmada", """
                patch rb web-deployment --type json -p '[{"op": "replace", "path": "/spec/gracefulEvictionTasks/0/suppressDeletion", "value": false}]'""");
        eventually(() -> assertThat(live("member1", "Deployment")).isEmpty());
    }

    private Ran throughProxy(String line) {
        String server =
                karmada.kubectl("karmada", "config view -o jsonpath={..server}").ok();
        return karmada.kubectl("karmada", "--server " + server + proxy("member1") + " -n " + namespace + " " + line);
    }

    private static String proxy(String member) {
        return "/apis/cluster.karmada.io/v1alpha1/clusters/" + member + "/proxy";
    }

    private int replicasOn(String member) {
        return karmada.list(member, yaml.type("Deployment"), namespace)
                .get(0)
                .at("spec", "replicas")
                .asInt();
    }
}
