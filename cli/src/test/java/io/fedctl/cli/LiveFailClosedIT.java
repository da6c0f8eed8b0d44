package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Under default settings no data is lost, nothing runs twice, and what stays on a cluster keeps working. */
class LiveFailClosedIT extends OnLiveFederation {
    private static final String DIRECT = "failover: {cluster: {purgeMode: Directly}}";

    @Test
    void aDatabaseStaysWithItsDataUntilSomebodyAcceptsThatAndIsThenNamedWhereverItLeftSome() {
        givenRunning(
                Map.of("db", 1, "web", 2),
                database(),
                yaml.policy(PRIMARY, "", "StatefulSet/db"),
                workload("web", 2, PRIMARY));

        List<String> commands = pasted("drain member1");
        assertThat(effects("member1")).isEmpty();

        assertThat(fedctl(commands.get(0)).ok()).isEqualTo("cluster/member1 partly drained\n");
        assertThat(running(List.of("member1"))).isEqualTo(Map.of("db", 1));

        fedctl(commands.get(1)).ok();
        assertThat(fedctl("status").out()).contains("Kept on member1, because its own claims (data) are left there");

        fedctl(pasted("restore member1").get(1)).ok();
        assertThat(running(List.of("member1"))).isEqualTo(Map.of("db", 1, "web", 2));
        assertThat(fedctl("status").out()).contains("Kept on member2, because its own claims (data) are left there");
    }

    @Test
    void anUnknownKindIsDeletedOnlyWhereNoClaimCouldGoWithIt() {
        karmada.apply(yaml.routeDefinition());
        for (String member : List.of("member1", "member2")) {
            karmada.apply(member, yaml.routeDefinition());
        }
        until(() -> karmada.cluster("member2")
                        .at("status", "apiEnablements")
                        .toString()
                        .contains(namespace)
                && karmada.cluster("member1")
                        .at("status", "apiEnablements")
                        .toString()
                        .contains(namespace));
        karmada.apply(yaml.object("Route", "pg", "spec: {}") + yaml.policy(PRIMARY, "", "Route/pg"));
        until(() -> karmada.list("member1", yaml.type("Route"), namespace).size() == 1);
        karmada.apply("member1", yaml.object("PersistentVolumeClaim", "pg-1", Manifests.CLAIM));

        assertThat(fedctl("drain member1").exited(3).err())
                .contains("Route " + namespace + "/pg would be at risk (unknown-kind)");

        kubectl("member1", "delete pvc pg-1");
        fedctl("drain member1").ok();
        assertThat(live("member2", "Route")).containsOnlyKeys("pg");
        kubectl("karmada", "delete " + yaml.routes() + " pg");
    }

    @Test
    void finishedWorkDoesNotRunAgainWhenKarmadasControllersRestart() {
        givenRunning(Map.of("done", 1), yaml.job("done", "", ""), yaml.policy(PRIMARY, "", "Job/done"));
        kubectl(
                "member1",
                "patch " + kubectl("member1", "get pods -l app=done -o name").strip()
                        + " --subresource status -p '{\"status\":{\"phase\":\"Succeeded\"}}'");
        kubectl("karmada", "wait job/done --for=condition=Complete --timeout 60s");

        assertThat(fedctl("drain member1").ok()).isEqualTo("cluster/member1 drained\n");
        fedctl("taint clusters member1 m:NoExecute").ok();
        pause(3);
        fedctl("taint clusters member1 m-").ok();
        karmada.eviction("off");
        karmada.eviction("on");
        pause(8);

        assertThat(live("member1", "Job")).containsOnlyKeys("done");
        assertThat(live("member2", "Job")).isEmpty();
    }

    @Test
    void aWorkloadThatStaysKeepsItsGatewayAndGetsItsSecretsRotations() {
        givenRunning(
                Map.of("legacy", 1, "gateway", 3),
                workload("legacy", 1, "clusterTolerations: [{operator: Exists}], " + Manifests.on("member1")),
                workload("gateway", 1, Manifests.on("member1", "member2", "member3")),
                yaml.object("Secret", "key", "stringData: {v: one}"),
                yaml.policy(PRIMARY, "", "Secret/key"));
        Map<String, String> before = placements();

        assertThat(fedctl("drain member1").ok()).isEqualTo("cluster/member1 drained\n");
        karmada.apply(yaml.object("Secret", "key", "stringData: {v: two}"));

        for (String member : List.of("member1", "member2")) {
            eventually(() -> assertThat(kubectl(member, "get secret key -o jsonpath={.data.v}"))
                    .isEqualTo("dHdv"));
        }
        assertThat(running(List.of("member1"))).isEqualTo(Map.of("legacy", 1, "gateway", 1));

        fedctl("restore member1").ok();
        assertThat(placements()).isEqualTo(before);
        eventually(() -> assertThat(live("member2", "Secret")).isEmpty());
    }

