package io.fedctl.kube.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.config.AuthProviderConfig;
import io.fedctl.kube.config.KubeconfigEntry;
import io.fedctl.kube.tls.ClientCertificate;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** kubectl's {@code auth-provider: oidc}: an ID token that is refreshed when it expires, and saved for the next command. */
final class OidcProvider implements Credentials {
    private static final String ID_TOKEN = "id-token";
    private static final String REFRESH_TOKEN = "refresh-token";
    /** A token that expires sooner than this might do so on its way. */
    private static final Duration MARGIN = Duration.ofSeconds(10);

    private final KubeconfigEntry user;
    private final AuthProviderConfig stored;
    private final @Nullable ClientCertificate key;
    private final Environment environment;
    private Map<String, String> config;
    private boolean unsaved;

    OidcProvider(KubeconfigEntry user, @Nullable ClientCertificate key, Environment environment) {
        this.user = user;
        this.stored = new AuthProviderConfig(user.file(), user.name());
        this.key = key;
        this.environment = environment;
        this.config =
                Json.stringMap(user.field().get("auth-provider").get("config").json());
    }

    @Override
    public synchronized Proof current() {
        if (!isUsable() && !refreshedByAnother()) {
            refresh();
        }
        return new Proof(Proof.bearer(get(ID_TOKEN)), key);
    }

    private boolean isUsable() {
        return expiry(get(ID_TOKEN))
                .isAfter(Instant.now().plus(get(REFRESH_TOKEN).isEmpty() ? Duration.ZERO : MARGIN));
    }

    /** Many issuers take a refresh token only once, so the newest one in the file must be used. */
    private boolean refreshedByAnother() {
        try {
            config = unsaved ? config : stored.read();
        } catch (FedctlException unreadable) {
            return false;
        }
        return isUsable();
    }

    private void refresh() {
        if (get(REFRESH_TOKEN).isEmpty()) {
            throw failure("is missing or has expired, and there is no refresh-token; log in again, as for kubectl");
        }
        JsonNode tokens;
        try {
            tokens = new OidcIssuer(config, environment).refresh(get(REFRESH_TOKEN));
        } catch (CancelledException e) {
            throw e;
        } catch (FedctlException e) {
            if (refreshedByAnother()) {
                return;
            }
            throw failure("has expired, and could not be refreshed: " + e.getMessage());
        }
        Map<String, String> fresh = new HashMap<>(Map.of(ID_TOKEN, Json.text(tokens, "id_token")));
        if (!Json.text(tokens, "refresh_token").isEmpty()) {
            fresh.put(REFRESH_TOKEN, Json.text(tokens, "refresh_token"));
        }
        config = new HashMap<>(config);
        config.putAll(fresh);
        try {
            stored.save(fresh);
            unsaved = false;
        } catch (FedctlException e) {
            unsaved = true;
            environment
                    .warnings()
                    .accept("the refreshed OIDC token was not saved, so you may have to log in again: "
                            + e.getMessage());
        }
    }

    private String get(String field) {
        return config.getOrDefault(field, "");
    }

    private ApiException failure(String what) {
        return new ApiException(
                ApiException.Kind.UNREACHABLE,
                "getting credentials: the OIDC id-token of the user " + Words.quote(user.name()) + " " + what);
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
