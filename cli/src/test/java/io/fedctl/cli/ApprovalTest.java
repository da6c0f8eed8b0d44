package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.StandIn;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands between a change and its write: an approval, a confirmation, or only a look. And verifying it afterwards. */
class ApprovalTest extends OnRealServer {
    private static final String EVICT = "taint clusters a m:NoExecute";
    private static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";
    private static final String PINNED = "{clusterAffinity: {clusterNames: [a]}}";

    @BeforeEach
    void givenAWorkload() {
        given(Fixtures.cluster("a"), Fixtures.cluster("b"), Fixtures.binding("web", 2, DIVIDED, "a: 2"));
    }

    @ParameterizedTest
    @CsvSource({"taint clusters a m:NoExecute, apply", "drain a --allow-stranded, drain"})
    void refusesToStrandAWorkloadThatArrivedSinceTheApproval(String change, String command) {
        Path approved = approve(change);
        given(Fixtures.binding("db", 1, PINNED, "a: 1"));

        assertThat(fedctl.run(command + " -f " + approved).exited(3).err())
                .contains("shop/db would now be stranded", "Nothing was written", "--accept-new-impact");
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void recordsTheApprovalAndThatItsImpactWasExceeded() {
        Path approved = approve(EVICT);
        given(Fixtures.binding("db", 1, PINNED, "a: 1"), Fixtures.binding("api", 1, DIVIDED, "a: 1"));

        Ran ran =
                fedctl.run("apply --accept-new-impact -o report -f " + approved).exited(0);

        JsonNode approval = ran.json().get("approval");
        assertThat(approval.get("id"))
                .isEqualTo(Json.tryParse(Checkout.read(approved)).get("id"));
        assertThat(approval.get("user").asText()).isEqualTo("admin");
        assertThat(approval.get("acceptNewImpact").asBoolean()).isTrue();
        assertThat(ran.err()).contains("did not foresee: Deployment shop/api\n", "shop/db would now be stranded");
        assertThat(OnFiles.violations("report", ran.json())).isEmpty();
        assertThat(fedctl.run("history -o report " + ran.json().get("id").asText())
                        .json())
                .isEqualTo(ran.json());
        assertThat(fedctl.run("verify").exited(1).out())
                .containsPattern("shop/db +- +nowhere,STRANDED +a=1 +not approved as stranded");
    }

    @Test
    void holdsTheApprovalAgainstAConflictToo() {
        Path approved = approveThroughProxy();
        proxy().once("PATCH", call -> {
            someoneSets("b", "theirs:NoSchedule");
            someoneSets("a", "theirs:NoSchedule");
        });

        assertThat(fedctl.run("apply -f " + approved).exited(3).err()).contains("shop/web would now be stranded");
    }

    @Test
    void onlyWarnsAnAccountThatMayNotReadBindings() {
        Path approved = approveThroughProxy();
        proxy().always("/resourcebindings", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("apply -f " + approved).exited(0).err())
                .contains("the approved impact is not checked again")
                .hasLineCount(1);
        assertThat(taintsOf("a")).hasSize(1);
    }

    @Test
    void looksBeforeAnEvictingTaintAndKeepsWhatItSaw() {
        given(Fixtures.binding("db", 1, PINNED, "a: 1"));

        Ran ran = fedctl.run(EVICT);

        String id = fedctl.run("history -o name").ok().strip();
        assertThat(ran.ok()).isEqualTo("cluster/a tainted\n");
        assertThat(ran.err())
                .contains("Deployment shop/db will be stranded", "fedctl undo " + id)
                .doesNotContain("shop/web");
        assertThat(fedctl.run("history -o report " + id).json().get("impact")).hasSize(2);
        assertThat(fedctl.run("taint clusters a n:NoExecute -o report")
                        .exited(0)
                        .json()
                        .has("impact"))
                .isFalse();
    }

    @Test
    void writesAllTheSameWhenTheLookStallsOrFails() {
        proxy().once("/resourcebindings", FaultProxy.Call::stall);
        assertThat(fedctl.run(EVICT + " --request-timeout 0").exited(0).err()).contains("it took more than 2s");

        proxy().always("/resourcebindings", call -> call.replyStatus(403, "Forbidden"));
        assertThat(fedctl.run("taint clusters a n:NoExecute").exited(0).err())
                .contains("impact is not known", "Forbidden");
        assertThat(taintsOf("a")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {EVICT, "drain a --allow-stranded", "restore b", "uncordon b"})
    void showsTheChangeAndWritesNothingWithoutAYes(String command) {
        someoneSets("b", "cluster.karmada.io/unschedulable:NoSchedule");
        FaultProxy proxy = proxy();

        for (String answer : List.of("", "\n", "no\n", "yep\n")) {
            Ran ran = fedctl.withStdin(answer).run(command + " -i").exited(3);
            assertThat(ran.out()).isEmpty();
            assertThat(ran.err())
                    .containsSubsequence("(before)", "Impact:", "Go on? [y/N]", "not confirmed. Nothing was written");
        }
        assertThat(proxy.calls("PATCH")).allMatch(call -> call.target().contains("dryRun"));
    }

    @Test
    void aYesBindsTheImpactThatWasShown() {
        AtomicInteger lists = new AtomicInteger();
        proxy().always("/resourcebindings", call -> {
            if (lists.incrementAndGet() == 2) {
                given(Fixtures.binding("db", 1, PINNED, "a: 1"));
            }
        });
        fedctl.withStdin(" Y\r\n");

        assertThat(fedctl.run(EVICT + " -i").exited(3).err()).contains("worse than the one that you confirmed");
        assertThat(fedctl.run(EVICT + " -i").ok()).isEqualTo("cluster/a tainted\n");
    }

    @Test
    void verifiesADrainUntilAWorkloadStopsRunning() {
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
            fedctl.run("cordon a --ttl 9h --reason earlier").ok();
            fedctl.run("drain -f " + approve("drain a --reason CHG|1 --ttl 1h")).ok();
        }
        assertThat(fedctl.run("verify").ok())
                .containsPattern("ok +Deployment shop/web +b=2 +b=2 +b=2")
                .contains("Approval: ", "Verified");
        assertThat(fedctl.run("verify -o markdown").ok())
                .contains("| Reason | CHG\\|1 |", "| ok | Deployment shop/web | b=2 | b=2 | b=2 |");

        plane.patch(
                "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/web-deployment/status",
                Fixtures.yaml(
                        "status: {aggregatedStatus: [{clusterName: b, applied: true, health: Unhealthy, status: {readyReplicas: 1}}]}"));
        Ran ran = fedctl.run("verify -o json").exited(1);
        assertThat(ran.json().at("/workloads/0/trouble").asText()).isEqualTo("b: 1 of 2 ready");
        assertThat(OnFiles.violations("verification", ran.json())).isEmpty();
    }

    @Test
    void anOutageElsewhereFailsNoWorkloadThatTheRunLeftAlone() {
        given(
                Fixtures.cluster("far"),
                Fixtures.binding("probe", 1, "{clusterTolerations: [{operator: Exists}]}", "{a: 1, b: 1, far: 1}"));
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
            plane.patch(
                    ControlPlane.CLUSTERS + "/far",
                    Fixtures.yaml(
                            "{spec: {taints: [{key: down, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: 'False'}]}}"));
            fedctl.run("drain a").ok();
        }

        assertThat(fedctl.run("verify").ok()).containsPattern("ok +Deployment shop/probe");
    }

