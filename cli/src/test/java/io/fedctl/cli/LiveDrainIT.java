package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drains and restores, judged by the Pods in the members. */
class LiveDrainIT extends OnLiveFederation {

    @ParameterizedTest
    @ValueSource(strings = {"off", "on"})
    @Essential
    void emptiesAndFillsAClusterUnnoticed(String eviction) {
        karmada.eviction(eviction);
        // Beside it, the duplicated workloads would stay too, since one may be its gateway.
        String agents = namespace + "-agents";
        karmada.apply(yaml.clusterObject("Namespace", agents, "")
                + LiveFederation.workload(
                        agents, "agent", 1, "10m", "", "placement: {clusterTolerations: [{operator: Exists}]}"));
        given(
                workload("duplicated", 2, ""),
                workload("even", 6, EVEN),
                workload("dynamic", 9, DYNAMIC),
                workload(
                        "aggregated",
                        3,
                        "clusterAffinity: {clusterNames: [member1, member2]}, replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Aggregated}"),
                workload("spread", 2, "spreadConstraints: [{spreadByField: cluster, minGroups: 2, maxGroups: 2}]"),
                workload("primary", 2, PRIMARY),
                workload("primary-even", 2, PRIMARY + ", " + EVEN),
                workload("ignores-cordon", 1, "clusterTolerations: [{operator: Exists, effect: NoSchedule}]"),
                workload(
                        "patient",
                        3,
                        EVEN
                                + ", clusterTolerations: [{key: fedctl.io/drain, operator: Exists, effect: NoExecute, tolerationSeconds: 8}]"),
                """
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: lab-role, labels: {lab: test}}}
                ---
                {apiVersion: policy.karmada.io/v1alpha1, kind: ClusterPropagationPolicy, metadata: {name: lab-role, labels: {lab: test}},
                 spec: {resourceSelectors: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, name: lab-role}], placement: {}}}
                """);
        Map<String, String> before = placements();
        Map<String, Integer> atHome = running(LiveFederation.MEMBERS);

        Map<String, Integer> fewest = fewestReadyDuring(
                () -> assertThat(fedctl("drain member1").ok()).isEqualTo("cluster/member1 drained\n"));

        assertThat(uids("member1", "apps", "Deployment")).isEmpty();
        assertThat(karmada.readyPods("member1", agents)).containsOnlyKeys("agent");
        karmada.kubectl("member1", "get clusterrole lab-role").ok();
        running(List.of("member2", "member3"))
                .forEach(
                        (app, afterwards) -> assertThat(fewest.get(app)).as(app).isGreaterThanOrEqualTo(afterwards));
        until(() -> karmada.readyPods("member1", namespace).isEmpty());

        Map<String, Integer> away = running(LiveFederation.MEMBERS);
        Map<String, Integer> returning = fewestReadyDuring(
                () -> assertThat(fedctl("restore member1").ok()).isEqualTo("cluster/member1 restored\n"));

        assertThat(placements()).isEqualTo(before);
        away.forEach((app, had) -> assertThat(returning.get(app)).as(app).isGreaterThanOrEqualTo(had));
        until(() -> running(LiveFederation.MEMBERS).equals(atHome));
        karmada.kubectl("member1", "get clusterrole lab-role").ok();
        assertThat(karmada.kubectl("karmada", "get rb,crb -A -o yaml").ok())
                .doesNotContain("fedctl.io/mov", "producer: fedctl");
        assertThat(fedctl("restore member1").ok()).isEqualTo("cluster/member1 unchanged\n");
    }

    @Test
    void takesBackAMoveToAMemberThatNeverGetsHealthy() {
        given(workload("web", 2, PRIMARY), workload("zzz", 2, PRIMARY));
        Map<String, String> before = placements();
        Map<String, String> uids = uids("member1", "apps", "Deployment");
        karmada.setBroken("member2", true);

        Map<String, Integer> fewest =
                fewestReadyDuring(() -> assertThat(fedctl("drain member1 --max-moving 1 --move-timeout 10s")
                                .failed())
                        .contains("/web was not healthy in time", "member2: 0 of 2 ready")
                        .doesNotContain("zzz"));

        assertThat(fewest).containsOnly(entry("web", 2), entry("zzz", 2));
        assertThat(placements()).isEqualTo(before);
        assertThat(uids("member1", "apps", "Deployment")).isEqualTo(uids);
    }

