package io.fedctl.patch.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.fedctl.api.report.Redaction;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpProbeTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Set<InetSocketAddress> peers = ConcurrentHashMap.newKeySet();
    private HttpServer server;
    private String address;

    @BeforeEach
    void serveTheStatusThatThePathNames() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            peers.add(exchange.getRemoteAddress());
            exchange.getResponseHeaders().add("Location", "/500");
            exchange.sendResponseHeaders(
                    Integer.parseInt(exchange.getRequestURI().getPath().substring(1)), -1);
            exchange.close();
        });
        server.start();
        address = "127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 204, 302})
    void passesOnAFreshConnectionAndFollowsNoRedirect(int status) throws Exception {
        TrafficProbe probe = TrafficProbe.http("http://" + address + "/" + status);

        probe.ask();
        probe.ask();

        assertThat(requests).containsExactly("/" + status + " null", "/" + status + " null");
        assertThat(peers).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 404, 503})
    void sendsTheLoginAndTheQueryButNamesNeither(int status) {
        TrafficProbe probe = TrafficProbe.http("http://ops:s%40fe@" + address + "/" + status + "?key=secret#secret");

        assertThatThrownBy(probe::ask).hasMessage("HTTP " + status);

        assertThat(requests).containsExactly("/" + status + "?key=secret Basic b3BzOnNAZmU=");
        assertThat(probe.name()).isEqualTo("http://" + address + "/" + status);
    }

    @Test
    void saysWhyThereIsNoAnswer() {
        server.stop(0);

        assertThatThrownBy(TrafficProbe.http("http://" + address + "/?secret")::ask)
                .hasMessageContaining("connection refused")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost/?secret",
                "file:///secret",
                "http://?secret",
                "http://localhost:99999/?secret",
                "http://localhost/?a secret",
                "http://u:secret/x@localhost"
            })
    void refusesAMalformedUrlWithoutQuotingIt(String url) {
        assertThatThrownBy(() -> TrafficProbe.http(url))
                .hasMessageStartingWith("invalid --probe")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aStoredCommandLineKeepsOnlyAUrlWithoutSecrets() {
        assertThat(Redaction.commandLine(List.of(
                        "drain",
                        "--probe",
                        "http://a/?key=1",
                        "--probe=http://u:p@a/",
                        "--probe",
                        "http://a/#key",
                        "--probe",
                        "http://a/up")))
                .containsExactly(
                        "drain",
                        "--probe",
                        "REDACTED",
                        "--probe=REDACTED",
                        "--probe",
                        "REDACTED",
                        "--probe",
                        "http://a/up");
    }
}