    @Test
    void judgesADrainThatWasRestoredByWhatItRecorded() {
        StandIn controllers = new StandIn(plane);
        ObjectNode drain;
        try (controllers) {
            fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
            drain = (ObjectNode) fedctl.run("drain a -o report").exited(0).json();
            fedctl.run("restore a").ok();
        }
        String verify = "verify " + drain.get("id").asText();

        assertThat(fedctl.run(verify).ok())
                .containsPattern("ok +Deployment shop/web +- +b=2 +b=2")
                .contains("by what the run recorded; open again: a");
        assertThat(OnFiles.violations(
                        "verification", fedctl.run(verify + " -o json").json()))
                .isEmpty();
        drain.withObject("/moves/0").set("after", Fixtures.yaml("{c: 2}"));
        assertThat(fedctl.run("verify -f " + fedctl.file("run.json", drain.toString()))
                        .exited(1)
                        .out())
                .containsPattern("DIFFERS +Deployment shop/web +- +b=2 +c=2 +not placed as predicted");
    }

    @Test
    void refusesWhenItMayNotReadWhetherADrainDeletesVolumes() {
        given(Fixtures.with(
                Fixtures.binding("db", 1, DIVIDED, "{a: 1, b: 1}"), "spec: {resource: {kind: StatefulSet}}"));
        proxy().always("/statefulsets", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("drain a --dry-run --allow-stranded --impact")
                        .exited(3)
                        .out())
                .contains("unverified on a: it may have volumes that go", "Forbidden");
    }