    @Test
    void aSingleWriterWaitsOnlyForItsOwnPodsAndLeavesNoMemberWhereTheyCannotBeSeen() {
        givenRunning(
                Map.of("writer", 1, "remote", 1),
                yaml.deployment("writer", 1, "", ""),
                yaml.policy(PRIMARY, DIRECT, "Deployment/writer"),
                yaml.deployment("remote", 1, "", ""),
                yaml.policy(Manifests.primary("member3", "member2"), DIRECT, "Deployment/remote"));
        karmada.apply(
                "member1",
                "{apiVersion: v1, kind: Pod, metadata: {name: debug, namespace: " + namespace
                        + ", labels: {app: writer}}, spec: {containers: [{name: c, image: c}]}}");

        fedctl("drain member1 --move-timeout 1m").ok();
        assertThat(running(List.of("member2"))).isEqualTo(Map.of("writer", 1));

        assertThat(fedctl("drain member3 --impact").exited(3).out()).contains("unverified on member3", "no proxy");
    }

    @Test
    void aWorkloadThatIsBarredFromADeadClusterStillGetsItsUpdates() {
        String tolerant = EVEN + ", clusterTolerations: [{operator: Exists, effect: NoSchedule}], "
                + Manifests.on("member1", "member2");
        givenRunning(
                Map.of("web", 2, "db", 1),
                workload("web", 2, tolerant),
                database(),
                yaml.policy(PRIMARY, "", "StatefulSet/db"));
        karmada.federation("stop", "member1");
        try {
            awaitNotReady("member1");

            fedctl(pasted("drain member1").get(0)).ok();
            kubectl("karmada", "scale deployment web --replicas 3");

            eventually(() -> assertThat(running(List.of("member2"))).isEqualTo(Map.of("web", 3)));
        } finally {
            karmada.federation("start", "member1");
            fedctl("wait clusters member1 --for=ready --timeout 2m").ok();
        }
    }

    @Test
    @Essential
    void theExampleRolesAreEnoughForADrainThatReadsTheMembers() {
        String access = "apply -f " + Checkout.path("examples/deploy/member-access.yaml") + " -l fedctl.io/on=";
        karmada.kubectl("karmada", "apply -f " + Checkout.path("examples/deploy/roles.yaml"))
                .ok();
        karmada.kubectl(
                        "karmada",
                        "create clusterrolebinding " + namespace
                                + " --clusterrole fedctl-operator --group fleet-admins")
                .ok();
        givenRunning(
                Map.of("writer", 1),
                yaml.deployment("writer", 1, "", ""),
                yaml.policy(PRIMARY, DIRECT, "Deployment/writer"));
        String drain = "drain member1 --as ops --as-group fleet-admins";
        assertThat(fedctl(drain + " --impact").exited(3).out()).contains("unverified on member1", "Forbidden");

        karmada.kubectl("karmada", access + "control-plane").ok();
        karmada.kubectl("member1", access + "member").ok();
        karmada.kubectl("member2", access + "member").ok();
        eventually(() -> fedctl(drain + " --dry-run").ok());

        assertThat(fedctl(drain).exited(0).err()).doesNotContain("may run twice");
        fedctl("restore member1 --as ops --as-group fleet-admins").ok();
        assertThat(running(List.of("member1"))).isEqualTo(Map.of("writer", 1));
    }

    private String database() {
        return yaml.controller(
                "StatefulSet",
                "db",
                "replicas: 1, volumeClaimTemplates: [{metadata: {name: data}, " + Manifests.CLAIM + "}], "
                        + Manifests.pods("db", "", ""));
    }

    /** The arguments of the two commands with which a command is refused. */
    private List<String> pasted(String refused) {
        return fedctl(refused)
                .exited(3)
                .err()
                .lines()
                .filter(line -> line.startsWith("fedctl "))
                .map(line -> line.substring("fedctl ".length()))
                .toList();
    }
}
