package io.fedctl.kube.auth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.kube.config.ConfigOverrides;
import io.fedctl.kube.config.KubeconfigEntry;
import io.fedctl.kube.http.HttpCall;
import io.fedctl.kube.tls.ClientCertificate;
import io.fedctl.kube.tls.Pem;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the credentials of a kubeconfig user by kubectl's precedence: flags, then static ones, then a plugin. */
public final class UserCredentials {
    private UserCredentials() {}

    public static Credentials resolve(
            KubeconfigEntry user, ConfigOverrides flags, Environment environment, Supplier<ObjectNode> clusterInfo) {
        boolean basic = user.has("username") || user.has("password");
        if (basic && (user.has("token") || flags.token().isPresent())) {
            throw user.field()
                    .error("more than one authentication method: a token, and a username and password; keep one");
        }
        if (user.has("exec") && user.has("auth-provider")) {
            throw user.field().error("auth-provider cannot be combined with exec; keep one");
        }
        ExecPlugin plugin = user.has("exec") ? new ExecPlugin(user.section("exec"), environment, clusterInfo) : null;
        ClientCertificate key = clientKey(user, flags);
        if (flags.token().isPresent() || (user.has("token") && !user.has("tokenFile"))) {
            return Credentials.fixed(Credentials.Proof.bearer(flags.token().orElse(user.text("token"))), key);
        }
        if (user.has("tokenFile")) {
            return new TokenFile(user.path("tokenFile"), user.text("token"), key);
        }
        if (basic) {
            return Credentials.fixed(HttpCall.basic(user.text("username"), user.text("password")), key);
        }
        if (user.has("auth-provider")) {
            Field provider = user.field().get("auth-provider");
            if (!provider.get("name").text().equals("oidc")) {
                throw provider.error(
                        "auth-provider " + Words.quote(provider.get("name").text())
                                + " is not supported; use its exec credential plugin");
            }
            return new OidcProvider(user, key, environment);
        }
        return key != null || plugin == null ? Credentials.fixed(null, key) : plugin;
    }

    private static @Nullable ClientCertificate clientKey(KubeconfigEntry user, ConfigOverrides flags) {
        byte[] certificate = pem(flags.clientCertificate(), user, "client-certificate");
        if (certificate == null) {
            return null;
        }
        byte[] key = pem(flags.clientKey(), user, "client-key");
        if (key == null) {
            throw new FedctlException(
                    "a client certificate needs its key: set client-key or client-key-data, or pass --client-key");
        }
        return ClientCertificate.parse(certificate, key);
    }

    private static byte @Nullable [] pem(Optional<String> flag, KubeconfigEntry user, String key) {
        return flag.isPresent() ? Pem.read(Path.of(flag.get())) : user.pem(key);
    }
}
