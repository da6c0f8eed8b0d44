package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fedctl.cli.testkit.BesideKubectl;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which server a kubeconfig and the flags lead to. */
class KubeconfigTest extends BesideKubectl {
    private String admin;

    @BeforeEach
    void asAdmin() {
        admin = "token: " + plane.token();
        use(cluster, admin);
    }

    @Test
    void mergesFilesWithTheFirstDefinitionWinningAndPathsRelativeToIt() throws IOException {
        fedctl.file("one/ca.crt", Files.readAllBytes(plane.file("ca.crt")));
        fedctl.file("two/token", plane.token() + "\n");
        Path one = fedctl.file(
                "one/config",
                "clusters: [{name: c, cluster: {server: '%s', certificate-authority: ca.crt}}]"
                        .formatted(plane.server()));
        Path two = fedctl.file(
                "two/config",
                ControlPlane.kubeconfigWith("server: '" + plane.server() + "/wrong'", "tokenFile: token"));
        fedctl.with("KUBECONFIG", home.resolve("missing") + "::" + one + ":" + two);

        assertBothAre("admin", "");
    }

    @Test
    void fallsBackToTheHomeFolderAndIgnoresFabric8sVariables() {
        fedctl.file(".kube/config", ControlPlane.kubeconfigWith(cluster, admin));
        fedctl.with("KUBECONFIG", null)
                .with("KUBERNETES_MASTER", plane.server() + "/wrong")
                .with("KUBERNETES_AUTH_TOKEN", "wrong")
                .with("KUBERNETES_IMPERSONATE_USERNAME", "wrong");

        assertBothAre("admin", "");
    }

    @Test
    void readsTheYamlThatKubectlReads() {
        String authority = Base64.getMimeEncoder()
                .encodeToString(Checkout.read(plane.file("ca.crt")).getBytes(UTF_8))
                .replace("\r\n", "\\n");
        String text = """
                current-context: first-of-two
                current-context: test
                preferences: {}
                contexts: [{name: test, context: {cluster: c, user: u}}]
                clusters:
                - {name: base, cluster: &base {server: "%s", disable-compression: yes}}
                - name: c
                  cluster: {<<: *base, certificate-authority-data: "%s"}
                users: [{name: u, user: {%s}}]
                ---
                current-context: second-document
                """.formatted(plane.server(), authority, admin);
        Path comments = fedctl.file("comments", "# nothing here\n");
        fedctl.with(
                "KUBECONFIG",
                comments + ":" + fedctl.file("odd", text.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16)));

