package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void takesBackWhatDoesNotGetHealthyAndStartsNothingNew() {
        JsonNode before = specs();
        CompletableFuture<Ran> drain = stuckDrain("drain a --max-moving 1 -o report");

        fedctl.advance(Duration.ofMinutes(5));

        assertThat(drain.join().failed())
                .contains("error: Deployment shop/db was not healthy in time, and was taken back: b: 0 of 2 ready")
                .doesNotContain("shop/web");
        assertThat(drain.join().json().at("/moves/0/outcome").asText()).isEqualTo("taken-back");
        assertThat(specs()).isEqualTo(before);
        assertThat(taintsOf("a")).containsExactly(CORDON);
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncordon a", "undo"})
    void leavesBothCopiesWhenInterruptedAndCanBeReversed(String reversal) {
        JsonNode before = specs();
        CompletableFuture<Ran> drain = stuckDrain("drain a -o report");

        fedctl.interrupt();

        assertThat(drain.join().exited(130).json().at("/moves/0/outcome").asText())
                .isEqualTo("held");
        assertThat(binding("db")
                        .at("/spec/gracefulEvictionTasks/0/suppressDeletion")
                        .asBoolean())
                .isTrue();
        assertThat(fedctl.run(reversal).exited(0).err()).contains("shop/db: taken back to a=2");
        assertThat(specs()).isEqualTo(before);
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void stopsWhenAColleagueUncordonsAndDoesNotCordonAgain() {
        JsonNode before = specs();
        CompletableFuture<Ran> drain = stuckDrain("drain a");

        someoneSets("a");

        assertThat(drain.join().failed()).contains("someone has uncordoned cluster a");
        assertThat(taintsOf("a")).isEmpty();
        assertThat(specs()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c | {spec: {taints: null}}         | someone has uncordoned cluster c
            c | {metadata: {labels: {env: qa}}} | no longer matches
            """)
    void readsEachClusterAgainBeforeItsTurn(String cluster, String change, String error) {
        plane.patch(ControlPlane.CLUSTERS + "/b", Fixtures.yaml("metadata: {labels: {env: spare}}"));
        CompletableFuture<Ran> drain = stuckDrain("drain -l env=prod");

        plane.patch(ControlPlane.CLUSTERS + "/" + cluster, Fixtures.yaml(change));
        setBroken(null);

        assertThat(drain.join().failed()).contains(error);
        assertThat(taintsOf("a")).contains(DRAIN);
        assertThat(taintsOf(cluster)).doesNotContain(DRAIN);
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
    void movesNothingAfterAFailedCordon() {
        JsonNode before = specs();
        proxy().always("PATCH .*/clusters/c", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("drain a c").failed()).contains("another cluster could not be cordoned");
        assertThat(specs()).isEqualTo(before);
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
    void holdsAClaimUntilItIsToldToDeleteIt() {
        given(Fixtures.yaml("""
                {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: data-deployment, namespace: shop},
                 spec: {resource: {apiVersion: v1, kind: PersistentVolumeClaim, name: data}, requiredBy: [{namespace: shop, name: db-deployment, clusters: [{name: a}]}]}}
                """));

        assertThat(fedctl.run("drain a").exited(3).err()).contains("fedctl drain a --skip shop/deployment/db\n");
        assertThat(taintsOf("a")).isEmpty();

        assertThat(fedctl.run("drain a --accept data-left-behind").exited(0).err())
                .contains("data-left-behind on a", "held on cluster a");
        assertThat(binding("data").at("/spec/gracefulEvictionTasks").findValuesAsText("fromCluster"))
                .containsExactly("a");
        fedctl.run("restore a").exited(3);
        fedctl.run("restore a --accept data-left-behind").ok();
        assertThat(binding("data").at("/spec/gracefulEvictionTasks").findValuesAsText("fromCluster"))
                .containsExactly("b");
        fedctl.run("drain b --delete-claims").ok();
        assertThat(binding("data").at("/spec/gracefulEvictionTasks")).isEmpty();
    }

    @Test
    void keepsAConfigMapWithAPolicyOfItsOwnUntilTheWorkloadsHaveLeft() {
        given(Fixtures.with(
                Fixtures.binding("conf", 0, "{}", "{a: 0, b: 0, c: 0}"),
                "spec: {resource: {apiVersion: v1, kind: ConfigMap}}"));
        CompletableFuture<Ran> drain = stuckDrain("drain a");
        fedctl.awaitErr("ConfigMap shop/conf: ready on");

        assertThat(binding("conf").at("/spec/gracefulEvictionTasks").findValuesAsText("fromCluster"))
                .containsExactly("a");
        fedctl.interrupt();
        drain.join().exited(130);
        fedctl.run("uncordon a").ok();
        assertThat(binding("conf").at("/spec/clusters").findValuesAsText("name"))
                .containsExactly("a", "b", "c");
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
    void doesNotRelyOnAReplacementWhoseWorkIsBeingDeleted() {
        given(Fixtures.with(
                Fixtures.binding("pair", 1, "{clusterAffinity: {clusterNames: [a, b]}}", "{a: 1, b: 1}"),
                "metadata: {labels: {resourcebinding.karmada.io/permanent-id: pair}}"));
        fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
        JsonNode work = plane.create(Fixtures.yaml("""
          {apiVersion: work.karmada.io/v1alpha1, kind: Work, metadata: {name: pair, namespace: karmada-es-b,
           finalizers: [karmada.io/execution-controller], labels: {resourcebinding.karmada.io/permanent-id: pair},
           annotations: {resourcebinding.karmada.io/namespace: shop, resourcebinding.karmada.io/name: pair-deployment}}}
          """));
        String path = ControlPlane.collectionOf(work) + "/pair";
        plane.delete(path);
        CompletableFuture<Ran> drain = fedctl.start("drain a");
        fedctl.awaitErr("b: its earlier copy is still being deleted");

        plane.patch(path, Fixtures.yaml("{metadata: {finalizers: null}}"));

        assertThat(drain.join().ok()).isEqualTo("cluster/a drained\n");
    }

    @Test
    void leavesAnotherProducersTaskAlone() {
        JsonNode tasks = Fixtures.yaml(
                "spec: {gracefulEvictionTasks: [{fromCluster: c, producer: failover, suppressDeletion: true}]}");
        plane.patch(BINDINGS + "web-deployment", tasks);

        assertThat(fedctl.run("drain c").failed()).contains("never ends: failover holds it");
        assertThat(binding("web").at("/spec/gracefulEvictionTasks")).isEqualTo(tasks.at("/spec/gracefulEvictionTasks"));
    }

    @Test
    void leavesTheMovesToKarmadaOnlyWhenAskedTo() {
        proxy().always("PATCH .*/resourcebindings/", call -> call.replyStatus(403, "Forbidden"));
        assertThat(fedctl.run("drain a").failed()).contains("may not patch bindings", "--method taint");
        assertThat(taintsOf("a")).isEmpty();

        CompletableFuture<Ran> drain = fedctl.start("drain a --method taint");
        fedctl.awaitErr("not evicted yet");
        Unchecked.until(() -> {
            fedctl.advance(Duration.ofSeconds(5));
            return drain.isDone();
        });

        assertThat(drain.join().failed()).contains("error: nothing was ever evicted, so eviction looks switched off");

        assertThat(taintsOf("a")).containsExactly(DRAIN, CORDON);
    }

    @Test
    void survivesALostAnswerAndARivalWrite() {
        proxy().once("PATCH .*/db-deployment\\?fieldManager=fedctl$", call -> {
                    call.applyUnseen();
                    call.drop();
                })
                .once(
                        "PATCH .*/web-deployment\\?fieldManager=fedctl$",
                        call -> plane.patch(
                                BINDINGS + "web-deployment", Fixtures.yaml("metadata: {labels: {theirs: kept}}")));

        assertThat(fedctl.run("drain a -o report").exited(0).json().get("moves").findValuesAsText("outcome"))
                .containsExactly("moved", "moved");
        assertThat(binding("web").at("/metadata/labels/theirs").asText()).isEqualTo("kept");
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
