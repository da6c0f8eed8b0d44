package io.fedctl.kube.auth;

import io.fedctl.kube.http.HttpCall;
import io.fedctl.kube.tls.ClientCertificate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source of proof of identity, which may renew itself. */
public interface Credentials {
    /** The value of the {@code Authorization} header and the client certificate. Either may be absent. */
    record Proof(@Nullable String authorization, @Nullable ClientCertificate key) {
        static @Nullable String bearer(String token) {
            return token.isEmpty() ? null : "Bearer " + HttpCall.requireHeaderText("the token", token);
        }

        /** Blanks the secret out of a text, for servers that echo a request. */
        public String scrub(String text) {
            String secret = authorization == null ? "" : authorization.substring(authorization.indexOf(' ') + 1);
            return secret.length() < 8 ? text : text.replaceAll("(?<![\\w\"-])" + Pattern.quote(secret), "[redacted]");
        }

        @Override
        public String toString() {
            return "Proof[redacted]";
        }
    }

    Proof current();

    /** Hears that the server rejected a proof, and says whether another try could go differently. */
    default boolean renew(Proof rejected) {
        return false;
    }

    static Credentials fixed(@Nullable String authorization, @Nullable ClientCertificate key) {
        Proof proof = new Proof(authorization, key);
        return () -> proof;
    }
}
