package io.fedctl.patch.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.ConnectionOptions.Flag;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the credentials of a kubeconfig user by kubectl's precedence: flags, then static ones, then a plugin. */
final class UserCredentials {
    private UserCredentials() {}

    static Credentials resolve(
            Stanza user, ConnectionOptions options, Environment environment, Supplier<ObjectNode> clusterInfo) {
        boolean basic = user.has("username") || user.has("password");
        if (basic && (user.has("token") || options.has(Flag.TOKEN))) {
            throw user.field()
                    .error("more than one authentication method: a token, and a username and password; keep one");
        }
        if (user.has("exec") && user.has("auth-provider")) {
            throw user.field().error("auth-provider cannot be combined with exec; keep one");
        }
        ExecPlugin plugin = user.has("exec")
                ? new ExecPlugin(new Stanza(user.field().get("exec"), user.folder()), environment, clusterInfo)
                : null;
        ClientKey key = clientKey(user, options);
        if (options.has(Flag.TOKEN) || (user.has("token") && !user.has("tokenFile"))) {
            return Credentials.fixed(Credentials.Proof.bearer(options.getOr(Flag.TOKEN, user.text("token"))), key);
        }
        if (user.has("tokenFile")) {
            return new TokenFile(user.path("tokenFile"), user.text("token"), key);
        }
        if (basic) {
            return Credentials.fixed(basic(user.text("username") + ":" + user.text("password")), key);
        }
        if (user.has("auth-provider")) {
            return Credentials.fixed(
                    Credentials.Proof.bearer(idToken(user.field().get("auth-provider"))), key);
        }
        return key != null || plugin == null ? Credentials.fixed(null, key) : plugin;
    }

    static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    private static @Nullable ClientKey clientKey(Stanza user, ConnectionOptions options) {
        byte[] certificate = pem(options, Flag.CLIENT_CERTIFICATE, user, "client-certificate");
        if (certificate == null) {
            return null;
        }
        byte[] key = pem(options, Flag.CLIENT_KEY, user, "client-key");
        if (key == null) {
            throw new FedctlException(
                    "a client certificate needs its key: set client-key or client-key-data, or pass --client-key");
        }
        return ClientKey.parse(certificate, key);
    }

    private static byte @Nullable [] pem(ConnectionOptions options, Flag flag, Stanza user, String key) {
        return options.has(flag) ? Pem.read(Path.of(options.get(flag))) : user.pem(key);
    }

    /** Refreshing would mean rewriting the user's kubeconfig, so that is left to kubectl. */
    private static String idToken(Field provider) {
        String name = provider.get("name").text();
        if (!name.equals("oidc")) {
            throw provider.error(
                    "auth-provider " + Words.quote(name) + " is not supported; use its exec credential plugin");
        }
        String token = provider.get("config").get("id-token").text();
        if (expiry(token).isBefore(Instant.now())) {
            throw provider.error(
                    "the oidc id-token is missing or has expired, and fedctl does not refresh it; run any kubectl command with this context first");
        }
        return token;
    }

    private static Instant expiry(String jwt) {
        try {
            String[] parts = jwt.split("\\.", -1);
            return Instant.ofEpochSecond(
                    parts.length == 3
                            ? Json.tryParse(Base64.getUrlDecoder().decode(parts[1]))
                                    .path("exp")
                                    .asLong()
                            : 0);
        } catch (IllegalArgumentException | DateTimeException malformed) {
            return Instant.EPOCH;
        }
    }
}
