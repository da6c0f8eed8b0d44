package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.StandIn;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs examples/shift-traffic.sh against HAProxy, in front of a web server for each of two clusters. */
class ShiftTrafficTest extends OnRealServer {
    private static final String HOOK = Checkout.path("examples/shift-traffic.sh");
    private static final String PRIMARY =
            "{clusterAffinities: [{affinityName: primary, clusterNames: [a]}, {affinityName: backup, clusterNames: [b]}]}";

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final CompletableFuture<Void> slowRequestArrived = new CompletableFuture<>();
    private final CompletableFuture<Void> slowRequestMayEnd = new CompletableFuture<>();
    private int front;

    @BeforeEach
    void givenAProxyThatSendsAllToA() throws IOException {
        front = freePort();
        int admin = freePort();
        Path config = fedctl.file("haproxy.cfg", """
                global
                  maxconn 50
                  stats socket ipv4@127.0.0.1:%d level admin
                defaults
                  mode http
                  timeout connect 1m
                  timeout client 1m
                  timeout server 1m
                listen shop.db
                  bind 127.0.0.1:%d
                  balance roundrobin
                  server a 127.0.0.1:%d weight 100
                  server b 127.0.0.1:%d weight 0
                  server down 127.0.0.1:%<d weight 0 disabled
                """.formatted(admin, front, serve("a"), serve("b")));
        Process proxy = fedctl.process(List.of(Inputs.program("haproxy"), "-db", "-f", config.toString()))
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("haproxy.log").toFile())
                .start();
        started.push(() -> proxy.destroyForcibly().waitFor());
        Unchecked.until(() -> listens(front) && listens(admin));
        fedctl.with("HAPROXY", "127.0.0.1:" + admin);
    }

    @AfterEach
    void stopServers() throws Exception {
        slowRequestMayEnd.complete(null);
        for (AutoCloseable each : started) {
            each.close();
        }
    }

    @Test
    void trafficFollowsADrainAndARestoreAndAnOpenRequestKeepsTheOldCopy() {
        started.push(new StandIn(plane));
        given(Fixtures.cluster("a"), Fixtures.cluster("b"), Fixtures.binding("db", 2, PRIMARY, "a: 2"));
        fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
        CompletableFuture<String> slow = Unchecked.inBackground(() -> get("/slow"));
        slowRequestArrived.join();

        CompletableFuture<Ran> drain = fedctl.start("drain a --before-release " + HOOK);
        fedctl.awaitErr("shop.db/a still has open sessions: 1");
        assertThat(whoAnswers()).containsExactly("b");
        assertThat(plane.get("/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/db-deployment")
                        .at("/spec/gracefulEvictionTasks/0/fromCluster")
                        .asText())
                .isEqualTo("a");
        slowRequestMayEnd.complete(null);
        assertThat(slow.join()).isEqualTo("a");
        drain.join().exited(0);

        fedctl.run("restore a --before-release " + HOOK).exited(0);
        assertThat(whoAnswers()).containsExactly("a");
    }

    @Test
    void shiftsNothingToAServerThatIsDownAndFailsWithoutItsProxy() {
        assertThat(hook("db", "a", "b,down").exited(1).err()).contains("shop.db/down is down or missing");
        hook("unproxied", "a", "b").ok();
        assertThat(whoAnswers()).containsExactly("a");

        hook("db", "a", "a,b").ok();
        assertThat(whoAnswers()).containsExactly("a", "b");

        fedctl.with("HAPROXY", "127.0.0.1:" + Unchecked.get(ShiftTrafficTest::freePort));
        assertThat(hook("db", "a", "b").exited(1).err()).contains("HAProxy does not answer");
    }

    private Ran hook(String name, String from, String to) {
        ProcessBuilder hook = fedctl.process(List.of(HOOK));
        hook.environment()
                .putAll(Map.of(
                        "FEDCTL_KIND",
                        "Deployment",
                        "FEDCTL_NAMESPACE",
                        "shop",
                        "FEDCTL_NAME",
                        name,
                        "FEDCTL_FROM",
                        from,
                        "FEDCTL_TO",
                        to));
        return Ran.process(hook);
    }

    private Set<String> whoAnswers() {
        return Stream.generate(() -> Unchecked.get(() -> get("/"))).limit(10).collect(toCollection(TreeSet::new));
    }

    private String get(String path) throws IOException {
        try (InputStream body = URI.create("http://127.0.0.1:" + front + path)
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private int serve(String cluster) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            if (exchange.getRequestURI().getPath().equals("/slow")) {
                slowRequestArrived.complete(null);
                slowRequestMayEnd.join();
            }
            exchange.sendResponseHeaders(200, cluster.length());
            try (exchange) {
                exchange.getResponseBody().write(cluster.getBytes(UTF_8));
            }
        });
        server.start();
        started.push(() -> server.stop(0));
        return server.getAddress().getPort();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
