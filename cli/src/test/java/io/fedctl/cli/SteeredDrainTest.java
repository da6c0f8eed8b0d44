package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The flags that steer a drain, and what colleagues see of one. */
class SteeredDrainTest extends OnStandIn {
    @Test
    void leavesOutWhatIsSkippedUntilAPlainDrain() {
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [a]}}", "a: 1"));
        assertThat(fedctl.run("drain a").exited(3).err()).contains("fedctl drain a --skip shop/deployment/pinned\n");
        assertThat(fedctl.run("drain a --skip shop/deployment/pined").failed())
                .contains("did you mean shop/deployment/pinned?");
        assertThat(fedctl.run("drain a --only shop/*/db --dry-run").ok())
                .isEqualTo("cluster/a partly drained (dry run)\n");
        assertThat(taintsOf("a")).isEmpty();

        Ran partly = fedctl.run("drain a --only shop/*/db");

        assertThat(partly.ok()).isEqualTo("cluster/a partly drained\n");
        assertThat(partly.err())
                .contains("left out, and still on cluster a: Deployment shop/pinned, Deployment shop/web");
        assertThat(taintsOf("a")).containsExactly(CORDON);
        assertThat(fedctl.run("drain a --allow-stranded").ok()).isEqualTo("cluster/a drained\n");
        assertThat(fedctl.run("restore a --skip shop/*/web").ok()).isEqualTo("cluster/a partly restored\n");
        assertThat(binding("web").at("/spec/clusters").findValuesAsText("name")).doesNotContain("a");
    }

    @Test
    void callsTheHooksWithTheFactsAndGoesBackWhenOneKeepsFailing() {
        JsonNode before = specs();
        Path calls = home.resolve("calls");
        String note = "echo \"$FEDCTL_OPERATION $FEDCTL_NAME $FEDCTL_FROM>$FEDCTL_TO\" >> " + calls;
        CompletableFuture<Ran> drain = fedctl.start(List.of(
                "drain",
                "a",
                "--only",
                "shop/*/db",
                "--before-move",
                note,
                "--before-release",
                note + "; echo replica lags; test $FEDCTL_OPERATION = rollback"));
        fedctl.awaitErr("--before-release failed");

        fedctl.advance(Duration.ofMinutes(5));

        assertThat(drain.join().failed())
                .containsPattern(
                        "(?s)replica lags.*error: .*was taken back: --before-release failed: the command exited with status 1\\.");
        assertThat(Checkout.read(calls).lines())
                .startsWith("drain db a>b", "drain db a>b")
                .endsWith("rollback db b>a");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void retiresAClusterOnlyOnceNothingIsLeftThere() {
        JsonNode stays = plane.create(Fixtures.binding(
                "stays",
                1,
                "{clusterAffinity: {clusterNames: [a]}, clusterTolerations: [{operator: Exists}]}",
                "a: 1"));
        assertThat(fedctl.run("drain a --permanent --dry-run").failed()).contains("still has Deployment shop/stays.");
        assertThat(fedctl.run("drain a --permanent").failed())
                .contains("not safe to unjoin, since it still has Deployment shop/stays");
        plane.delete(ControlPlane.collectionOf(stays) + "/stays-deployment");

        assertThat(fedctl.run("drain a --permanent").ok()).isEqualTo("cluster/a drained\n");
        assertThat(fedctl.run("status").ok()).contains("No problems").doesNotContain("away");
    }

    @Test
    void saysWhoseDrainIsRunningAndWarnsWhoeverReversesIt() {
        CompletableFuture<Ran> drain = stuckDrain("drain a --reason CHG-7");
        Cli colleague = new Cli(home).with("KUBECONFIG", plane.kubeconfig());

        assertThat(colleague.run("status -o json").ok())
                .contains("'s drain of a (CHG-7), begun at", "is running", "fedctl wait clusters a --for=drained");
        colleague.advance(Duration.ofHours(1));
        assertThat(colleague.run("status -o json").ok()).contains("has stopped unfinished", "fedctl drain a");
        colleague.advance(Duration.ofHours(-1));
        assertThat(colleague.run("uncordon a").exited(0).err())
                .containsPattern("this reverses .*'s drain of a \\(CHG-7\\)");
        assertThat(drain.join().failed()).contains("someone has uncordoned cluster a");
        assertThat(stored("a").at("/metadata/annotations").has("fedctl.io/turn"))
                .isFalse();
    }
}
