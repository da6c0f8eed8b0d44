package io.fedctl.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.kube.auth.Credentials;
import io.fedctl.kube.http.Transport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A server's complete answer. */
final class ApiResponse {
    static final int UNAUTHORIZED = 401;
    static final int TOO_MANY_REQUESTS = 429;

    private static final Pattern WARNING = Pattern.compile("299 \\S+ \"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final int LONGEST_EXCERPT = 200;

    private final Transport.Head head;
    private final int code;
    private final byte[] body;

    ApiResponse(Transport.Head head, byte[] body) {
        this.head = head;
        this.code = head.code();
        this.body = body;
    }

    int code() {
        return code;
    }

    boolean isSuccess() {
        return code / 100 == 2;
    }

    /** The body as JSON; a missing node if it is anything else. */
    JsonNode json() {
        return content().map(Json::tryParse).orElse(MissingNode.getInstance());
    }

    /** Whether a body that is no JSON looks like the start of some: a proxy may end a broken stream as if it were whole. */
    boolean isCutShort() {
        return content()
                .map(bytes -> bytes.length == 0 ? header("Content-Type").contains("json") : bytes[0] == '{')
                .orElse(true);
    }

    /** Empty if the body is compressed and damaged. */
    private Optional<byte[]> content() {
        if (!header("Content-Encoding").equals("gzip")) {
            return Optional.of(body);
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body), 1 << 16)) {
            return Optional.of(in.readAllBytes());
        } catch (IOException corrupt) {
            return Optional.empty();
        }
    }

    List<String> warnings() {
        return head.headers().apply("Warning").stream()
                .flatMap(header -> WARNING.matcher(header).results())
                .map(warning -> new String(
                        warning.group(1).replaceAll("\\\\(.)", "$1").getBytes(StandardCharsets.ISO_8859_1), UTF_8))
                .toList();
    }

    /**
     * The error that this answer stands for, starting as kubectl's would.
     *
     * @param where the context and server
     */
    ApiException failure(String where, Credentials.Proof proof) {
        JsonNode status = json();
        boolean structured = Json.text(status, "kind").equals("Status");
        String reason =
                structured && !Json.text(status, "reason").isEmpty() ? Json.text(status, "reason") : "HTTP " + code;
        String detail = structured ? proof.scrub(Json.text(status, "message")) : excerpt(proof);
        String message = "Error from server (" + reason + "): " + detail;
        Kind kind = kind(structured && !status.at("/details/name").asText("").isEmpty());
        if (code == UNAUTHORIZED) {
            message = "You must be logged in to the server (Unauthorized): " + where
                    + " answered 401 to your credentials; renew them, or choose another context";
        } else if (code / 100 == 3) {
            message = where + " answered with a redirect (HTTP " + code
                    + "), which fedctl does not follow; point the kubeconfig at the API server itself";
        } else if (!structured || kind == Kind.FAULT || code == 403 || code == TOO_MANY_REQUESTS) {
            message += " (" + (structured ? "HTTP " + code + " " : "") + "from " + where + ")";
        }
        return new ApiException(kind, message, retryAfter());
    }

    private Kind kind(boolean namesAnObject) {
        return switch (code) {
            case UNAUTHORIZED, 407 -> Kind.UNREACHABLE;
            case 404 -> namesAnObject ? Kind.NOT_FOUND : Kind.NO_API;
            case 405, 415 -> Kind.UNSUPPORTED;
            case 409 -> Kind.CONFLICT;
            case 410 -> Kind.GONE;
            case 408, TOO_MANY_REQUESTS -> Kind.THROTTLED;
            default -> code >= 500 ? Kind.FAULT : Kind.REFUSED;
        };
    }

    /** The first words of a body that is no Kubernetes Status, such as a load balancer's HTML page. */
    private String excerpt(Credentials.Proof proof) {
        String text = proof.scrub(new String(body, 0, Math.min(body.length, 1 << 16), UTF_8))
                .replaceAll("<[^<>]*>", " ")
                .replaceAll("\\s+", " ")
                .strip();
        return text.isEmpty() ? "no explanation" : text.substring(0, Math.min(text.length(), LONGEST_EXCERPT));
    }

    /** The {@code Date} header; empty if there is none. */
    String date() {
        return header("Date");
    }

    private Duration retryAfter() {
        String value = header("Retry-After").strip();
        try {
            return value.matches("[0-9]{0,9}")
                    ? Duration.ofSeconds(Long.parseLong("0" + value))
                    : Duration.between(Instant.now(), ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeParseException malformed) {
            return Duration.ZERO;
        }
    }

    private String header(String name) {
        return head.headers().apply(name).stream().findFirst().orElse("");
    }
}
