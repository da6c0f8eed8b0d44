package io.fedctl.kube.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.FedctlException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request as it goes on the wire.
 *
 * @param body null for a read
 */
public record HttpCall(
        String method,
        URI url,
        Map<String, List<String>> headers,
        String contentType,
        @Nullable String body) {
    /** The value of an authorization header for a user and a password. */
    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Refuses text that would not arrive in a header as it is. The error does not quote it, as it may be a secret. */
    public static String requireHeaderText(String what, String value) {
        if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new FedctlException(
                    what + " has a line break or another character outside printable ASCII, which is not supported");
        }
        return value;
    }

    /** A URL with a scheme, a host and a valid port; empty for any other text. */
    public static Optional<URI> parseUrl(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> url.getScheme() != null && url.getHost() != null && url.getPort() <= 0xFFFF);
        } catch (URISyntaxException malformed) {
            return Optional.empty();
        }
    }

    /** Leaves out the headers, which hold secrets. */
    @Override
    public String toString() {
        return method + " " + url;
    }
}
