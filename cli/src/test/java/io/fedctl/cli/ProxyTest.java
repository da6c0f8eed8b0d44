package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.BesideKubectl;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Handshakes;
import io.fedctl.cli.testkit.Relay;
import java.io.IOException;
import java.net.URI;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reaching a control plane behind a bastion. Each proxy relays to the loopback server, whatever it is asked for. */
class ProxyTest extends BesideKubectl {
    @ParameterizedTest
    @CsvSource({"socks5, ''", "socks5, me:p@ss", "https, ''", "https, me:p@ss", "http, me:p@ss"})
    void goesThroughAProxyUrlAndLeavesTheNameToTheProxy(String scheme, String login) throws IOException {
        try (Relay relay = relay(scheme, login, plane.server().getPort())) {
            through(
                    scheme,
                    login,
                    relay,
                    "client-certificate: %s, client-key: %s"
                            .formatted(plane.file("admin.crt"), plane.file("admin.key")));

            assertBothAre("admin", "");
            assertThat(relay.connects())
                    .hasSizeGreaterThan(1)
                    .allMatch(head -> head.startsWith("CONNECT karmada.test:6443"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5", "https"})
    void takesTheProxyFromTheVariable(String scheme) throws IOException {
        try (Relay relay = relay(scheme, "", plane.server().getPort())) {
            use(cluster, "token: " + plane.token());
            fedctl.with("HTTPS_PROXY", scheme + "://" + relay.address());

            assertBothAre("admin", "--server https://karmada.test:6443");
            assertBothRefuse("--server https://other.test:6443", "not other.test");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5", "https", "http"})
    void namesAWrongPasswordWithoutShowingIt(String scheme) throws IOException {
        try (Relay relay = relay(scheme, "me:right", plane.server().getPort())) {
            through(scheme, "me:s3cret", relay, "token: " + plane.token());

            assertBothRefuse("", "cannot connect", "through the proxy " + relay.address(), "user and password");
            assertThat(fedctl.run("cordon foo -v").failed()).doesNotContain("s3cret");
        }
    }

    @Test
    void checksTheCertificateOfAnHttpsProxy() throws IOException {
        shell("openssl req -x509 -newkey rsa:2048 -nodes -keyout other.key -subj /CN=other -out other.crt");
        try (Relay relay = relay("https", "", plane.server().getPort())) {
            use(
                    "server: %s, certificate-authority: other.crt, proxy-url: 'https://%s'"
                            .formatted(plane.server(), relay.address()),
                    "token: " + plane.token());

            assertBothRefuse("", "certificate is not signed");
            assertThat(relay.connects()).isEmpty();
        }
    }

    @Test
    void announcesTheServerNameAndRepeatsNoWriteBehindAProxy() throws IOException {
        proxy().once("PATCH", call -> {
            call.applyUnseen();
            call.drop();
        });
        try (Relay relay = relay("socks5", "", URI.create(proxy().url()).getPort())) {
            use(
                    "server: %s, tls-server-name: karmada.test, certificate-authority: %s, proxy-url: 'socks5://%s'"
                            .formatted(proxy().url(), plane.file("ca.crt"), relay.address()),
                    "token: " + plane.token());

            assertThat(fedctl.run("cordon foo").ok()).isEqualTo("cluster/foo cordoned\n");
            assertThat(proxy().methods()).containsExactly("GET", "PATCH", "GET");
            assertThat(proxy().calls()).allMatch(call -> call.serverName().equals("karmada.test"));
        }
    }

    @Test
    void reportsARejectedTokenAndAStallBehindAProxy() throws IOException {
        proxy().always("clusters/slow", FaultProxy.Call::stall);
        try (Relay relay = relay("socks5", "", URI.create(proxy().url()).getPort())) {
            through("socks5", "", relay, "token: " + plane.token());

            assertBothRefuse("--token revoked-token", "Unauthorized");
            assertThat(fedctl.run("cordon slow --request-timeout 1s").failed()).contains("timed out");
        }
    }

    private void through(String scheme, String login, Relay relay, String user) {
        String userInfo = login.isEmpty() ? "" : login.replace("@", "%40") + "@";
        use(
                "server: 'https://karmada.test:6443', certificate-authority: %s, proxy-url: '%s://%s%s'"
                        .formatted(plane.file("ca.crt"), scheme, userInfo, relay.address()),
                user);
    }

    private static Relay relay(String scheme, String login, int target) {
        return Relay.asProxy(
                scheme.equals("https") ? plane.tls().getServerSocketFactory() : ServerSocketFactory.getDefault(),
                scheme.equals("socks5") ? Handshakes.socks5(login) : Handshakes.connect(login),
                target);
    }
}
