package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.OnExampleFleet;
import io.fedctl.cli.testkit.StandIn;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The sandbox and the maintenance script work as written. */
class ScriptExamplesIT extends OnExampleFleet {
    @Test
    void theRunbookCanBeRunTwiceEvenAfterAFailure() {
        String runbook = "STABLE=0 examples/maintenance.sh bar 'CHG 1' ";
        String placements = fedctl.run("get workloads").ok();
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            shell(runbook + "false").exited(1);
            assertThat(taintsOf("bar")).hasSize(2);

            assertThat(shell(runbook + "echo upgraded").ok())
                    .contains("cluster/bar drained\nupgraded\ncluster/bar ready\ncluster/bar restored");
            assertThat(taintsOf("bar")).isEmpty();
            assertThat(fedctl.run("get workloads").ok()).isEqualTo(placements);

            fedctl.run("cordon bar --reason INC-9").ok();
            assertThat(shell(runbook).exited(0).err()).contains("bar stays drained");
            assertThat(taintsOf("bar")).hasSize(2);
            assertThat(fedctl.run("get taints bar").ok()).contains("INC-9");

            fedctl.run("restore bar").ok();
            assertThat(shell(runbook + "fedctl cordon bar --reason INC-10")
                            .exited(0)
                            .err())
                    .contains("bar stays drained");
        }
    }

    @Test
    void theRollOfTheManualRunsInTheSandbox() {
        String line = Checkout.read(Checkout.ROOT.resolve("docs/rolling.md"))
                .lines()
                .filter(each -> each.startsWith("./fedctl roll"))
                .collect(joining("\n"));
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            assertThat(shell(line).ok()).isEqualTo("cluster/bar rolled\ncluster/baz rolled\n");
        }
    }

    @Test
    void theSandboxServesTheExampleAndStopsCleanly() throws Exception {
        Process sandbox =
                fedctl.process(List.of(Checkout.path("examples/sandbox"))).start();
        String export = sandbox.inputReader().readLine();
        List<ProcessHandle> servers = sandbox.descendants().toList();
        try {
            assertThat(shell(export + "; fedctl taint clusters foo dedicated-").ok())
                    .isEqualTo("cluster/foo untainted\n");
        } finally {
            sandbox.destroy();
        }

        assertThat(sandbox.waitFor()).isZero();
        assertThat(servers).hasSize(3).noneMatch(ProcessHandle::isAlive);
        assertThat(Path.of(export.substring(export.indexOf('=') + 1)).getParent())
                .doesNotExist();
    }
}
