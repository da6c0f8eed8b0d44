package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.BesideKubectl;
import io.fedctl.cli.testkit.Checkout;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** As whom a kubeconfig and the flags connect. */
class CredentialsTest extends BesideKubectl {
    private static final String EXEC =
            "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: IfAvailable, command: ./plugin%s}";
    private static final String KEY_FILES = "client-certificate: user.crt, client-key: user.key";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genrsa -traditional 2048",
                "genpkey -algorithm RSA",
                "ecparam -name prime256v1 -genkey",
                "ecparam -name secp384r1 -genkey -noout",
                "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256",
                "genpkey -algorithm ED25519"
            })
    void readsEachUsualKeyForm(String makeKey) {
        issue("keyholder", makeKey);
        use(cluster, KEY_FILES);

        assertBothAre("keyholder", "");
    }

    @Test
    void readsACertificateAndItsKeyFromOneFile() {
        issue("keyholder", "ecparam -name prime256v1 -genkey");
        shell("(echo Bag Attributes; cat user.key user.crt) > both.pem");
        use(cluster, "client-certificate: both.pem, client-key: both.pem");

        assertBothAre("keyholder", "");
    }

    @Test
    void refusesAKeyOfAnotherCertificate() {
        issue("keyholder", "genpkey -algorithm RSA");
        use(cluster, "client-certificate: user.crt, client-key: " + plane.file("admin.key"));

        assertBothRefuse("", "does not match");
    }

    @Test
    void prefersATokenFileToATokenAndAFlagToBoth() {
        fedctl.file("config/token", serviceAccountToken("file"));
        use(cluster, "token: stale-token, tokenFile: token");

        assertBothAre("system:serviceaccount:kube-public:file", "");
        assertThat(fedctl.run("cordon foo --reason test -o report --token " + plane.token())
                        .json()
                        .get("user")
                        .asText())
                .isEqualTo("admin");
    }

    @Test
    void usesAnOidcTokenOnlyWhileItIsValid() {
        String provider = "auth-provider: {name: oidc, config: {client-id: c, idp-issuer-url: '" + plane.server()
                + "', id-token: %s}}";
        use(cluster, provider.formatted(serviceAccountToken("oidc")));
        assertBothAre("system:serviceaccount:kube-public:oidc", "");

        use(
                cluster,
                provider.formatted(
                        "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString("{\"exp\":1}".getBytes(UTF_8))
                                + ".sig"));
        assertBothRefuse("", "expired", "kubectl");
    }

    @Test
    void impersonatesByKubeconfigAndByFlag() {
        use(
                cluster,
                "token: " + plane.token()
                        + ", as: written, as-uid: '7', as-groups: [testers], as-user-extra: {example.com/scope: [a]}");

        assertBothAre("written", "");
        assertBothAre("flagged", "--as flagged --as-group others --as-group testers");
    }

    @Test
    void refusesAGroupWithoutAUserAndAHeaderInAName() {
        use(cluster, "token: " + plane.token());

        assertBothRefuse("--as-group testers", "without impersonating a user");
        assertThat(fedctl.run(List.of("cordon", "foo", "--as", "a\r\nX-Evil: 1"))
                        .failed())
                .contains("line break");
    }

    @Test
    void runsAPluginWithItsArgumentsUntouched() {
        plugin(
                "printf '[%s]' \"$@\" \"$GREETING\" > seen; echo \"$KUBERNETES_EXEC_INFO\" > info",
                "\"token\": \"" + plane.token() + "\"");
        use(
                cluster,
                EXEC.formatted(
                        ", args: ['$HOME', 'a & b', ''], env: [{name: GREETING, value: hi}], provideClusterInfo: true"));

        assertBothAre("admin", "");
        assertThat(home.resolve("config/seen")).hasContent("[$HOME][a & b][][hi]");
        JsonNode info = Json.tryParse(Checkout.read(home.resolve("config/info")));
        assertThat(info.at("/spec/cluster/server").asText())
                .isEqualTo(plane.server().toString());
        assertThat(info.at("/spec/interactive").toString()).isEqualTo("false");
    }

    @Test
    void usesTheCertificateThatAPluginReturns() {
        issue("plugged", "ecparam -name prime256v1 -genkey");
        plugin(
                "true",
                "\"clientCertificateData\": %s, \"clientKeyData\": %s".formatted(pem("user.crt"), pem("user.key")));
        use(cluster, EXEC.formatted(""));

        assertBothAre("plugged", "");
    }

    @ParameterizedTest
    @CsvSource({"2099-01-01T00:00:00Z, 1", "2001-01-01T00:00:00Z, 3"})
    void runsAPluginAgainOnlyOnceItsAnswerHasExpired(String expiry, int runs) {
        plugin(
                "echo run >> runs",
                "\"token\": \"%s\", \"expirationTimestamp\": \"%s\"".formatted(plane.token(), expiry));
        use(cluster, EXEC.formatted(""));

        fedctl.run("cordon foo").ok();

        assertThat(Checkout.read(home.resolve("config/runs")).lines()).hasSize(runs);
    }

    @Test
    void runsAPluginAgainWhenItsTokenIsRejected() {
        plugin("TOKEN=revoked; [ -e ran ] && TOKEN=" + plane.token() + "; touch ran", "\"token\": \"$TOKEN\"");
        use(cluster, EXEC.formatted(""));

        assertThat(fedctl.run("cordon foo").ok()).isEqualTo("cluster/foo cordoned\n");
    }

    @Test
    void isToldOfARejectedTokenByTheServerItself() {
        use(cluster, "token: revoked-token");

        assertBothRefuse("", "Unauthorized", plane.server().toString());
    }

    @Test
    void prefersAStaticCredentialToAPlugin() {
        plugin("exit 1", "");
        use(cluster, "token: " + plane.token() + ", " + EXEC.formatted(""));

        assertBothAre("admin", "");
    }

    @Test
    void stopsWhenAPluginCannotAnswer() {
        use(cluster, EXEC.formatted(", installHint: Ask the platform team"));
        assertBothRefuse("", "not found", "Ask the platform team");

        plugin("exit 7", "");
        assertBothRefuse("", "exit code 7");

        plugin("true", "\"token\": \"" + plane.token() + "\"");
        use(cluster, EXEC.formatted("").replace("IfAvailable", "Always"));
        assertBothRefuse("", "needs a terminal");
    }

    private String pem(String name) {
        return TextNode.valueOf(Checkout.read(home.resolve("config").resolve(name)))
                .toString();
    }

    private void plugin(String first, String status) {
        fedctl.file("config/plugin", """
                #!/bin/sh
                cd "$(dirname "$0")"
                %s
                cat <<EOF
                {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {%s}}
                EOF
                """.formatted(first, status));
        shell("chmod +x plugin");
    }
}
