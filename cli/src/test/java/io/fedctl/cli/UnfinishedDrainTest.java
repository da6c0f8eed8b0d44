package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Drains that cannot simply run to their end: those that were cut off, and those of clusters that keep something. */
class UnfinishedDrainTest extends OnStandIn {
    @Test
    void goesOnOnlyWithTheHooksAndTheWaitsThatItBeganWith() {
        CompletableFuture<Ran> first = stuckDrain("drain a --min-ready 1h --before-release true");
        fedctl.interrupt();
        first.join().exited(130);
        setBroken(null);

        assertThat(fedctl.run("drain a").exited(3).err()).contains("had --before-release", "pass --before-release CMD");

        CompletableFuture<Ran> second = fedctl.start("drain a --before-release true");
        fedctl.awaitErr("it must stay ready for 1h");
        fedctl.interrupt();
        second.join().exited(130);
    }

    @Test
    void aClusterThatKeepsAGatewayGetsNoTaintThatWouldEvictItAndStillCountsAsDrained() {
        given(
                Fixtures.binding("gateway", 1, "{}", "{a: 1, b: 1, c: 1}"),
                Fixtures.binding(
                        "legacy",
                        1,
                        "{clusterAffinity: {clusterNames: [a]}, clusterTolerations: [{operator: Exists}]}",
                        "a: 1"));

        Ran drain = fedctl.run("drain a");

        assertThat(drain.ok()).isEqualTo("cluster/a drained\n");
        assertThat(drain.err()).contains("may be reached through them", "shop/gateway");
        assertThat(taintsOf("a")).containsExactly(CORDON);
        assertThat(binding("gateway").at("/spec/clusters").findValuesAsText("name"))
                .contains("a");
        fedctl.run("wait clusters a --for=drained --timeout 0").ok();
        assertThat(fedctl.run("roll c --reason X --dry-run").exited(3).err())
                .contains("a is down or drained for another reason");

        fedctl.run("restore a").ok();
        assertThat(stored("a").at("/metadata/annotations").toString()).doesNotContain("fedctl.io/turn");
    }
}
