package io.fedctl.patch.connect.internal.http;

import java.net.URI;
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
    /** Leaves out the headers, which hold secrets. */
    @Override
    public String toString() {
        return method + " " + url;
    }
}
