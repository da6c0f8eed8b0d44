package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnExampleFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.StandIn;
import io.fedctl.cli.testkit.Unchecked;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The roles and jobs in examples/deploy work as written. */
class DeployExamplesIT extends OnExampleFleet {
    @Test
    void theRolesAllowWhatTheySayAndTheJobsWorkWithThem() {
        shell(
                        "kubectl apply -f examples/deploy/roles.yaml && kubectl create --dry-run=server -f examples/deploy/expire-cronjob.yaml")
                .ok();
        Stream.of("auditor", "operator")
                .forEach(role -> plane.kubectl(
                                "create clusterrolebinding %s --clusterrole fedctl-%<s --user %<s".formatted(role))
                        .ok());
        Unchecked.until(() -> fedctl.run("get clusters --as operator").status() == 0);
        String drift =
                example("drift-workflow.yaml").at("/jobs/drift/steps/1/run").asText() + " --as auditor";
        String expire =
                String.join(" ", Json.strings(example("expire-cronjob.yaml").findValue("args"))) + " --as operator";

        assertThat(fedctl.run("drain bar --dry-run --impact --reason why --as auditor")
                        .exited(0)
                        .err())
                .isEmpty();
        fedctl.run("snapshot --as auditor").ok();
        assertThat(fedctl.run("cordon bar --as auditor").failed()).contains("cannot patch");
        assertThat(shell(drift).exited(1).out()).contains("+  dedicated=gpu");

        shell("fedctl apply -f examples/plans/pools.yaml --as operator").ok();
        shell(drift).ok();
        // The plan has closed baz, which is the standby of a workload on bar.
        fedctl.run("taint clusters baz dedicated- --as operator").ok();
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            for (String command : List.of(
                    "drain bar",
                    "wait clusters bar --for=drained",
                    "restore bar",
                    "wait clusters bar --for=healthy",
                    "cordon bar",
                    "uncordon bar")) {
                assertThat(fedctl.run(command + " --as operator").exited(0).err())
                        .as(command)
                        .doesNotContain("forbidden");
            }
            fedctl.run("drain qux --ttl 1s --as operator").ok();
        }
        assertThat(fedctl.run("tolerate pp/web -n shop m --as operator")
                        .exited(0)
                        .err())
                .doesNotContain("forbidden");
        fedctl.run("tolerate pp/web -n shop n --dry-run --impact --as auditor").ok();
        fedctl.run("restore bar --dry-run --impact --as auditor").ok();
        Unchecked.until(() -> fedctl.run(expire + " --dry-run --diff").ok().contains("-  fedctl.io/drain"));
        assertThat(fedctl.run(expire).ok()).isEqualTo("cluster/qux untainted\n");
    }

    @Test
    void theRollsJobWorksWithTheOperatorsRole() {
        givenARollableExample();
        shell(
                        "kubectl apply -f examples/deploy/roles.yaml && kubectl create --dry-run=server -f examples/deploy/roll-job.yaml")
                .ok();
        plane.kubectl("create clusterrolebinding roller --clusterrole fedctl-operator --user roller")
                .ok();
        plane.kubectl("label clusters foo env-").ok();
        Unchecked.until(() -> fedctl.run("get clusters --as roller").status() == 0);
        String job = String.join(" ", Json.strings(example("roll-job.yaml").findValue("args")))
                .replaceAll("/opt/scripts/\\S+", "true")
                .replace("10m", "1s");
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            Ran ran = fedctl.run("--as roller " + job);
            assertThat(ran.ok()).contains("cluster/bar rolled");
            assertThat(ran.err()).doesNotContain("forbidden");
        }
    }

    private static JsonNode example(String name) {
        return Fixtures.yaml(Checkout.read(Checkout.ROOT.resolve("examples/deploy/" + name)));
    }
}
