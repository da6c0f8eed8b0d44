package io.fedctl.kube.http;

import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Says in plain words why a request got no answer, and whether it can have reached the server. */
public final class NetworkFailures {
    /** The JDK's and Jetty's words for it. */
    private static final Pattern REFUSED_TUNNEL =
            Pattern.compile("^(?:Tunnel failed, got: |Unexpected HttpResponse\\[HTTP/1\\.. )(4[0-9]{2})");

    private NetworkFailures() {}

    public static ApiException explain(Throwable failure, String where, @Nullable URI proxy) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        String route =
                where + (proxy == null ? "" : " through the proxy " + proxy.getHost() + ":" + ProxyRules.port(proxy));
        String detail = causes.stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse("the connection was closed");
        return hopeless(causes, detail, proxy == null ? "server" : "proxy")
                .map(why -> new ApiException(Kind.UNREACHABLE, "cannot connect to " + route + ": " + why))
                .orElseGet(() -> new ApiException(Kind.FAULT, "the connection to " + route + " broke: " + detail));
    }

    /** The failures that come before any request is sent, and that trying again will not cure. */
    private static Optional<String> hopeless(List<Throwable> causes, String detail, String peer) {
        Predicate<Class<? extends Throwable>> has = type -> causes.stream().anyMatch(type::isInstance);
        if (has.test(CertificateException.class)) {
            return causes.stream()
                    .filter(CertificateException.class::isInstance)
                    .findFirst()
                    .map(Throwable::getMessage);
        }
        if (has.test(UnresolvedAddressException.class) || has.test(UnknownHostException.class)) {
            return Optional.of("no such host; check the " + peer + "'s name");
        }
        if (has.test(HttpConnectTimeoutException.class) || has.test(SocketTimeoutException.class)) {
            return Optional.of("the connection timed out; check the address and your network");
        }
        if (has.test(ConnectException.class) && !detail.toLowerCase(Locale.ROOT).contains("reset")) {
            return Optional.of("connection refused; is the " + peer + " running, and is the port right?");
        }
        Matcher tunnel = REFUSED_TUNNEL.matcher(detail);
        if (tunnel.find()) {
            return Optional.of(
                    "the proxy refused the tunnel with HTTP " + tunnel.group(1) + "; check its user and password");
        }
        if (detail.matches("(?s).*SOCKS?5.*")) {
            return Optional.of(detail + "; check the proxy's user and password, and that it can reach the server");
        }
        if (has.test(SSLException.class) && (detail.contains("fatal alert") || detail.contains("nrecognized"))) {
            return Optional.of("the TLS handshake failed (" + detail
                    + "); check the scheme, and that the client key fits its certificate");
        }
        return Optional.empty();
    }
}