        assertBothAre("admin", "");
    }

    @Test
    void readsTaggedScalars() {
        use(
                cluster + ", insecure-skip-tls-verify: !!bool 'false', disable-compression: !!bool \"Yes\"",
                "token: !!binary "
                        + Base64.getEncoder().encodeToString(plane.token().getBytes(UTF_8))
                        + ", as: !custom 123, as-uid: !!str 7, as-groups: [!!python/unicode testers]");

        assertBothAre("123", "");
    }

    @Test
    void namesANoBreakSpaceOnlyInTheEntriesThatAreUsed() {
        String text = ControlPlane.kubeconfigWith(cluster, admin)
                .replace("users: [", "users: [{name: old\u00A0}, {name: pasted, user: {token: \u00A0abc}}, ");
        fedctl.with("KUBECONFIG", fedctl.file("pasted", text));

        assertBothAre("admin", "");
        assertBothRefuse("--user pasted", "pasted:6: this line has a no-break space");
    }

    @Test
    void refusesNamesThatDoNotExist() {
        assertBothRefuse("--context tset", "context \"tset\" does not exist", "did you mean test");
        assertBothRefuse("--user nobody", "user \"nobody\" does not exist");
        assertBothRefuse("--kubeconfig " + home.resolve("missing"), "missing: no such file");
    }

    @Test
    void doesNotPassOverADanglingCurrentContext() {
        fedctl.with(
                "KUBECONFIG", fedctl.file("first", "current-context: gone") + ":" + home.resolve("config/kubeconfig"));

        assertThat(fedctl.run("cordon foo").failed()).contains("context \"gone\" does not exist");
    }

    @Test
    void triesNoDefaultAddress() {
        fedctl.with("KUBERNETES_MASTER", proxy().url()).with("KUBECONFIG", null);

        assertThat(fedctl.run("cordon foo").failed()).contains("--offline");
        assertThat(proxy().calls()).isEmpty();
    }

    @Test
    void usesAPodsServiceAccount() throws IOException {
        fedctl.file("serviceaccount/token", serviceAccountToken("pod"));
        fedctl.file("serviceaccount/ca.crt", Files.readAllBytes(plane.file("ca.crt")));
        fedctl.with("KUBECONFIG", null)
                .with("KUBERNETES_SERVICE_HOST", "127.0.0.1")
                .with("KUBERNETES_SERVICE_PORT", plane.server().getPort());

        assertThat(fedctl.run("cordon foo --reason test -o report")
                        .exited(0)
                        .json()
                        .get("user")
                        .asText())
                .isEqualTo("system:serviceaccount:kube-public:pod");
    }

    @Test
    void keepsAPathPrefix() {
        proxy().always(
                        "",
                        call -> call.rewrite(
                                "^(/k8s/clusters/c-1)?",
                                call.target().startsWith("/k8s/clusters/c-1/api") ? "" : "/wrong"));
        use("server: '" + proxy().url() + "/k8s/clusters/c-1/', certificate-authority: " + plane.file("ca.crt"), admin);

        assertThat(fedctl.run("cordon foo").ok()).isEqualTo("cluster/foo cordoned\n");
    }

    @Test
    void takesEverythingFromFlags() {
        fedctl.with("KUBECONFIG", null);
        String server = "--server " + plane.server() + " --certificate-authority " + plane.file("ca.crt");

        assertBothAre("admin", server + " --token " + plane.token());
        assertBothAre(
                "admin",
                server + " --client-certificate " + plane.file("admin.crt") + " --client-key "
                        + plane.file("admin.key"));
        assertThat(fedctl.run("history -o json").ok()).contains("REDACTED").doesNotContain(plane.token());
    }

    @Test
    void trustsOnlyTheKubeconfigsAuthority() {
        shell("openssl req -x509 -newkey rsa:2048 -nodes -keyout other.key -subj /CN=other -out other.crt");
        use("server: " + plane.server() + ", certificate-authority: other.crt", admin);

        assertBothRefuse("", "certificate is not signed", plane.server().toString(), "\"test\"");
        assertBothAre("admin", "--insecure-skip-tls-verify");
    }

    @Test
    void refusesSettingsThatContradictEachOther() {
        use(cluster + ", insecure-skip-tls-verify: true", admin);
        assertBothRefuse("", "insecure-skip-tls-verify");

        use(cluster + ", certificate-authority-data: AAAA", admin);
        assertBothRefuse("", "both specified");

        use(cluster, admin + ", username: a, password: b");
        assertBothRefuse("", "more than one authentication method");
    }

    @Test
    void checksAndAnnouncesTheTlsServerName() {
        use(cluster + ", tls-server-name: karmada.test", admin);
        assertBothAre("admin", "");
        assertBothRefuse("--tls-server-name other.test", "valid for", "not other.test");

        String url = proxy().url().replace("127.0.0.1", "localhost");
        use(
                "server: " + url + ", tls-server-name: karmada.test, certificate-authority: " + plane.file("ca.crt"),
                admin);
        fedctl.run("cordon foo").ok();
        assertThat(proxy().calls())
                .isNotEmpty()
                .allMatch(call -> call.serverName().equals("karmada.test"));
    }

    @Test
    void usesAProxyUrlWhateverNoProxySays() throws IOException {
        try (Relay relay = Relay.asProxy(plane.server().getPort())) {
            use(cluster + ", proxy-url: http://" + relay.address(), admin);
            fedctl.with("NO_PROXY", "*");

            assertBothAre("admin", "");
            assertThat(relay.connects()).hasSizeBetween(2, 3);
        }
    }

    @Test
    void usesTheProxyVariablesExceptForLoopback() throws IOException {
        try (Relay relay = Relay.asProxy(plane.server().getPort())) {
            fedctl.with("https_proxy", relay.address()).with("no_proxy", "rmada.test, *.example.com");

            assertBothAre("admin", "");
            assertThat(relay.connects()).isEmpty();
            assertBothAre("admin", "--server https://karmada.test:6443");
            assertThat(relay.connects())
                    .hasSizeBetween(2, 3)
                    .allMatch(head -> head.startsWith("CONNECT karmada.test:6443"));
        }
    }

    @Test
    void refusesByNameWhatItDoesNotSupport() {
        use(cluster + ", proxy-url: 'socks4://me:secret@127.0.0.1:1'", admin);
        assertThat(fedctl.run("cordon foo").failed())
                .contains("proxy-url", "socks4")
                .doesNotContain("secret");

        use(cluster, "auth-provider: {name: gcp}");
        assertThat(fedctl.run("cordon foo").failed()).contains("auth-provider \"gcp\" is not supported");

        use("server: '" + plane.server().getAuthority() + "'", admin);
        assertThat(fedctl.run("cordon foo").failed()).contains("scheme");
    }

    @Test
    void sendsNoCredentialsOverPlainHttp() throws IOException {
        List<String> headers = new CopyOnWriteArrayList<>();
        HttpServer plain = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        plain.createContext("/", exchange -> {
            headers.addAll(exchange.getRequestHeaders().keySet());
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        });
        plain.start();
        try {
            fedctl.run("cordon foo --server http://127.0.0.1:"
                            + plain.getAddress().getPort())
                    .failed();

            assertThat(headers).contains("User-agent").doesNotContain("Authorization", "Upgrade");
        } finally {
            plain.stop(0);
        }
    }

    @Test
    void namesTheLineOfABrokenFileWithoutQuotingIt() {
        fedctl.with("KUBECONFIG", fedctl.file("broken", "users:\n- name: u\n  user: {token: s3cret: [}\n"));

        assertThat(fedctl.run("cordon foo").failed()).contains("broken:3").doesNotContain("s3cret");
    }
}
