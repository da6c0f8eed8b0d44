package io.fedctl.patch.move;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.kube.http.NetworkFailures;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Locale;

/** Probes a URL. Of the JDK's two clients, only {@link HttpURLConnection} can be told to keep no connection. */
final class HttpProbe implements TrafficProbe {
    private static final int LAST_PORT = 65_535;

    private final URI uri;

    private HttpProbe(URI uri) {
        this.uri = uri;
    }

    /** An error does not quote the URL, since nobody can tell which part of a malformed one is secret. */
    static HttpProbe of(String url) {
        String problem;
        try {
            URI uri = new URI(url).parseServerAuthority();
            if (String.valueOf(uri.getScheme()).matches("(?i)https?")
                    && uri.getHost() != null
                    && uri.getPort() <= LAST_PORT) {
                return new HttpProbe(new URI(uri.toASCIIString()));
            }
            problem = "it needs http:// or https://, a host, and no port above " + LAST_PORT;
        } catch (URISyntaxException e) {
            problem = e.getReason().toLowerCase(Locale.ROOT);
        }
        throw new FedctlException(
                "invalid --probe: " + problem + "; give a URL such as https://shop.example.com/healthz");
    }

    @Override
    public String name() {
        return uri.getScheme() + "://" + address() + uri.getRawPath();
    }

    @Override
    public void ask() throws IOException {
        String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(name() + query).toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) TIMEOUT.toMillis());
        connection.setReadTimeout((int) TIMEOUT.toMillis());
        connection.setRequestProperty("Connection", "close");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("User-Agent", "fedctl-probe");
        if (uri.getUserInfo() != null) {
            String login = uri.getUserInfo() + (uri.getRawUserInfo().contains(":") ? "" : ":");
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
        }
        try {
            int status = connection.getResponseCode();
            if (status < HttpURLConnection.HTTP_OK || status >= HttpURLConnection.HTTP_BAD_REQUEST) {
                throw new FedctlException(status < 0 ? "the answer is not HTTP" : "HTTP " + status);
            }
        } catch (SocketTimeoutException e) {
            throw new FedctlException("no answer within " + Durations.format(TIMEOUT), e);
        } catch (IOException e) {
            throw new FedctlException(
                    NetworkFailures.explain(e, address(), null).getMessage(), e);
        } finally {
            connection.disconnect();
        }
    }

    private String address() {
        return uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    }
}