    @Test
    void doesNotVerifyAnEvictionThatNeverHappenedOrARunWithoutAnImpact() {
        fedctl.run(EVICT).ok();
        assertThat(fedctl.run("verify").exited(1).out())
                .containsPattern("DIFFERS +Deployment shop/web +- +b=2 +a=2 +not placed as predicted");

        fedctl.run("cordon b").ok();
        assertThat(fedctl.run("verify").failed()).contains("holds no impact");
    }

    @Test
    void saysWhatAnAtomicRunTookBackWhenAGateRefusesLate() {
        given(Fixtures.cluster("idle"));
        proxy().once("PATCH .*/a", call -> {
            someoneSets("b", "theirs:NoSchedule");
            someoneSets("a", "theirs:NoSchedule");
        });

        assertThat(fedctl.run("taint clusters idle a m:NoExecute --atomic --parallel 1 --fail-on stranded")
                        .failed())
                .contains("Written, and taken back: cluster/idle")
                .doesNotContain("Nothing was written");
        assertThat(taintsOf("idle")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16})
    void aGateListsTheBindingsThreeTimesForAConflictOnEachOfTwentyClusters(int parallel) {
        for (int i = 0; i < 20; i++) {
            String name = "x" + i;
            given(Fixtures.with(Fixtures.cluster(name), "metadata: {labels: {busy: x}}"));
            proxy().once("PATCH .*/" + name + "\\?", call -> someoneSets(name, "theirs:NoSchedule"));
        }

        assertThat(fedctl.run("taint clusters -l busy m:NoExecute --fail-on stranded --parallel " + parallel)
                        .ok())
                .hasLineCount(20);
        assertThat(proxy().calls())
                .filteredOn(call -> call.target().contains("/resourcebindings"))
                .hasSize(3);
        assertThat(taintsOf("x19")).hasSize(2);
    }

    @Test
    void aConflictThatWaitsForItsReviewIsStillJudged() {
        given(Fixtures.cluster("idle"));
        proxy().once("PATCH .*/idle", call -> someoneSets("idle", "theirs:NoSchedule"))
                .once("PATCH .*/a\\?", call -> {
                    someoneSets("b", "theirs:NoSchedule");
                    someoneSets("a", "theirs:NoSchedule");
                });

        assertThat(fedctl.run("taint clusters idle a m:NoExecute --parallel 1 --fail-on stranded")
                        .failed())
                .contains("No more was written");
        assertThat(taintsOf("a")).containsExactly("theirs:NoSchedule");
    }

    private Path approveThroughProxy() {
        proxy();
        return approve(EVICT);
    }

    private Path approve(String change) {
        return fedctl.file(
                "change.json",
                fedctl.run(change + " --dry-run --impact -o report").ok());
    }
}
