package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drains and restores of the objects that teams really write, judged by what the members can serve. */
class LiveApplicationIT extends OnLiveFederation {
    private static final String STAYS = "clusterTolerations: [{operator: Exists}], " + Manifests.on("member1");
    private static final List<String> ON_THE_WAY = List.of("ConfigMap", "Service", "Ingress", "Route");

    @ParameterizedTest
    @CsvSource({"member1, member3, on", "member3, member2, off"})
    void servesRequestsAtEveryMomentOfADrainAndARestore(String first, String backup, String eviction) {
        karmada.eviction(eviction);
        givenAnApplication(first, backup);
        eventually(() -> assertThat(serves(first)).isTrue());
        Map<String, String> before = placements();

        throughout(() -> assertThat(Stream.of(first, backup, first)).anyMatch(this::serves), () -> {
            assertThat(asForeseen("drain " + first + " --max-moving 1").out())
                    .isEqualTo("cluster/" + first + " drained\n");
            eventually(() -> assertThat(running(List.of(first))).isEmpty());
            ON_THE_WAY.forEach(kind -> assertThat(live(first, kind)).as(kind).doesNotContainKey("web"));
            assertNoProblemButTheIngress();
            assertThat(asForeseen("restore " + first).out()).isEqualTo("cluster/" + first + " restored\n");
            assertThat(serves(first)).isTrue();
        });

        assertThat(placements()).isEqualTo(before);
        eventually(() -> assertThat(live(backup, "Service")).doesNotContainKey("web"));
        assertNoProblemButTheIngress();
    }

    @Test
    void failsForNothingThatWasNoBetterBefore() {
        String toPull = Manifests.primary("member1", "member3");
        givenRunning(
                Map.of("fewer", 3, "more", 1, "batch", 2, "kept", 1),
                yaml.deployment("broken", 2, "", "").replace("image: app", "image: never-ready"),
                yaml.deployment("fewer", 3, "", ""),
                override("fewer", 1),
                yaml.deployment("more", 1, "", ""),
                override("more", 3),
                yaml.object("Pod", "done", "spec: {restartPolicy: Never, containers: [{name: app, image: app}]}")
                        .replace("name: done,", "name: done, labels: {app: done}, annotations: {lab/runs-for: '0'},"),
                yaml.policy(toPull, "", "Deployment/broken", "Deployment/fewer", "Deployment/more", "Pod/done"),
                yaml.job("batch", "", "parallelism: 2, completions: 2"),
                yaml.policy(Manifests.on("member1", "member2") + ", " + EVEN, "", "Job/batch"),
                yaml.deployment("kept", 1, "", ""),
                yaml.policy(
                        toPull, "preserveResourcesOnDeletion: true, conflictResolution: Overwrite", "Deployment/kept"),
                yaml.object("ConfigMap", "pinned", ""),
                yaml.policy(Manifests.on("member1"), "", "ConfigMap/pinned"));
        kubectl("karmada", "wait pod/done --for=jsonpath={.status.phase}=Succeeded --timeout 60s");
        Map<String, String> before = placements();
        Map<String, String> pod = Map.of("done", live("member1", "Pod").get("done"));
        Map<String, String> job = live("member1", "Job");

        assertThat(fedctl("drain member1").exited(3).err()).containsPattern("/kept .*left-running");
        String said = asForeseen("drain member1 --accept left-running").err();

        assertThat(said)
                .containsPattern("/broken was not ready before")
                .containsPattern("have finished.*/done")
                .containsPattern("divided Job.*/batch")
                .containsPattern("/kept runs on in member1, unmanaged")
                .contains("/pinned");
        pause(8);
        assertThat(running(List.of("member3"))).containsOnly(entry("fewer", 1), entry("more", 3), entry("kept", 1));
        assertThat(live("member3", "Pod")).doesNotContainKey("done");
        assertThat(live("member1", "Pod")).containsAllEntriesOf(pod);
        assertThat(live("member1", "Job")).isEqualTo(job);
        assertThat(problems()).doesNotContain("done", "batch", "pinned");
        assertThat(fedctl("wait clusters member1 --for=drained --timeout 0").failed())
                .containsPattern("not drained: left running.*/kept");

        asForeseen("restore member1 --accept left-running");
        assertThat(placements()).isEqualTo(before);
        assertThat(live("member1", "Job")).isEqualTo(job);
        assertThat(kubectl("karmada", "get rb -o yaml")).doesNotContain("fedctl");
    }

