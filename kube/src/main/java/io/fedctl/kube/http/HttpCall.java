package io.fedctl.kube.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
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

    /** Leaves out the headers, which hold secrets. */
    @Override
    public String toString() {
        return method + " " + url;
    }
}
