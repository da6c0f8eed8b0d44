package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.view.StatusMetrics;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code status -o prometheus}, and the alert rules that read it. */
class MetricsTest extends OnFiles {
    private static final JsonNode[] FLEET = {
        down("foo"), cluster("bar", "cluster.karmada.io/unschedulable:NoSchedule"), web(2, "", "foo: 2", "")
    };

    @Test
    void hasASeriesForEveryProblemTypeAndClusterAndNoneForAWorkload() {
        String metrics = on("status -o prometheus", FLEET).ok();

        assertThat(metrics.lines())
                .contains(
                        "fedctl_cluster_cordoned{cluster=\"bar\"} 1.0",
                        "fedctl_cluster_cordoned{cluster=\"foo\"} 0.0",
                        "fedctl_cluster_ready{cluster=\"bar\"} 1.0",
                        "fedctl_cluster_ready{cluster=\"foo\"} 0.0",
                        "fedctl_workloads_away{cluster=\"foo\"} 0.0",
                        "fedctl_problems{type=\"on-unready-cluster\"} 1.0",
                        "fedctl_problems{type=\"unplaced\"} 0.0")
                .filteredOn(line -> line.startsWith("fedctl_problems"))
                .hasSameSizeAs(Problem.Type.values());
        assertThat(metrics).doesNotContain("web", "shop");
    }

    @ParameterizedTest
    @CsvSource({"2026-12-25T11:58:30Z, 90.0", "2026-12-25T12:00:05Z, 0.0", ", 0.0"})
    void givesTheWorkloadsAwayAndTheAgeOfTheOldestMove(Instant start, String age) {
        Status.Member foo = new Status.Member("foo", true, true, List.of(), 1, 3, new TreeMap<>());
        Status status = new Status(
                Optional.empty(),
                List.of(foo),
                1,
                List.of(),
                List.of(),
                List.of(),
                Instant.parse(NOW),
                Optional.ofNullable(start),
                List.of());

        assertThat(StatusMetrics.text(status).lines())
                .contains("fedctl_oldest_move_age_seconds " + age, "fedctl_workloads_away{cluster=\"foo\"} 3.0");
    }

    @Test
    void exitsAsJsonDoesAndIsOnlyForStatus() {
        Ran partly = on("status bar nope -o prometheus", FLEET);

        assertThat(partly.failed())
                .isEqualTo(on("status bar nope -o json", FLEET).failed());
        assertThat(partly.out()).contains("cluster=\"bar\"").doesNotContain("foo", "nope");
        assertThat(on("resilience -o prometheus", FLEET).failed()).contains("unknown output format");
    }

    @Test
    void aClustersNameStaysTextInItsLabel() {
        assertThat(on("status -o prometheus", oddlyNamed(), FLEET[2]).ok().lines())
                .contains("fedctl_cluster_ready{cluster=\"a\\\"} 7\\\\nup{b=\\\"\\\\\\\\u001bé\"} 1.0");
    }

    @Test
    void promtoolAcceptsTheOutput() {
        String metrics =
                on("status -o prometheus", FLEET[0], FLEET[2], oddlyNamed()).ok();

        Ran checked = Ran.process(new ProcessBuilder(Inputs.promtool(), "check", "metrics")
                .redirectInput(fedctl.file("fedctl.prom", metrics).toFile()));

        assertThat(metrics).contains("fedctl_problems");
        assertThat(checked.ok() + checked.err()).isEmpty();
    }

    @Test
    void theAlertRulesPassTheirTests() {
        assertThat(Ran.process(new ProcessBuilder(
                                Inputs.promtool(), "test", "rules", Checkout.path("examples/deploy/alerts-test.yaml")))
                        .ok())
                .contains("SUCCESS");
    }

    @Test
    void theAlertRulesReadOnlyMetricsThatStatusPrints() {
        String metrics = on("status -o prometheus", FLEET).ok();

        assertThat(Pattern.compile("fedctl_\\w+")
                        .matcher(Checkout.read(Checkout.ROOT.resolve("examples/deploy/alerts.yaml")))
                        .results()
                        .map(MatchResult::group))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).contains("# TYPE " + name + " gauge"));
    }

    private static JsonNode oddlyNamed() {
        ObjectNode cluster = cluster("odd");
        cluster.withObject("/metadata").put("name", "a\"} 7\nup{b=\"\\\u001bé");
        return cluster;
    }
}
