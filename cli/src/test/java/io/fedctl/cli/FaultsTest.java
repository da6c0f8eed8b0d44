package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Relay;
import io.fedctl.cli.testkit.Unchecked;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad network and a bad server. */
class FaultsTest extends OnRealServer {
    private static final String TAINT = "taint clusters foo a:NoSchedule";

    @BeforeEach
    void givenACluster() {
        given(Fixtures.cluster("foo", "old:NoSchedule"));
    }

    @ParameterizedTest
    @CsvSource({"a:NoSchedule, tainted", "old-, untainted"})
    void seesItsChangeWhenTheReplyIsLost(String taint, String result) {
        proxy().once("PATCH", call -> {
            call.applyUnseen();
            call.drop();
        });

        Ran ran = fedctl.run("taint clusters foo " + taint + " --reason why");

        assertThat(ran).isEqualTo(new Ran(0, "cluster/foo " + result + "\n", ""));
        assertThat(proxy().calls("PATCH")).hasSize(1);
    }

    @Test
    void seesALateWriteThatLandsBeforeItsRepeat() {
        FaultProxy proxy = proxy();
        proxy.once("PATCH", FaultProxy.Call::drop)
                .once("PATCH", call -> proxy.calls("PATCH").get(0).applyUnseen());

        assertThat(fedctl.run(TAINT).ok()).isEqualTo("cluster/foo tainted\n");
        assertThat(taintsOf("foo")).containsExactly("a:NoSchedule", "old:NoSchedule");
    }

    @Test
    void saysUnknownWhenItCannotLearnTheOutcome() {
        FaultProxy proxy = proxy();
        proxy.once("PATCH", call -> {
            call.applyUnseen();
            proxy.once("GET", read -> read.replyStatus(403, "Forbidden"));
            call.drop();
        });

        assertThat(fedctl.run(TAINT + " -o report")
                        .exited(1)
                        .json()
                        .at("/changes/0/result")
                        .asText())
                .isEqualTo("unknown");
        assertThat(fedctl.run("undo").ok()).isEqualTo("cluster/foo reverted\n");
    }