    @Test
    void keepsWhatAStayingWorkloadNeedsUntilItHasGone() {
        givenRunning(
                Map.of("agent", 1, "logs", 6),
                yaml.deployment("agent", 1, "", ""),
                yaml.policy(STAYS, "", "Deployment/agent"),
                yaml.controller("DaemonSet", "logs", Manifests.pods("logs", "", "")),
                yaml.policy("", "", "DaemonSet/logs"),
                yaml.service("agent"),
                yaml.object("Role", "agent", ""),
                yaml.object("Secret", "agent", ""),
                yaml.policy(PRIMARY, "", "Service/agent", "Role/agent", "Secret/agent"));
        List<String> kinds = List.of("Service", "Role", "Secret", "DaemonSet");
        List<Map<String, String>> needed =
                kinds.stream().map(kind -> live("member1", kind)).toList();

        assertThat(asForeseen("drain member1").err())
                .containsOnlyOnce("held on cluster member1 for workloads that stay");

        pause(8);
        assertThat(kinds.stream().map(kind -> live("member1", kind))).isEqualTo(needed);
        assertThat(problems()).doesNotContain("agent", "logs");
        kubectl("karmada", "delete deployment agent");
        eventually(() -> assertThat(placements()).doesNotContainKey("agent-deployment"));
        fedctl("drain member1").ok();
        kinds.forEach(kind -> assertThat(live("member1", kind)).as(kind).isEmpty());
    }

    @Test
    void refusesToReplaceFewerReplicasThanRunOrTheLastCopyThatWorks() {
        karmada.setBroken("member2", true);
        givenRunning(
                Map.of("scaled", 2, "last", 1),
                yaml.deployment("scaled", 2, "", "")
                        .replace(
                                "name: scaled,",
                                "name: scaled, labels: {resourcetemplate.karmada.io/retain-replicas: 'true'},"),
                yaml.policy(Manifests.primary("member1", "member3"), "", "Deployment/scaled"),
                workload("last", 1, Manifests.on("member1", "member2")));
        kubectl("member1", "scale deployment scaled --replicas 12");
        awaitRunning(Map.of("scaled", 12, "last", 1));

        Ran refused = fedctl("drain member1").exited(3);
        assertThat(refused.out() + refused.err())
                .contains("scaled-in-member", "stranded", "--skip " + namespace + "/deployment/last");
        fedctl("drain member1 --accept scaled-in-member").exited(3);
        karmada.setBroken("member2", false);
        awaitRunning(Map.of("scaled", 12, "last", 2));
        fedctl("drain member1").exited(3);
        assertThat(running(List.of("member1"))).containsOnly(entry("scaled", 12), entry("last", 1));

        asForeseen("drain member1 --accept scaled-in-member");
        awaitRunning(Map.of("scaled", 2, "last", 1));
    }

    @Test
    void movesNothingToAClusterWithNoReadyNode() {
        given(workload("web", 2, PRIMARY));
        setNodesReady("member2", "False");
        try {
            eventually(() -> assertThat(problems()).contains("unready-cluster"));
            assertThat(fedctl("drain member1").exited(3).out()).contains("member2 has no ready node");
            assertThat(live("member2", "Deployment")).isEmpty();
        } finally {
            setNodesReady("member2", "True");
            eventually(() -> assertThat(problems()).doesNotContain("unready-cluster"));
        }
    }

    @Test
    void returnsNothingThatItsPolicyNoLongerAllowsThere() {
        karmada.kubectl("karmada", "label clusters member1 member2 tier=" + namespace)
                .ok();
        try {
            String gold = "clusterAffinity: {labelSelector: {matchLabels: {tier: " + namespace + "}}}";
            given(workload("copied", 1, gold), workload("divided", 2, gold + ", " + EVEN), workload("web", 1, PRIMARY));
            fedctl("drain member1").ok();
            karmada.kubectl("karmada", "label clusters member1 tier-").ok();

            assertThat(asForeseen("restore member1").err()).contains("/copied", "/divided");

            assertThat(live("member1", "Deployment")).containsOnlyKeys("web");
            assertThat(running(List.of("member2"))).containsEntry("divided", 2).containsEntry("copied", 1);
        } finally {
            karmada.kubectl("karmada", "label clusters member1 member2 tier-").ok();
        }
    }

