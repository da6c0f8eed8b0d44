package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Draining by taint, with the test playing Karmada's controllers. */
class DrainTest extends OnRealServer {
    private static final String BINDINGS = "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/";
    private static final String CORDON = "cluster.karmada.io/unschedulable:NoSchedule";
    private static final String DRAIN = "fedctl.io/drain:NoExecute";
    private static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";

    @BeforeEach
    void givenWorkloadsOnTwoOfThreeClusters() {
        given(Fixtures.cluster("a"), Fixtures.cluster("b"), Fixtures.cluster("spare"));
        given(Fixtures.binding("on-a", 2, DIVIDED, "a: 2"), Fixtures.binding("on-b", 2, DIVIDED, "b: 2"));
    }

    @Test
    void cordonsAllThenEmptiesOneAtATimeUntilTheEvictionTaskEnds() {
        given(Fixtures.binding("agent", 1, "{clusterTolerations: [{operator: Exists}]}", "{a: 1, b: 1, spare: 1}"));
        CompletableFuture<Ran> drain = fedctl.start("drain --method taint a b");

        evictOnceTainted("a");
        fedctl.awaitErr("shop/on-a of binding on-a-deployment (its eviction task");
        assertThat(taintsOf("b")).containsExactly(CORDON);
        endEvictionTask("a");
        evictOnceTainted("b");
        someoneSets("a", DRAIN, CORDON, "theirs:NoSchedule");
        endEvictionTask("b");

        assertThat(drain.join().ok()).isEqualTo("cluster/a drained\ncluster/b drained\n");
        assertThat(drain.join().err())
                .contains("waiting for Deployment shop/on-a", "staying on cluster a", "shop/agent");
        assertThat(fedctl.run("undo").ok()).isEqualTo("cluster/a reverted\ncluster/b reverted\n");
        assertThat(taintsOf("a")).containsExactly("theirs:NoSchedule");
    }

    @Test
    void judgesTheWholeSelection() {
        fedctl.run("drain --method taint a b --dry-run").ok();

        assertThat(fedctl.run("drain --all").exited(3).err()).contains("would be stranded", "--allow-stranded");
        assertThat(taintsOf("a")).isEmpty();
        assertThat(fedctl.run("drain --all --allow-stranded --dry-run").ok())
                .contains("cluster/spare drained (dry run)");
    }

    @Test
    void saysThatEvictionLooksOffAndGoesOnWhenRunAgain() {
        assertThat(fedctl.run("drain --method taint a b --timeout 1s").failed())
                .contains("timed out", "shop/on-a", "eviction looks switched off", "not drained");
        assertThat(taintsOf("b")).containsExactly(CORDON);

        evictOnceTainted("a");
        assertThat(fedctl.run("drain --method taint b a --timeout 1s").failed())
                .contains("its eviction task has not ended")
                .doesNotContain("switched off");
        assertThat(taintsOf("b")).containsExactly(CORDON);

        endEvictionTask("a");
        assertThat(fedctl.run("drain --method taint a").ok()).isEqualTo("cluster/a drained\n");
        assertThat(fedctl.run("uncordon a").exited(0).err()).contains("1 workload is away", "fedctl restore a");
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void drainsSeveralAtOnceAndCanBeInterrupted() {
        CompletableFuture<Ran> drain = fedctl.start("drain --method taint a b --max-unavailable 2");
        Unchecked.until(() -> taintsOf("a").contains(DRAIN) && taintsOf("b").contains(DRAIN));

        fedctl.interrupt();

        assertThat(drain.join().exited(130).err()).contains("not drained: interrupted");
    }

    @Test
    void waitsThroughADroppedWatch() {
        someoneSets("a", DRAIN);
        FaultProxy proxy = proxy().first(2, "/resourcebindings.*watch=true", FaultProxy.Call::drop);
        CompletableFuture<Ran> wait = fedctl.start("wait clusters a --for=drained");
        Unchecked.until(() -> proxy.calls().stream()
                        .filter(call -> call.target().contains("/resourcebindings?watch"))
                        .count()
                > 2);
        assertThat(wait).isNotDone();

        evictOnceTainted("a");
        endEvictionTask("a");

        assertThat(wait.join().ok()).isEqualTo("cluster/a drained\n");
    }

    @Test
    void doesNotCallAnUntaintedClusterDrained() {
        assertThat(fedctl.run("wait clusters a --for=drained --timeout 0").failed())
                .contains("shop/on-a", "run fedctl drain a");
    }

    @Test
    void failsWhenKarmadaHasDeletedACopyWhoseReplacementDoesNotRun() {
        CompletableFuture<Ran> drain = fedctl.start("drain --method taint a --move-timeout 1s");
        evictOnceTainted("a");
        plane.patch(
                BINDINGS + "on-a-deployment/status",
                Fixtures.yaml(
                        "status: {aggregatedStatus: [{clusterName: spare, applied: false, appliedMessage: quota exceeded}]}"));
        endEvictionTask("a");

        assertThat(drain.join().failed())
                .contains("replacements do not run: Deployment shop/on-a (spare: not applied: quota exceeded)");
    }

    @Test
    void warnsThatDrainedIsNotHealthy() {
        String wait =
                "--offline " + Checkout.resource("cases/faults/drained-unhealthy.json") + " wait clusters foo --for=";

        assertThat(fedctl.run(wait + "drained").exited(0).err())
                .contains("app/web (bar: not applied: quota exceeded)", "app/pinned (it is placed nowhere");
        assertThat(fedctl.run(wait + "healthy").failed()).contains("app/pinned");
    }

    @Test
    void resumesAWatchThatEndsWithoutListingAgain() {
        someoneSets("a", DRAIN);
        FaultProxy proxy = proxy().always("watch=true", call -> call.rewrite("timeoutSeconds=60", "timeoutSeconds=1"));
        CompletableFuture<Ran> wait = fedctl.start("wait clusters a --for=drained");
        Unchecked.until(() -> proxy.calls().stream()
                        .filter(call -> call.target().contains("/resourcebindings?watch"))
                        .count()
                > 2);

        evictOnceTainted("a");
        endEvictionTask("a");

        wait.join().ok();
        assertThat(proxy.calls())
                .filteredOn(call -> call.target().contains("/resourcebindings?limit"))
                .hasSize(1);
    }

    private static void evictOnceTainted(String cluster) {
        Unchecked.until(() -> taintsOf(cluster).contains(DRAIN));
        plane.patch(
                BINDINGS + "on-" + cluster + "-deployment",
                Fixtures.yaml("spec: {clusters: [{name: spare, replicas: 2}], gracefulEvictionTasks: [{fromCluster: "
                        + cluster + "}]}"));
    }

    private static void endEvictionTask(String cluster) {
        plane.patch(BINDINGS + "on-" + cluster + "-deployment", Fixtures.yaml("spec: {gracefulEvictionTasks: null}"));
    }
}
