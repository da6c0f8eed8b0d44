package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.StandIn;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs each section of docs/runbooks.md as written, on the sandbox's fleet and with its stand-in for Karmada. */
class RunbooksTest extends OnRealServer {
    private static final String PAGE = Checkout.read(Checkout.ROOT.resolve("docs/runbooks.md"));
    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern STATUS = Pattern.compile("# exits (\\d+)$");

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
    void upgradesAFleet() {
        String before = placements();
        assertThat(follow("Upgrade a fleet")).containsSubsequence("upgrading bar", "upgrading baz");
        assertThat(placements()).isEqualTo(before);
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

    /** Runs a section's commands, each of which must exit as its comment says, and returns all that they printed. */
    private String follow(String title) {
        String section = PAGE.split("## " + title + "\n")[1].split("\n## ")[0];
        StringBuilder printed = new StringBuilder();
        BLOCK.matcher(section)
                .results()
                .flatMap(block -> block.group(1).replace("\\\n", "").lines())
                .forEach(line -> {
                    Matcher status = STATUS.matcher(line);
                    String[] command = line.replaceFirst(" #.*", "").split(" ", 2);
                    Ran ran = command[0].equals("kubectl") ? plane.kubectl(command[1]) : fedctl.run(command[1]);
                    ran.exited(status.find() ? Integer.parseInt(status.group(1)) : 0);
                    printed.append(ran.err()).append(ran.out());
                });
        return printed.toString();
    }

    private String placements() {
        return fedctl.run("get workloads").ok();
    }
}