    @Test
    void closesABrokenMemberAgainAndLeavesNoDeadCopyBehindItsService() {
        givenRunning(
                Map.of("web", 2, "everywhere", 3, "even", 3),
                yaml.deployment("web", 2, "", ""),
                yaml.service("web"),
                yaml.policy(Manifests.primary("member3", "member1"), "", "Deployment/web", "Service/web"),
                workload("everywhere", 1, ""),
                workload("even", 3, EVEN));
        Map<String, String> before = placements();
        fedctl("drain member3").ok();
        Map<String, String> away = placements();
        awaitRunning(Map.of("web", 2, "everywhere", 2, "even", 3));
        karmada.setBroken("member3", true);

        Map<String, Integer> fewest = fewestReadyDuring(
                () -> assertThat(fedctl("restore member3 --move-timeout 10s").failed())
                        .containsPattern("error: .*member3: 0 of 1 ready.*cordoned again.*fedctl restore member3")
                        .doesNotContain("does not tolerate"));

        assertThat(fewest).containsOnly(entry("web", 2), entry("everywhere", 2), entry("even", 3));
        assertThat(effects("member3")).contains("NoSchedule");
        eventually(() -> assertThat(live("member3", "Deployment")).isEmpty());
        assertThat(placements()).containsEntry("web-deployment", away.get("web-deployment"));
        assertThat(live("member1", "Service")).containsKey("web");
        karmada.setBroken("member3", false);
        asForeseen("restore member3");
        assertThat(placements()).isEqualTo(before);
    }

    private void givenAnApplication(String first, String backup) {
        karmada.apply(yaml.routeDefinition() + yaml.clusterPolicy("", "CustomResourceDefinition/" + yaml.routes()));
        // The scheduler places a Route only where the Cluster's status lists its API.
        eventually(() -> assertThat(
                        karmada.kubectl("karmada", "get clusters -o jsonpath={..apiEnablements[*].groupVersion}")
                                .ok()
                                .split(namespace, -1))
                .hasSize(4));
        String both = Manifests.on(first, backup);
        givenRunning(
                Map.of("web", 2, "gateway", 2, "proxy", 4),
                yaml.deployment("web", 2, "lab/ready-after: '3'", "volumes: [{name: c, configMap: {name: web}}]"),
                yaml.object("ConfigMap", "web", ""),
                yaml.service("web"),
                yaml.object("Ingress", "web", "spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}"),
                yaml.object(
                        "PodDisruptionBudget", "web", "spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}"),
                yaml.object(
                        "HorizontalPodAutoscaler",
                        "web",
                        "spec: {maxReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}"),
                yaml.policy(
                        Manifests.primary(first, backup),
                        "",
                        "Deployment/web",
                        "ConfigMap/web",
                        "Service/web",
                        "Ingress/web",
                        "PodDisruptionBudget/web",
                        "HorizontalPodAutoscaler/web"),
                yaml.deployment("gateway", 1, "lab/ready-after: '6'", ""),
                yaml.controller("DaemonSet", "proxy", Manifests.pods("proxy", "lab/ready-after: '6'", "")),
                yaml.object("Route", "web", "")
                        .replace("name: web,", "name: web, annotations: {fedctl.io/data: none},"),
                yaml.policy(both, "", "Deployment/gateway", "DaemonSet/proxy", "Route/web"));
    }

    /** Nothing gives an Ingress an address here, so it is unhealthy wherever it is. */
    private void assertNoProblemButTheIngress() {
        assertThat(problems().lines()).allSatisfy(problem -> assertThat(problem).contains("unhealthy", "web-ingress"));
    }

    private boolean serves(String member) {
        return karmada.readyPods(member, namespace).keySet().containsAll(List.of("web", "gateway", "proxy"))
                && ON_THE_WAY.stream().allMatch(kind -> live(member, kind).containsKey("web"));
    }

    private String override(String name, int replicas) {
        return yaml.object("OverridePolicy", name, """
                spec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: %s}], overrideRules: [{targetCluster: {clusterNames: [member3]},
                  overriders: {plaintext: [{path: /spec/replicas, operator: replace, value: %d}]}}]}""".formatted(name, replicas));
    }

    private void setNodesReady(String member, String status) {
        karmada.kubectl(
                        member,
                        "patch node %1$s-a %1$s-b --subresource status -p '{\"status\":{\"conditions\":[{\"type\":\"Ready\",\"status\":\"%2$s\"}]}}'"
                                .formatted(member, status))
                .ok();
    }
}