    @Test
    @Essential
    void survivesAKillAndAScaleUpAndCanBeReversedOrFinished() {
        given(workload("web", 2, PRIMARY + ", " + EVEN));
        Map<String, String> before = placements();
        karmada.setBroken("member2", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            killInMidMove("");
            assertThat(fedctl("uncordon member1").exited(0).err()).contains("taken back");
            assertThat(placements()).isEqualTo(before);
            killInMidMove("");
            karmada.kubectl("karmada", "-n " + namespace + " scale deployment web --replicas 5")
                    .ok();
            until(() -> placements().containsValue("member2=5backup"));
            List<Process> colleagues = List.of(launch("drain member1"), launch("drain member1"));
            karmada.setBroken("member2", false);
            colleagues.forEach(each -> Ran.of(each).ok());
        });

        assertThat(fewest).containsEntry("web", 2);
        assertThat(running(List.of("member2"))).containsEntry("web", 5);
        fedctl("restore member1").ok();
        assertThat(placements()).containsValue("member1=5primary");
    }

    @Test
    void drainsTwoClustersInOneCommandAndRestoresThemOneByOne() {
        given(
                workload("even", 6, EVEN),
                workload("dynamic", 6, DYNAMIC),
                workload("one", 2, "spreadConstraints: [{spreadByField: cluster, minGroups: 1, maxGroups: 1}]"));
        Map<String, String> before = placements();

        assertThat(fewestReadyDuring(() -> fedctl("drain member1 member2").ok()))
                .containsOnly(entry("even", 6), entry("dynamic", 6), entry("one", 2));

        assertThat(running(List.of("member3"))).containsOnly(entry("even", 6), entry("dynamic", 6), entry("one", 2));
        fedctl("restore member1").ok();
        fedctl("restore member2").ok();
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void neverRunsTwoCopiesOfWhatIsPurgedDirectly() {
        given(LiveFederation.workload(
                namespace,
                "job",
                1,
                "10m",
                "",
                "failover: {cluster: {purgeMode: Directly}}, placement: {" + PRIMARY + "}"));

        for (String command : List.of("drain", "restore")) {
            String from = command.equals("drain") ? "member1" : "member2";
            String to = command.equals("drain") ? "member2" : "member1";
            Map<String, Integer> fewest = fewestReadyDuring(() -> throughout(
                    () -> assertThat(Stream.of(to, from))
                            .as("two copies")
                            .anyMatch(
                                    member -> uids(member, "apps", "Deployment").isEmpty()),
                    () -> fedctl(command + " member1").ok()));
            assertThat(fewest).as("the gap that its owner chose").containsEntry("job", 0);
            assertThat(running(List.of(to))).containsEntry("job", 1);
        }
    }

    @Test
    void neitherTrustsNorWaitsForAMemberThatIsDown() {
        given(
                workload("pair", 2, "clusterAffinity: {clusterNames: [member1, member2]}"),
                workload("single", 2, PRIMARY.replace("member2", "member3").replace("member1", "member2")));
        karmada.federation("stop", "member2");
        try {
            assertThat(fedctl("drain member1 --move-timeout 5s").failed())
                    .containsPattern("member2 (does not answer|is not Ready)");
            assertThat(running(List.of("member1"))).containsEntry("pair", 2);
            fedctl("uncordon member1").ok();
            awaitNotReady("member2");
            fedctl("wait clusters member2 --for=ready --timeout 0").failed();

            assertThat(fedctl("drain member1").exited(3).out()).contains("member2 is not Ready");
            assertThat(fedctl("drain member2").exited(0).err()).contains("left running there", namespace + "/pair");
            assertThat(fedctl("restore member2").failed()).contains("is not Ready");
        } finally {
            karmada.federation("start", "member2");
            fedctl("wait clusters member2 --for=ready --stable 3s --timeout 3m").ok();
        }
        // The copies that were left there are deleted only now, and must not pass for the returning ones.
        Map<String, String> left = uids("member2", "apps", "Deployment");
        fedctl("restore member2").ok();
        assertThat(uids("member2", "apps", "Deployment"))
                .containsOnlyKeys("pair", "single")
                .values()
                .noneMatch(left::containsValue);
        until(() -> running(LiveFederation.MEMBERS).equals(Map.of("pair", 4, "single", 2)));
    }

    @Test
    void callsOffKarmadasOwnEvictionAndReturnsToThePrimary() {
        given(
                workload("gone", 2, PRIMARY.replace("member2", "member3")),
                workload("going", 4, PRIMARY + ", " + DYNAMIC));
        Map<String, String> before = placements();
        String uid = uids("member1", "apps", "Deployment").get("going");
        karmada.setBroken("member2", true);
        fedctl("taint clusters member1 m:NoExecute --impact").ok();
        until(() -> placements().get("going-deployment").equals("member2=4backup")
                && !uids("member1", "apps", "Deployment").containsKey("gone"));

        assertThat(fedctl("restore member1").failed()).contains("cannot return: member1 has the taint m:NoExecute");
        fedctl("taint clusters member1 m-").ok();
        fedctl("restore member1").ok();

        assertThat(placements()).isEqualTo(before);
        assertThat(running(LiveFederation.MEMBERS)).containsEntry("gone", 2);
        assertThat(uids("member1", "apps", "Deployment")).containsEntry("going", uid);
    }

    @Test
    void foreseesWhatEndsShortOfRoomAndWaitsForAToleration() {
        String placement = "placement: {" + PRIMARY + "}";
        given(
                LiveFederation.workload(
                        namespace, "filler", 5, "2", "", "placement: {clusterAffinity: {clusterNames: [member2]}}"),
                LiveFederation.workload(namespace, "a", 2, "2", "", placement),
                LiveFederation.workload(namespace, "b", 2, "2", "", placement),
                workload("kept", 1, PRIMARY));
        until(() -> fedctl("taint clusters member1 m:NoExecute --dry-run --fail-on at-risk")
                        .status()
                == 3);

        fedctl("tolerate pp/kept -n " + namespace + " m:NoExecute").ok();
        JsonNode report = fedctl("taint clusters member1 m:NoExecute --impact -o report")
                .exited(0)
                .json();

        assertThat(report.has("karmadaVersion")
                        && !report.get("caveats").toString().contains("Assumes Karmada"))
                .isTrue();
        assertThat(report.get("impact"))
                .filteredOn(each -> each.has("risks"))
                .map(each -> each.get("name").asText())
                .containsExactly("a", "b");
        until(() -> running(List.of("member2")).getOrDefault("a", 0)
                        + running(List.of("member2")).getOrDefault("b", 0)
                == 3);
        assertThat(fedctl("wait clusters member2 --for=healthy --timeout 5s").failed())
                .contains("of 2 ready");
        assertThat(placements()).containsEntry("kept-deployment", "member1=1primary");
    }

    @Test
    void goesThereAndBackWithoutAPause() {
        given(workload("web", 2, PRIMARY));

        assertThat(fewestReadyDuring(() -> List.of("drain", "restore", "drain", "restore")
                        .forEach(command -> fedctl(command + " member1").ok())))
                .containsEntry("web", 2);
    }

    @Test
    void anUnfinishedRestoreIsTakenBackByADrain() {
        given(workload("web", 2, PRIMARY));
        fedctl("drain member1").ok();
        Map<String, String> away = uids("member2", "apps", "Deployment");
        karmada.setBroken("member1", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            assertThat(fedctl("restore member1 --timeout 5s").failed())
                    .contains("both the old copy and the new", "run the restore again");
            assertThat(fedctl("uncordon member1").exited(0).err()).contains("1 workload is away");
            fedctl("drain member1").ok();
        });

        assertThat(fewest).containsEntry("web", 2);
        assertThat(uids("member2", "apps", "Deployment")).isEqualTo(away);
        assertThat(uids("member1", "apps", "Deployment")).isEmpty();
    }
}
