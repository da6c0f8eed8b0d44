package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static io.fedctl.cli.testkit.Fixtures.with;
import static io.fedctl.cli.testkit.OnFiles.violations;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResilienceTest extends OnFiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                | foo: 4         | false | {"bar":4} | ''
            ', clusterAffinity: {clusterNames: [foo]}'                        | foo: 4         | true  | {}        | ''
            ', clusterTolerations: [{operator: Exists}]'                      | foo: 4         | true  | {}        | not-ready
            ', clusterTolerations: [{operator: Exists}]'                      | foo: 2, bar: 2 | false | {"bar":2} | not-ready
            ', clusterTolerations: [{operator: Exists, tolerationSeconds: 9}]' | foo: 4        | false | {}        | not-ready
            """)
    void aLostClusterRunsNothing(String rules, String clusters, boolean stranded, String after, String risk) {
        JsonNode answer = on("resilience -o json", cluster("foo"), cluster("bar"), web(4, EVEN + rules, clusters, ""))
                .exited(0)
                .json();
        JsonNode web = outage(answer, "foo").at("/impact/0");

        assertThat(web.get("stranded").asBoolean()).isEqualTo(stranded);
        assertThat(web.get("after")).hasToString(after);
        assertThat(web.at("/risks/0/type").asText()).isEqualTo(risk);
        assertThat(violations("resilience", answer)).isEmpty();
    }

    @Test
    void sumsWhatArrivesAndGatesOnIt() {
        JsonNode[] fleet = {
            cluster("foo"),
            with(cluster("bar"), "status: {resourceSummary: {allocated: {cpu: 97}}}"),
            web(4, EVEN, "foo: 4", "spec: {replicaRequirements: {resourceRequest: {cpu: 1}}}")
        };

        assertThat(on("resilience --fail-on stranded", fleet).ok()).contains("bar cpu 101%, 1 short", "no-room on bar");
        assertThat(on("resilience --fail-on at-risk", fleet).exited(3).err())
                .contains("without foo, Deployment shop/web would be at risk (no-room)");
    }

    @Test
    void losesAWholeRegionAtOnce() {
        JsonNode[] fleet = {
            with(cluster("foo"), "spec: {region: eu, zones: [a, b]}"),
            with(cluster("bar"), "spec: {region: eu, zones: [b]}"),
            cluster("baz"),
            web(2, PRIMARY, "foo: 2", "")
        };

        assertThat(on("resilience --fail-on at-risk", fleet).ok()).contains("Any one cluster can be lost");
        Ran byRegion =
                on("resilience --by region --fail-on stranded -o json", fleet).exited(3);
        assertThat(outage(byRegion.json(), "eu").get("clusters")).hasToString("[\"bar\",\"foo\"]");
        assertThat(byRegion.err()).contains("no region is set on baz");
        assertThat(on("resilience --by zone -o markdown", fleet).ok())
                .contains("### Without b")
                .doesNotContain("### Without a");
        assertThat(on("resilience --by provider", fleet).failed()).contains("no cluster names its provider");
        assertThat(on("resilience --by rack", fleet).failed()).contains("it is cluster, region, zone or provider");
    }

    @Test
    void theAnswerNamesEveryClusterWhoseLossIsNotPlayed() {
        JsonNode[] fleet = {
            with(cluster("foo"), "spec: {region: eu, zones: [z], provider: aws}"),
            cluster("a"),
            cluster("b"),
            cluster("c"),
            cluster("d"),
            cluster("e"),
            cluster("f"),
            web(2, "", "f: 2", "")
        };

        for (String by : List.of("region", "zone", "provider")) {
            for (String format : List.of("", " -o markdown", " -o json")) {
                assertThat(on("resilience --by " + by + format, fleet).out())
                        .contains("No " + by + " is set on a, b, c, d, e, f, whose loss is not played");
            }
        }
        assertThat(on("resilience", fleet).out()).doesNotContain("not played");
    }

    @Test
    void aSurvivorThatIsDownAlreadyIsNoHelp() {
        assertThat(onCase("survivor-down", "resilience --fail-on stranded")
                        .exited(3)
                        .err())
                .contains("without foo");
    }

    @Test
    void whatCannotBeJudgedFailsTheGate() {
        assertThat(on("resilience --fail-on stranded", cluster("foo"), web(1, "", "foo: 1", "spec: {schedulerName: x}"))
                        .exited(3)
                        .err())
                .contains("cannot be judged");
    }

    @Test
    void dependenciesFollowAndDataStaysBehind() {
        assertThat(outage(onCase("deps", "resilience -o json").json(), "foo")
                        .get("impact")
                        .toString())
                .contains("\"Secret\"", "data-left-behind");
    }

    private static JsonNode outage(JsonNode answer, String name) {
        return answer.get("outages")
                .valueStream()
                .filter(each -> each.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
