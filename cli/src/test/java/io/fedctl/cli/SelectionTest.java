package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole fleets in one command. */
class SelectionTest extends OnRealServer {
    @BeforeEach
    void givenAFleet() {
        given(
                Fixtures.with(
                        Fixtures.cluster("a", "x=1:NoSchedule"),
                        "{metadata: {labels: {env: prod, tier: '1'}}, spec: {provider: aws, region: eu, zones: [eu-1, eu-2]}}"),
                Fixtures.with(
                        Fixtures.cluster("b", "x=2:NoExecute"),
                        "{metadata: {labels: {env: dev, tier: '10'}}, spec: {provider: gcp, region: eu}}"),
                Fixtures.cluster("c"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --all                                   | a b c
            -l env=prod                             | a
            -l env!=prod                            | b c
            -l 'env in (prod, dev),tier notin (1)'  | b
            -l env                                  | a b
            -l !env                                 | c
            -l tier>2                               | b
            -l tier<2                               | a
            --field-selector region=eu,provider!=aws| b
            --field-selector zone=eu-2              | a
            --field-selector region=                | c
            -l env --field-selector provider==gcp   | b
            """)
    void selectsTheSameOnlineAndOffline(String selection, String names) {
        Path snapshot = fedctl.file("fleet.json", fedctl.run("snapshot").ok());
        List<String> expected =
                Stream.of(names.split(" ")).map(name -> "cluster/" + name).toList();

        assertThat(fedctl.run("cordon --dry-run -o name " + selection).ok().lines())
                .isEqualTo(expected);
        assertThat(fedctl.run("cordon -o name --offline " + snapshot + " " + selection)
                        .ok()
                        .lines())
                .isEqualTo(expected);
    }

    @Test
    void saysPlainlyThatNothingMatches() {
        assertThat(fedctl.run("cordon -l env=none"))
                .isEqualTo(new Ran(0, "", "No clusters found: nothing matches env=none.\n"));
    }

    @Test
    void pagesThroughAListWhoseTokenExpires() {
        proxy().always("limit=", call -> call.rewrite("limit=500", "limit=1"))
                .once("continue=", call -> call.replyStatus(410, "Expired"));

        assertThat(fedctl.run("cordon --all").ok())
                .isEqualTo("cluster/a cordoned\ncluster/b cordoned\ncluster/c cordoned\n");
        assertThat(proxy().methods()).containsExactly("GET", "GET", "GET", "GET", "GET", "PATCH", "PATCH", "PATCH");
    }

    @Test
    void leavesAClusterThatStopsMatching() {
        proxy().once("PATCH", call -> plane.patch(ControlPlane.CLUSTERS + "/a", "{\"metadata\":{\"labels\":null}}"));

        assertThat(fedctl.run("cordon -l env=prod").failed()).contains("no longer matches env=prod");
        assertThat(taintsOf("a")).containsExactly("x=1:NoSchedule");
    }

    @Test
    void boundsParallelWritesAndPrintsInTheOrderAskedFor() {
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        proxy().always("PATCH", call -> {
            most.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            Unchecked.until(() -> most.get() >= 2);
            Unchecked.until(() ->
                    !call.target().contains("/c?") || taintsOf("b").toString().contains("unschedulable"));
            inFlight.decrementAndGet();
        });

        assertThat(fedctl.run("cordon c a b a --parallel 2 -o name").ok())
                .isEqualTo("cluster/c\ncluster/a\ncluster/b\n");
        assertThat(most).hasValue(2);
    }

    @Test
    void showsProgressOfALongRunOnATerminalAndErasesIt() {
        proxy().always("PATCH", call -> fedctl.advance(Duration.ofSeconds(1)));

        assertThat(fedctl.onTerminal()
                        .run("cordon --all --parallel 1")
                        .exited(0)
                        .err())
                .contains("\r2/3 written\r\033[K3 cordoned in");
    }

    @Test
    void canBeRunAgainWhenIdempotent() {
        String command = "taint clusters a c x=1:NoSchedule absent- --idempotent";

        assertThat(fedctl.run(command).ok()).isEqualTo("cluster/a unchanged\ncluster/c tainted\n");
        assertThat(fedctl.run(command).ok()).isEqualTo("cluster/a unchanged\ncluster/c unchanged\n");
        assertThat(fedctl.run("taint clusters a x=9:NoSchedule --idempotent").failed())
                .contains("--overwrite");
    }

    @Test
    void cordonsAndUncordonsIdempotently() {
        assertThat(fedctl.run("cordon a").ok()).isEqualTo("cluster/a cordoned\n");
        assertThat(fedctl.run("cordon a").ok()).isEqualTo("cluster/a unchanged\n");
        assertThat(taintsOf("a")).containsExactly("cluster.karmada.io/unschedulable:NoSchedule", "x=1:NoSchedule");
        assertThat(fedctl.run("uncordon a b").ok()).isEqualTo("cluster/a uncordoned\ncluster/b unchanged\n");
        assertThat(taintsOf("a")).containsExactly("x=1:NoSchedule");
    }

    @Test
    void listsClustersInAlignedColumns() {
        assertThat(fedctl.run("get clusters").ok()).isEqualTo("""
                NAME   READY   CORDONED   REGION   TAINTS
                a      True    no         eu       x=1:NoSchedule
                b      True    no         eu       x=2:NoExecute
                c      True    no         <none>   <none>
                """);
        assertThat(fedctl.run("get clusters --taint x:NoExecute --no-headers -o wide")
                        .ok())
                .startsWith("b ")
                .contains("gcp", "env=dev")
                .hasLineCount(1);
        assertThat(fedctl.run("get clusters -o json").json().get("items")).hasSize(3);
        assertThat(Fixtures.yaml(fedctl.run("get cluster/a -o yaml").ok()).get("metadata"))
                .isEqualTo(((ObjectNode) stored("a").get("metadata")).without("managedFields"));
        assertThat(fedctl.run("get clusters a nope").failed()).contains("\"nope\" not found");
    }

    @Test
    void coloursAndSumsUpOnlyOnATerminal() {
        assertThat(fedctl.run("cordon a b").err()).isEmpty();
        fedctl.onTerminal();

        assertThat(fedctl.run("uncordon a b").err()).contains("2 uncordoned in context \"karmada-apiserver\"");
        assertThat(fedctl.run("get clusters").ok()).contains("\033[32mTrue");
        assertThat(fedctl.with("NO_COLOR", "1").run("get clusters").ok()).doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({"30, true, 2", "110, true, 27", "30, false, 27"})
    void readsManyNamesFromOneBoundedList(int clusters, boolean mayList, int gets) {
        IntStream.range(0, clusters).forEach(i -> given(Fixtures.cluster("c%03d".formatted(i))));
        List<String> names = IntStream.range(0, 25)
                .mapToObj(i -> "c%03d".formatted(clusters - 1 - i))
                .toList();
        FaultProxy proxy = proxy().first(mayList ? 0 : 1, "limit=", call -> call.replyStatus(403, "Forbidden"));

        Ran ran = fedctl.run("taint clusters " + String.join(" ", names) + " missing a:NoSchedule -o name");

        assertThat(ran.exited(1).out().lines())
                .containsExactlyElementsOf(
                        names.stream().map(name -> "cluster/" + name).toList());
        assertThat(ran.err()).contains("\"missing\" not found");
        assertThat(proxy.calls("GET")).hasSize(gets);
    }
}
