package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Drains and restores from end to end, with the sandbox's stand-in for Karmada's controllers. */
class HandoverTest extends OnStandIn {
    @Test
    void emptiesAClusterAndFillsItExactlyAsItWas() {
        JsonNode before = specs();

        Ran drain = fedctl.run("drain a -o report").exited(0);

        assertThat(taintsOf("a")).containsExactly(DRAIN, CORDON);
        assertThat(drain.err())
                .containsSubsequence(
                        "Impact: 2 workloads",
                        "Deployment shop/db: moving off a",
                        "waiting for Deployment shop/db",
                        "Deployment shop/db: ready on b=2");
        assertThat(drain.json().get("moves"))
                .contains(
                        Fixtures.yaml(
                                "{binding: db-deployment, namespace: shop, kind: Deployment, name: db, before: {a: 2}, after: {b: 2}, outcome: moved}"));
        assertThat(fedctl.run("history " + drain.json().get("id").asText()).ok())
                .contains("Deployment shop/db moved: a=2 to b=2");
        assertThat(fedctl.run("restore a --dry-run --impact").ok())
                .contains("cluster/a restored (dry run)", "returns to where it was");
        assertThat(fedctl.run("uncordon a").exited(0).err())
                .contains("2 workloads are away from cluster a", "fedctl restore a");
        assertThat(fedctl.run("restore a").ok()).isEqualTo("cluster/a restored\n");
        assertThat(specs()).isEqualTo(before);
        assertThat(binding("db").at("/status/schedulerObservingAffinityName").asText())
                .isEqualTo("primary");
        assertThat(binding("web").at("/metadata/annotations").toString()).doesNotContain("fedctl.io");
        assertThat(fedctl.run("restore a").ok()).isEqualTo("cluster/a unchanged\n");
    }

    @Test
    void leavesBothCopiesWhenInterruptedAndCanBeUndone() {
        JsonNode before = specs();
        CompletableFuture<Ran> drain = stuckDrain("drain a -o report");

        fedctl.interrupt();

        assertThat(drain.join().exited(130).json().at("/moves/0/outcome").asText())
                .isEqualTo("held");
        assertThat(binding("db")
                        .at("/spec/gracefulEvictionTasks/0/suppressDeletion")
                        .asBoolean())
                .isTrue();
        assertThat(fedctl.run("undo").exited(0).err()).contains("shop/db: taken back to a=2");
        assertThat(specs()).isEqualTo(before);
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void judgesAgainBeforeEachTurn() {
        CompletableFuture<Ran> drain = stuckDrain("drain a c");

        given(Fixtures.binding("late", 1, "{clusterAffinity: {clusterNames: [c]}}", "c: 1"));
        setBroken(null);

        assertThat(drain.join().failed()).contains("shop/late would be stranded", "No more was written");
        assertThat(taintsOf("c")).containsExactly(CORDON);
    }

    @Test
    void namesWhatItIsAllowedToTakeDown() {
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [a]}}", "a: 1"));

