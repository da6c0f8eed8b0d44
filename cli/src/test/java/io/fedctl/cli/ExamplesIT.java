package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.util.List;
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

        assertThat(transcripts)
                .hasSizeGreaterThan(3)
                .allSatisfy(
                        each -> assertThat(timeless(shell(each.group(1)).ok())).isEqualTo(timeless(each.group(2))));
    }

    @Test
    void theRunbookCanBeRunTwiceEvenAfterAFailure() {
        Unchecked.until(
                () -> shell("kubectl -n shop delete resourcebindings --all").status() == 0);
        String runbook = "examples/maintenance.sh bar CHG-1 ";

        shell(runbook + "false").exited(1);
        assertThat(taintsOf("bar")).hasSize(3);

        assertThat(shell(runbook + "echo upgraded").ok())
                .contains("cluster/bar drained\nupgraded\ncluster/bar ready\ncluster/bar uncordoned");
        shell(runbook).ok();
        assertThat(taintsOf("bar")).isEmpty();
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
        fedctl.run("drain qux --ttl 1m --as operator").ok();
        assertThat(fedctl.at("2100-01-01T00:00:00Z").run(expire).ok()).isEqualTo("cluster/qux untainted\n");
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
        assertThat(servers).hasSize(2).noneMatch(ProcessHandle::isAlive);
        assertThat(Path.of(export.substring(export.indexOf('=') + 1)).getParent())
                .doesNotExist();
    }

    private static JsonNode example(String name) {
        return Fixtures.yaml(Checkout.read(Checkout.ROOT.resolve("examples/deploy/" + name)));
    }

    /** Blanks out times, ages and the column widths that depend on them. */
    private static String timeless(String output) {
        return output.replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z|\\b(\\d+[dhms])+\\b", "TIME")
                .replaceAll(" +", " ");
    }

    private Ran shell(String script) {
        return Ran.process(fedctl.process(List.of("bash", "-c", script)).directory(Checkout.ROOT.toFile()));
    }
}
