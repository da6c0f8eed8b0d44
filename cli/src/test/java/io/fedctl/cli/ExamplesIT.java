package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.StandIn;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Everything in the README and in examples/ works as written. */
class ExamplesIT extends OnRealServer {
    private static final Pattern TRANSCRIPT = Pattern.compile("^\\$ (.*)\n((?:(?!\\$ |```).*\n)*)", Pattern.MULTILINE);

    @BeforeEach
    void givenTheExample() {
        givenExampleFleet();
        fedctl.with("PATH", Checkout.ROOT + ":" + plane.path());
        shell("fedctl version").ok();
    }

    @Test
    void theReadmesCommandsPrintWhatItShows() {
        List<MatchResult> transcripts = TRANSCRIPT
                .matcher(Checkout.read(Checkout.ROOT.resolve("README.md")))
                .results()
                .toList();

        StandIn controllers = new StandIn(plane);
        try (controllers) {
            assertThat(transcripts).hasSizeGreaterThan(3).allSatisfy(each -> assertShows(each.group(1), each.group(2)));
        }
    }

    /** A long line is shown wrapped, with an indent. Where lines are left out, those that are shown must be printed. */
    private void assertShows(String command, String shown) {
        List<String> printed = settled(shell(command + " 2>&1").ok());
        List<String> expected = settled(shown.replace("\n    ", " ").replace("...\n", ""));

        assertThat((command + "\n" + shown).lines()).allMatch(line -> line.length() <= 100);
        if (shown.contains("...\n")) {
            assertThat(printed).containsSubsequence(expected);
        } else {
            assertThat(printed).isEqualTo(expected);
        }
    }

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

    @ParameterizedTest
    @ValueSource(strings = {"examples/library", "cli/src/test/resources/released"})
    void theLibraryExampleTaintsACluster(String folder) {
        assertThat(shell("java -cp cli/target/fedctl.jar " + folder + "/TaintCluster.java bar gpu=true:NoSchedule")
                        .ok())
                .isEqualTo("cluster/bar tainted\n");
        assertThat(taintsOf("bar")).containsExactly("gpu=true:NoSchedule");
    }

    @Test
    void theLibraryExampleRollsAFleet() {
        givenARollableExample();
        plane.kubectl("label clusters bar baz ring=blue").ok();
        String example = "java -cp cli/target/fedctl.jar examples/library/RollFleet.java ring=blue CHG-1";
        String placements = fedctl.run("get workloads").ok();
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            assertThat(shell(example).ok())
                    .isEqualTo(
                            "upgrading bar\nchecking bar\nupgrading baz\nchecking baz\ncluster/bar rolled\ncluster/baz rolled\n");
        }
        assertThat(fedctl.run("get workloads").ok()).isEqualTo(placements);
        assertThat(shell(example).ok()).isEqualTo("cluster/bar unchanged\ncluster/baz unchanged\n");
        assertThat(shell(example.replace("blue CHG-1", "blue ''")).failed()).contains("a roll needs --reason");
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

    /** The example's cluster that is down would count against a roll's limit. */
    private static void givenARollableExample() {
        plane.delete(ControlPlane.CLUSTERS + "/qux");
    }

    @Test
    void theLibraryExampleFailsWhenTheChangeDoes() {
        assertThat(shell("java -cp cli/target/fedctl.jar examples/library/TaintCluster.java missing gpu:NoSchedule")
                        .failed())
                .contains("not found");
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

    private static JsonNode example(String name) {
        return Fixtures.yaml(Checkout.read(Checkout.ROOT.resolve("examples/deploy/" + name)));
    }

    /** The lines without those of passing waits, and with those of moves, which run side by side, in a fixed order. */
    private static List<String> settled(String output) {
        Map<Boolean, List<String>> lines = timeless(output)
                .replaceAll(" \\[\\d+ of (\\d+)]", " [N of $1]")
                .lines() // A duplicated workload may be back by itself before fedctl would move it.
                .filter(line -> !line.startsWith("waiting for") && !line.contains(": moving back "))
                .collect(partitioningBy(line -> line.matches(".*: (moving|ready on) .*")));
        return Stream.concat(
                        lines.get(false).stream(),
                        lines.get(true).stream().sorted().distinct())
                .toList();
    }

    /** Blanks out times, ages and the column widths that depend on them. */
    private static String timeless(String output) {
        return output.replaceAll("\\w+Z-\\w{4}|\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z|\\b(\\d+[dhms])+\\b", "TIME")
                .replaceAll(" +", " ");
    }

    private Ran shell(String script) {
        return Ran.process(fedctl.process(List.of("bash", "-c", script)).directory(Checkout.ROOT.toFile()));
    }
}