        assertThat(fedctl.run("drain a --allow-stranded").exited(0).err())
                .contains("Deployment shop/pinned is stranded, and the drain takes it down");
        assertThat(fedctl.run("wait clusters a --for=drained").exited(0).err())
                .contains("shop/pinned (it is placed nowhere");
        assertThat(fedctl.run("wait clusters a --for=healthy --timeout 0").failed())
                .contains("shop/pinned");
        fedctl.run("restore a").ok();
        assertThat(binding("pinned").at("/spec/clusters/0/name").asText()).isEqualTo("a");
    }

    @Test
    void namesAClaimThatStaysBehind() {
        given(Fixtures.yaml("""
                {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: data-deployment, namespace: shop},
                 spec: {resource: {apiVersion: v1, kind: PersistentVolumeClaim, name: data}, requiredBy: [{namespace: shop, name: db-deployment, clusters: [{name: a}]}]}}
                """));

        assertThat(fedctl.run("drain a").exited(3).err()).contains("fedctl drain a --skip shop/deployment/db\n");
        assertThat(taintsOf("a")).isEmpty();

        assertThat(fedctl.run("drain a --accept data-left-behind").exited(0).err())
                .contains("data-left-behind on a", "held on cluster a");
    }

    @Test
    void keepsARestoresImpactSoThatVerifySeesWhatCameHomeByItself() {
        given(Fixtures.binding("all", 1, "{}", "{a: 1, b: 1, c: 1}"));
        fedctl.run("drain a").ok();
        fedctl.run("restore a").ok();

        assertThat(fedctl.run("verify").ok()).contains("shop/all", "shop/db", "shop/web");
    }

    @Test
    void isNotDrainedWhileAWorkRemains() {
        JsonNode work = plane.create(Fixtures.yaml("""
                {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {name: db, namespace: karmada-es-a,
                 annotations: {resourcebinding.karmada.io/namespace: shop, resourcebinding.karmada.io/name: db-deployment}}}
                """));
        CompletableFuture<Ran> drain = fedctl.start("drain a");
        fedctl.awaitErr("its Work on a is not deleted yet");
        assertThat(fedctl.run("verify").exited(1).out()).contains("did not succeed");
        assertThat(fedctl.run("history").ok()).contains("not drained");

        plane.delete(ControlPlane.collectionOf(work) + "/db");

        assertThat(drain.join().ok()).isEqualTo("cluster/a drained\n");
    }

    @Test
    void carriesOutAnApprovedDrain() {
        Path approved = fedctl.file(
                "drain.json",
                fedctl.run("drain a --dry-run --reason CHG-7 -o report").ok());

        assertThat(fedctl.run("apply --dry-run -f " + approved).exited(0).err())
                .contains("evicts everything at once", "fedctl drain -f");
        assertThat(fedctl.run("drain -f " + approved).ok()).isEqualTo("cluster/a drained\n");
        assertThat(binding("db").at("/spec/clusters/0/name").asText()).isEqualTo("b");
        assertThat(fedctl.run("get taints a").ok()).contains("CHG-7");
        assertThat(fedctl.run("drain -f "
                                + fedctl.file(
                                        "cordon.json",
                                        fedctl.run("cordon b --dry-run -o report")
                                                .ok()))
                        .failed())
                .contains("not the Report of a drain");
    }

    @Test
    void restoresByTheHistoryAfterKarmadasOwnEviction() {
        JsonNode before = specs();
        fedctl.run("taint clusters a m:NoExecute --impact").ok();
        plane.patch(BINDINGS + "web-deployment", Fixtures.yaml("spec: {clusters: [{name: b, replicas: 8}]}"));
        plane.patch(
                BINDINGS + "db-deployment",
                Fixtures.yaml(
                        "spec: {clusters: null, gracefulEvictionTasks: [{fromCluster: a, replicas: 2, producer: TaintManager}]}"));
        Unchecked.until(() -> binding("db")
                .at("/status/schedulerObservingAffinityName")
                .asText()
                .equals("backup"));

        assertThat(fedctl.run("restore a").failed()).contains("shop/db cannot return: a has the taint m:NoExecute");
        assertThat(fedctl.run("undo").exited(0).err()).contains("2 workloads are away");
        fedctl.run("restore a").ok();

        assertThat(binding("db").get("spec")).isEqualTo(before.get(0));
        assertThat(binding("web").at("/spec/clusters").findValuesAsText("name")).contains("a");
    }

    @Test
    void waitsForAStateToHold() {
        CompletableFuture<Ran> wait = fedctl.start("wait clusters a --for=ready --stable 1h --timeout 0 -v");
        fedctl.awaitErr("/clusters?limit");

        plane.patch(
                ControlPlane.CLUSTERS + "/a", Fixtures.yaml("status: {conditions: [{type: Ready, status: 'False'}]}"));

        assertThat(wait.join().failed()).contains("its readiness is False");
        assertThat(fedctl.run("restore a").failed()).contains("is not Ready");
    }
}
