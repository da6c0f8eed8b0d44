package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.OnFiles;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest extends OnFiles {
    private static final String DRAIN = "drain member3 --dry-run --impact --allow-stranded";

    @ParameterizedTest
    @ValueSource(strings = {DRAIN, "status", "resilience", "resilience --by region", "why deploy/payouts -n payments"})
    void allButACommandFitsTheTerminal(String line) {
        for (int columns : new int[] {72, 80, 100}) {
            fedctl.onTerminal().with("COLUMNS", columns).with("NO_COLOR", 1);

            assertThat(onCase("estate", line).ok().lines())
                    .isNotEmpty()
                    .allMatch(row -> row.length() <= columns || row.strip().startsWith("fedctl "));
        }
    }

    @Test
    void anImpactGroupsWorkloadsAndEndsWithTheTroubleAndTheSummary() {
        fedctl.onTerminal().with("COLUMNS", 120).with("NO_COLOR", 1);

        assertThat(onCase("estate", DRAIN).ok())
                .containsOnlyOnce("does not tolerate")
                .containsSubsequence(
                        "stays",
                        "16 workloads: member3 → member1",
                        "██▒·················   8% → 11%",
                        "STRANDED  Deployment shop/search")
                .endsWith("23 workloads in all: 22 evicted, 1 stays.\n");
    }

    @Test
    void aPipeGetsARowAWorkloadWhateverTheWidth() {
        fedctl.with("COLUMNS", 80);

        assertThat(onCase("estate", DRAIN).ok().lines().filter(row -> row.startsWith("evicted")))
                .hasSize(22);
    }

    @Test
    void theDiagramCountsTheReplicasThatFlow() {
        assertThat(onCase("estate", DRAIN + " -o markdown").ok()).contains("""
                ```mermaid
                flowchart LR
                  s0["member3"]
                  d0["member1"]
                  d1["member2"]
                  d2["not replaced"]
                  s0 -->|17| d0
                  s0 -->|1| d1
                  s0 -->|2| d2
                """);
    }

    @Test
    void theDiagramOfFiftyClustersFoldsTheLeastBusy() {
        List<String> names = IntStream.range(0, 50).mapToObj(i -> "c" + i).toList();
        JsonNode web = web(400, EVEN, names.stream().map(name -> name + ": 8").collect(joining(",")), "");
        JsonNode[] fleet = Stream.concat(names.stream().map(name -> cluster(name)), Stream.of(web))
                .toArray(JsonNode[]::new);

        String ticket = on("drain " + String.join(" ", names.subList(0, 10)) + " --dry-run -o markdown", fleet)
                .ok();

        assertThat(ticket).contains("\"4 other clusters\"", "\"34 other clusters\"");
        assertThat(ticket.lines().filter(row -> row.contains("-->"))).hasSizeLessThanOrEqualTo(14);
    }

    @Test
    void aNameStaysTextInTheDiagram() {
        assertThat(on(
                                "drain foo --dry-run -o markdown",
                                cluster("foo"),
                                cluster("a\"]<b>`"),
                                web(1, EVEN, "foo: 1", ""))
                        .ok())
                .contains("d0[\"a#34;#93;#60;b#62;#96;\"]");
    }
}
