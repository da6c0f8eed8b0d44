package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Runbook;
import io.fedctl.cli.testkit.StandIn;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the runbooks that need no Pods as written, on the sandbox's fleet and with its stand-in for Karmada. */
class RunbooksTest extends OnRealServer {
    private StandIn controllers;

    @BeforeEach
    void givenTheSandbox() {
        givenExampleFleet();
        controllers = new StandIn(plane);
        fedctl.run("wait clusters bar baz --for=ready").ok();
    }

    @AfterEach
    void stopControllers() {
        controllers.close();
    }

    @Test
    void evacuatesAFailingCluster() {
        String before = placements();
        assertThat(follow("Evacuate a failing cluster"))
                .containsSubsequence(
                        "--skip payments/statefulset/ledger --skip payments/deployment/fraud",
                        "cluster/foo partly drained",
                        "cluster/foo restored");
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void movesOneTeam() {
        String before = placements();
        assertThat(follow("Move one team")).containsSubsequence("placed on  baz", "cluster/bar restored");
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void finishesAColleaguesDrain() {
        plane.patch(ControlPlane.CLUSTERS + "/baz", Fixtures.yaml("metadata: {labels: {stand-in/broken: 'yes'}}"));
        Cli colleague = new Cli(home.resolve("colleague")).with("KUBECONFIG", plane.kubeconfig());
        CompletableFuture<Ran> drain = colleague.start("drain bar --reason CHG-1250");
        colleague.awaitErr("(baz: ");
        colleague.interrupt();
        drain.join().exited(130);
        plane.patch(ControlPlane.CLUSTERS + "/baz", Fixtures.yaml("metadata: {labels: {stand-in/broken: null}}"));

        assertThat(follow("Finish a colleague's drain"))
                .containsSubsequence("held  Deployment shop/checkout", "CHG-1250", "cluster/bar drained");
    }

    @Test
    void retiresAClusterForGood() {
        assertThat(follow("Retire a cluster for good"))
                .containsSubsequence("not safe to unjoin", "cluster/baz drained");
        assertThat(placements()).doesNotContain("baz");
    }

    private String follow(String title) {
        return Runbook.follow(title, line -> {
            String[] command = line.split(" ", 2);
            return command[0].equals("kubectl") ? plane.kubectl(command[1]) : fedctl.run(command[1]);
        });
    }

    private String placements() {
        return fedctl.run("get workloads").ok();
    }
}