    @Test
    void waitsAsRetryAfterSays() {
        List<Long> arrivals = new CopyOnWriteArrayList<>();
        proxy().always("PATCH", call -> arrivals.add(System.nanoTime())).once("PATCH", call -> {
            call.addHeader("Retry-After", "2");
            call.replyStatus(429, "TooManyRequests");
        });

        fedctl.run(TAINT).ok();

        assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0))).isGreaterThanOrEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void ridesOutPassingFaults() {
        proxy().once("GET", call -> call.reply(502, "bad gateway"))
                .first(2, "GET", FaultProxy.Call::drop)
                .once("PATCH", call -> call.replyStatus(503, "ServiceUnavailable"))
                .once("PATCH", FaultProxy.Call::drop);

        fedctl.run(TAINT).ok();

        assertThat(taintsOf("foo")).containsExactly("a:NoSchedule", "old:NoSchedule");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "PATCH"})
    void givesUpOnALastingFaultAndSparesTheOtherClusters(String method) {
        given(Fixtures.cluster("bar"));
        proxy().always(method, call -> call.reply(503, "<html><body><h1>Back soon</h1></body></html>"));

        assertThat(fedctl.run("taint clusters foo bar a:NoSchedule --parallel 1")
                        .failed())
                .contains("503", "Back soon")
                .doesNotContain("<h1>");
        assertThat(proxy().calls(method))
                .hasSizeBetween(2, 6)
                .allMatch(call -> call.target().contains("/foo"));
    }

    @Test
    void endsAStalledBodyAtTheDeadline() {
        proxy().always("GET", FaultProxy.Call::stall);

        assertThat(fedctl.run(TAINT + " --request-timeout 1s").failed()).contains("timed out", "--request-timeout");
    }

    @Test
    void findsAWriteWhoseAnswerStalls() {
        proxy().once("PATCH", call -> {
            call.applyUnseen();
            call.stall();
        });

        assertThat(fedctl.run(TAINT + " --request-timeout 2").ok()).isEqualTo("cluster/foo tainted\n");
    }

    @Test
    void namesTheServerAndContextThatRefuseTheConnection() {
        String url = proxy().url();
        proxy().close();

        assertThat(fedctl.run(TAINT).failed()).contains("connection refused", url, "\"test\"");
    }

    @Test
    void failsAtOnceWhenUnauthorizedAndKeepsTheTokenToItself() {
        proxy();

        Ran ran = fedctl.run(TAINT + " --token not-the-token -v");

        assertThat(ran.failed())
                .contains("Unauthorized", proxy().url(), "GET https://")
                .doesNotContain("not-the-token");
        assertThat(proxy().calls()).hasSize(1);
    }

    @Test
    void keepsATokenThatAServerEchoesOutOfTheError() {
        proxy().always("GET", call -> call.reply(400, "bad header: " + call.header("Authorization")));

        assertThat(fedctl.run(TAINT).failed()).contains("bad header").doesNotContain(plane.token());
    }

    @Test
    void namesTheMissingPermission() {
        assertThat(fedctl.run(TAINT + " --as nobody").failed())
                .contains("Forbidden", "\"nobody\" cannot get resource \"clusters\"");
    }

    @Test
    void doesNotFollowARedirect() {
        proxy().always("PATCH", call -> {
            call.addHeader("Location", plane.server() + call.target());
            call.reply(307, "");
        });

        assertThat(fedctl.run(TAINT).failed()).contains("redirect");
        assertThat(taintsOf("foo")).containsExactly("old:NoSchedule");
    }

    @Test
    void tellsAServerWithoutTheClusterApiFromAMissingCluster() {
        proxy().always("", call -> call.rewrite("karmada", "absent"));

        assertThat(fedctl.run(TAINT).failed())
                .contains("is not a Karmada control plane", "use the type managedclusters")
                .doesNotContain("not found");
    }

    @Test
    void printsEachWarningOnce() {
        proxy().always("", call -> call.addHeader("Warning", "299 - \"v1alpha1 is \\\"old\\\"\""));

        assertThat(fedctl.run(TAINT).exited(0).err()).isEqualTo("Warning: v1alpha1 is \"old\"\n");
    }

    @Test
    void finishesTheWriteInFlightAndSendsNothingNewWhenInterrupted() {
        given(Fixtures.cluster("bar"));
        proxy().once("PATCH", call -> fedctl.interrupt());

        Ran ran = fedctl.run("taint clusters foo bar a:NoSchedule --parallel 1").exited(130);

        assertThat(ran.out()).isEqualTo("cluster/foo tainted\n");
        assertThat(ran.err()).contains("cluster/bar skipped, not changed");
        assertThat(proxy().calls("PATCH")).hasSize(1);
    }

    @Test
    void survivesEveryConnectionBreakingAtOnce() throws IOException {
        IntStream.range(0, 60).forEach(i -> given(Fixtures.cluster("c" + i)));
        try (Relay relay = Relay.withRoundTrip(plane.server().getPort(), Duration.ofMillis(100))) {
            CompletableFuture<Ran> run =
                    fedctl.start("taint clusters --all a:NoSchedule --server https://" + relay.address());
            Unchecked.until(() -> !taintsOf("c0").isEmpty());
            relay.cut();

            assertThat(run.join().ok().lines()).hasSize(61).allMatch(line -> line.endsWith(" tainted"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        identity | {"kind": "ClusterList", "items": [{"meta
        identity | ''
        gzip     | damaged
        """)
    void readsAListPageAgainThatWasCutShort(String encoding, String body) {
        proxy().once("GET .*/clusters[?]", call -> {
            call.addHeader("Content-Type", "application/json");
            call.addHeader("Content-Encoding", encoding);
            call.reply(200, body);
        });

        assertThat(fedctl.run("get clusters -o name").ok()).contains("foo");
        assertThat(proxy().calls()).hasSize(2);
    }

    @Test
    void sendsNothingOnceTheFleetIsClosed() {
        Fleet fleet = ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                ConnectionOptions.Flag.KUBECONFIG,
                fedctl.file("closed", plane.kubeconfigFor(proxy().url())).toString()));
        fleet.list(Cluster.TYPE);
        fleet.close();

        assertThatThrownBy(() -> fleet.list(Cluster.TYPE)).isInstanceOf(CancelledException.class);
        assertThat(proxy().calls()).hasSize(1);
    }
}
