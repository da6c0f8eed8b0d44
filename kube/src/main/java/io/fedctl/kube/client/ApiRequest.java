package io.fedctl.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.kube.http.HttpCall;
import java.net.URI;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request to an API server. Users' text enters its URL only escaped. */
public final class ApiRequest {
    private static final String METADATA =
            "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json";
    private final String method;
    private final String target;
    private final @Nullable JsonNode body;

    private final boolean metadataOnly;

    private ApiRequest(String method, String target, @Nullable JsonNode body, boolean metadataOnly) {
        this.metadataOnly = metadataOnly;
        this.method = method;
        this.target = target;
        this.body = body;
    }

    /** A GET of the path with these segments. */
    static ApiRequest get(List<String> segments) {
        return new ApiRequest(
                "GET", segments.stream().map(ApiRequest::escape).collect(joining("/", "/", "")), null, false);
    }

    /** The same target with another method and a JSON body. A PATCH is a merge patch. */
    public ApiRequest as(String newMethod, JsonNode newBody) {
        return new ApiRequest(newMethod, target, newBody, false);
    }

    /** The same list, of which the server may leave out all but each item's metadata. */
    public ApiRequest metadataOnly() {
        return new ApiRequest(method, target, body, true);
    }

    /** Adds a query parameter, unless its value is empty. */
    public ApiRequest query(String name, String value) {
        return value.isEmpty()
                ? this
                : new ApiRequest(
                        method,
                        target + (target.contains("?") ? "&" : "?") + name + "=" + escape(value),
                        body,
                        metadataOnly);
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** This request to a server, with the headers that say who sends it. */
    HttpCall to(URI server, Map<String, List<String>> headers) {
        String contentType = method.equals("PATCH") ? "application/merge-patch+json" : "application/json";
        Map<String, List<String>> all = new LinkedHashMap<>(headers);
        if (metadataOnly) {
            all.put("Accept", List.of(METADATA));
        }
        return new HttpCall(
                method, URI.create(server + target), all, contentType, body == null ? null : Json.compact(body));
    }

    boolean isRead() {
        return body == null;
    }
}
