package io.fedctl.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Json;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.http.HttpCall;
import io.fedctl.kube.http.NetworkFailures;
import io.fedctl.kube.http.ProxyRules;
import io.fedctl.kube.http.Transport;
import io.fedctl.kube.tls.Pem;
import io.fedctl.kube.tls.ServerTrust;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The issuer that an {@code auth-provider: oidc} names. It has its own CA, and only the proxy variables apply to it. */
record OidcIssuer(Map<String, String> config, Environment environment) {
    private record Reply(int code, JsonNode body) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int OK = 200;

    /** The token response, which has an {@code id_token}. */
    JsonNode refresh(String refreshToken) {
        String id = escape(required("client-id"));
        String secret = escape(config.getOrDefault("client-secret", ""));
        String form = "grant_type=refresh_token&refresh_token=" + escape(refreshToken);
        URI endpoint = tokenEndpoint();
        // Issuers take the client's credentials in a header or in the form. Like kubectl, try them in that order.
        Reply reply = send(endpoint, Map.of("Authorization", List.of(HttpCall.basic(id, secret))), form);
        if (reply.code() != OK || reply.body().has("error")) {
            reply = send(
                    endpoint,
                    Map.of(),
                    form + "&client_id=" + id + (secret.isEmpty() ? "" : "&client_secret=" + secret));
        }
        if (reply.code() != OK || reply.body().has("error")) {
            // The description is left out, because some issuers quote the token in it.
            String error = Json.text(reply.body(), "error");
            throw new FedctlException(endpoint + " answered HTTP " + reply.code()
                    + (error.matches("[a-z_]{1,40}") ? " (" + error + ")" : "") + "; log in again");
        }
        if (Json.text(reply.body(), "id_token").isEmpty()) {
            throw new FedctlException(endpoint + " returned no id_token; log in again with the scope openid");
        }
        return reply.body();
    }

    private URI tokenEndpoint() {
        URI discovery = url(
                "idp-issuer-url",
                required("idp-issuer-url").replaceFirst("/$", "") + "/.well-known/openid-configuration");
        Reply reply = send(discovery, Map.of(), null);
        if (reply.code() != OK || !reply.body().hasNonNull("token_endpoint")) {
            throw new FedctlException(
                    discovery + " answered HTTP " + reply.code() + " with no token_endpoint; check idp-issuer-url");
        }
        URI endpoint = url("the issuer's token_endpoint", Json.text(reply.body(), "token_endpoint"));
        if (discovery.getScheme().equals("https") && !endpoint.getScheme().equals("https")) {
            throw new FedctlException(
                    "the issuer's token_endpoint is not https://, so the refresh token is not sent there");
        }
        return endpoint;
    }

    private Reply send(URI url, Map<String, List<String>> headers, @Nullable String form) {
        HttpCall call =
                new HttpCall(form == null ? "GET" : "POST", url, headers, "application/x-www-form-urlencoded", form);
        URI proxy = ProxyRules.choose(url, "", environment);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (Transport transport = Transport.open(
                new ServerTrust(url, "", authority(), false), proxy, new Transport.Settings(null, false))) {
            int code = transport
                    .send(call, body::writeBytes)
                    .get(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .code();
            environment.trace().accept(call + " " + code);
            return new Reply(code, Json.tryParse(body.toByteArray()));
        } catch (ExecutionException e) {
            throw new FedctlException(
                    NetworkFailures.explain(e, url.toString(), proxy)
                            .getMessage()
                            .replace("set certificate-authority", "set idp-certificate-authority"),
                    e);
        } catch (TimeoutException e) {
            throw new FedctlException(url + " did not answer within " + Durations.format(TIMEOUT), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    /** As in kubectl, the data wins, and the path is relative to the working directory. */
    private byte @Nullable [] authority() {
        String data = config.getOrDefault("idp-certificate-authority-data", "");
        String file = config.getOrDefault("idp-certificate-authority", "");
        if (data.isEmpty()) {
            return file.isEmpty() ? null : Pem.read(Path.of(file));
        }
        try {
            return Base64.getMimeDecoder().decode(data);
        } catch (IllegalArgumentException e) {
            throw new FedctlException("idp-certificate-authority-data is not valid base64", e);
        }
    }

    private String required(String field) {
        String value = config.getOrDefault(field, "");
        if (value.isEmpty()) {
            throw new FedctlException("its auth-provider config has no " + field);
        }
        return value;
    }

    private static URI url(String what, String text) {
        return HttpCall.parseUrl(text)
                .filter(url -> url.getScheme().matches("https?") && url.getUserInfo() == null)
                .orElseThrow(() -> new FedctlException(what + " is not a URL such as https://HOST/PATH"));
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
