package io.fedctl.patch.connect.internal.auth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.ConnectionOptions.Flag;
import io.fedctl.patch.connect.Environment;
import io.fedctl.patch.connect.internal.http.HttpCall;
import io.fedctl.patch.connect.internal.kubeconfig.KubeconfigEntry;
import io.fedctl.patch.connect.internal.kubeconfig.Overrides;
import io.fedctl.patch.connect.internal.tls.ClientCertificate;
import io.fedctl.patch.connect.internal.tls.Pem;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the credentials of a kubeconfig user by kubectl's precedence: flags, then static ones, then a plugin. */
public final class UserCredentials {
    private UserCredentials() {}

    public static Credentials resolve(
            KubeconfigEntry user, Overrides flags, Environment environment, Supplier<ObjectNode> clusterInfo) {
        boolean basic = user.has("username") || user.has("password");
        if (basic && (user.has("token") || flags.has(Flag.TOKEN))) {
            throw user.field()
                    .error("more than one authentication method: a token, and a username and password; keep one");
        }
        if (user.has("exec") && user.has("auth-provider")) {
            throw user.field().error("auth-provider cannot be combined with exec; keep one");
        }
        ExecPlugin plugin = user.has("exec") ? new ExecPlugin(user.section("exec"), environment, clusterInfo) : null;
        ClientCertificate key = clientKey(user, flags);
        if (flags.has(Flag.TOKEN) || (user.has("token") && !user.has("tokenFile"))) {
            return Credentials.fixed(Credentials.Proof.bearer(flags.getOr(Flag.TOKEN, user.text("token"))), key);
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

    private static @Nullable ClientCertificate clientKey(KubeconfigEntry user, Overrides flags) {
        byte[] certificate = pem(flags, Flag.CLIENT_CERTIFICATE, user, "client-certificate");
        if (certificate == null) {
            return null;
        }
        byte[] key = pem(flags, Flag.CLIENT_KEY, user, "client-key");
        if (key == null) {
            throw new FedctlException(
                    "a client certificate needs its key: set client-key or client-key-data, or pass --client-key");
        }
        return ClientCertificate.parse(certificate, key);
    }

    private static byte @Nullable [] pem(Overrides flags, Flag flag, KubeconfigEntry user, String key) {
        return flags.has(flag) ? Pem.read(Path.of(flags.get(flag))) : user.pem(key);
    }
}
