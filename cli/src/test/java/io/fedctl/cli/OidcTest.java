package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.BesideKubectl;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Refreshing an OIDC token. The fault proxy plays the issuer, and hands out a token that the real server accepts. */
class OidcTest extends BesideKubectl {
    private static final String USER = "system:serviceaccount:kube-public:oidc";
    private static final String EXPIRED =
            "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString("{\"exp\":1}".getBytes(UTF_8)) + ".sig";

    private String fresh;
    private Path kubeconfig;

    @BeforeEach
    void startIssuer() {
        fresh = serviceAccountToken("oidc");
        kubeconfig = home.resolve("config/kubeconfig");
        proxy().always(
                        "/.well-known/openid-configuration",
                        call -> reply(call, 200, Json.object().put("token_endpoint", proxy().url() + "/token")));
    }

    @ParameterizedTest
    @CsvSource({
        "true, second-refresh-token, second-refresh-token",
        "false, second-refresh-token, second-refresh-token",
        "true, '', first+refresh/token"
    })
    void sendsAndSavesWhatKubectlDoes(boolean hasIdToken, String returned, String saved) {
        proxy().always("POST /token", call -> reply(call, 200, tokens(returned)));
        String idToken = hasIdToken ? "id-token: " + EXPIRED : "extra-scopes: groups";
        configure(idToken);
        kubectl("").ok();
        Map<String, String> kubectls = savedConfig();
        configure(idToken);

        fedctl.run("cordon foo").ok();

        assertThat(savedConfig())
                .isEqualTo(kubectls)
                .containsEntry("id-token", fresh)
                .containsEntry("refresh-token", saved);
        assertBothAre(USER, "");
        assertThat(proxy().calls("POST"))
                .hasSize(2)
                .extracting(call -> call.header("Authorization") + call.text())
                .containsOnly(proxy().calls("POST").get(0).header("Authorization")
                        + "grant_type=refresh_token&refresh_token=first%2Brefresh%2Ftoken");
    }

    @Test
    void savesIntoTheFileThatDefinesTheUserAndKeepsTheRestOfIt() throws IOException {
        proxy().always("POST /token", call -> reply(call, 200, tokens("second-refresh-token")));
        configure("id-token: " + EXPIRED);
        String text = "# Mine.\n" + Checkout.read(kubeconfig);
        Files.setPosixFilePermissions(
                Files.writeString(kubeconfig, text), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(home.resolve("link"), kubeconfig);
        Path first = fedctl.file("first", "current-context: test\n");

        fedctl.with("KUBECONFIG", first + ":" + link).run("cordon foo").ok();

        assertThat(kubeconfig)
                .hasContent(text.replace(EXPIRED, fresh).replace("first+refresh/token", "second-refresh-token"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(kubeconfig)))
                .isEqualTo("rw-r-----");
        assertThat(link).isSymbolicLink();
        assertThat(first).hasContent("current-context: test");
        assertThat(home.resolve("link.lock")).doesNotExist();
    }

    @Test
    void putsTheClientInTheFormForAnIssuerThatWantsItThere() {
        proxy().always(
                        "POST /token",
                        call -> reply(call, call.text().contains("client_secret=s%26cret") ? 200 : 401, tokens("")));
        configure("id-token: " + EXPIRED);
        kubectl("").ok();
        configure("id-token: " + EXPIRED);

        fedctl.run("cordon foo").ok();

        assertThat(savedConfig()).containsEntry("id-token", fresh);
    }

    @Test
    void leavesTheFileAloneWhenTheIssuerRefuses() {
        proxy().always(
                        "POST /token",
                        call -> reply(
                                call,
                                400,
                                Json.object()
                                        .put("error", "invalid_grant")
                                        .put("error_description", "first+refresh/token is spent")));
        configure("id-token: " + EXPIRED);
        String text = Checkout.read(kubeconfig);

        assertBothRefuse("", "could not be refreshed", "invalid_grant", "log in again");

        assertThat(fedctl.run("cordon foo -v").failed()).doesNotContain("refresh/token", "s&cret");
        assertThat(kubeconfig).hasContent(text);
    }

    @Test
    void usesTheTokenOfAProcessThatRefreshedFirst() {
        proxy().always("POST /token", call -> {
            configure("id-token: " + fresh);
            reply(call, 400, Json.object().put("error", "invalid_grant"));
        });
        configure("id-token: " + EXPIRED);

        assertThat(fedctl.run("cordon foo").ok()).isEqualTo("cluster/foo cordoned\n");
    }

    @Test
    void goesOnWithAWarningWhileKubectlsLockIsHeld() {
        proxy().always("POST /token", call -> reply(call, 200, tokens("")));
        configure("id-token: " + EXPIRED);
        Path lock = fedctl.file("config/kubeconfig.lock", "");

        assertThat(fedctl.run("cordon foo").exited(0).err()).contains("was not saved", "kubeconfig.lock");

        assertThat(savedConfig()).containsEntry("id-token", EXPIRED);
        assertThat(proxy().calls("POST")).hasSize(1);
        assertThat(lock).exists();
    }

    @Test
    void sendsNothingToAnIssuerThatItDoesNotTrust() {
        configure("id-token: " + EXPIRED);
        fedctl.file("config/kubeconfig", Checkout.read(kubeconfig).replace("idp-certificate-authority", "unused"));

        assertBothRefuse("", "set idp-certificate-authority");
        assertThat(proxy().calls()).isEmpty();
    }

    private void configure(String more) {
        use(
                cluster + ", disable-compression: yes",
                "auth-provider: {name: oidc, config: {client-id: c, client-secret: 's&cret', idp-issuer-url: '%s/', idp-certificate-authority: %s, refresh-token: first+refresh/token, %s}}"
                        .formatted(proxy().url(), plane.file("ca.crt"), more));
    }

    private Map<String, String> savedConfig() {
        return Json.stringMap(Fixtures.yaml(Checkout.read(kubeconfig)).at("/users/0/user/auth-provider/config"));
    }

    private ObjectNode tokens(String refreshToken) {
        return Json.object()
                .put("access_token", "unused")
                .put("id_token", fresh)
                .put("refresh_token", refreshToken);
    }

    private static void reply(FaultProxy.Call call, int code, JsonNode body) throws IOException {
        call.addHeader("Content-Type", "application/json");
        call.reply(code, body.toString());
    }
}
