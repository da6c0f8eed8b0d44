package io.fedctl.patch.connect;

import static java.util.Comparator.comparing;

import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fedctl.api.text.Json;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * fabric8's HTTP client, built without its {@code Config}: so none of its variables, interceptors, retries or redirects
 * apply, and each request is sent exactly once.
 */
final class Transport implements AutoCloseable {
    private static final int CONNECT_SECONDS = 10;

    private final Endpoint endpoint;
    private final @Nullable ClientKey key;
    /** The JDK's selector thread is born into this group. Left running, it holds up the JVM's exit for 300 ms. */
    private final ThreadGroup threads = new ThreadGroup("fedctl-http");

    private final boolean multiplexed;
    private final HttpClient client;

    /** With {@code multiplexed}, HTTP/2 is offered, which spares parallel requests a handshake each. */
    Transport(Endpoint endpoint, @Nullable ClientKey key, boolean multiplexed) {
        this.endpoint = endpoint;
        this.key = key;
        this.multiplexed = multiplexed;
        SSLContext tls = endpoint.trust().context(key);
        this.client = CompletableFuture.supplyAsync(
                        () -> build(endpoint.proxy(), tls, multiplexed), task -> new Thread(threads, task).start())
                .join();
    }

    private static HttpClient build(@Nullable URI proxy, SSLContext tls, boolean multiplexed) {
        // Without the optimising compiler, which a short run never earns, ChaCha20 is several times faster than AES.
        String[] ciphers = Stream.of(tls.createSSLEngine().getEnabledCipherSuites())
                .sorted(comparing(suite -> !suite.contains("CHACHA20")))
                .toArray(String[]::new);
        HttpClient.Factory factory = new JdkHttpClientFactory() {
            @Override
            protected void additionalConfig(java.net.http.HttpClient.Builder jdk) {
                // Handing each step of an exchange to another thread costs more than the step does.
                jdk.executor(Runnable::run);
                jdk.version(
                        multiplexed
                                ? java.net.http.HttpClient.Version.HTTP_2
                                : java.net.http.HttpClient.Version.HTTP_1_1);
                jdk.sslContext(tls).sslParameters(new SSLParameters(ciphers, new String[] {"TLSv1.3", "TLSv1.2"}));
            }
        };
        HttpClient.Builder builder = factory.newBuilder().connectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS);
        builder.tag(new RequestConfig(0, 0, 0, 0L, 0, 0, 0, 0));
        if (proxy == null) {
            return builder.proxyType(HttpClient.ProxyType.DIRECT).build();
        }
        if (proxy.getUserInfo() != null) {
            // Unless told otherwise, the JDK withholds a proxy's password from a tunnel.
            System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
            builder.proxyAuthorization(UserCredentials.basic(
                    proxy.getUserInfo().contains(":") ? proxy.getUserInfo() : proxy.getUserInfo() + ":"));
        }
        return builder.proxyAddress(new InetSocketAddress(proxy.getHost(), Proxies.port(proxy)))
                .build();
    }

    /** Whether this is the transport that these arguments would make. */
    boolean fits(@Nullable ClientKey wanted, boolean wantMultiplexed) {
        return multiplexed == wantMultiplexed && (wanted == null ? key == null : wanted.sameCertificate(key));
    }

    /**
     * Sends a request. Cancelling the result drops it.
     *
     * @param stream takes the body as it arrives; if null, the body is kept for the response
     */
    CompletableFuture<ApiResponse> send(
            ApiRequest request, Credentials.Proof proof, @Nullable Consumer<byte[]> stream) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Consumer<byte[]> sink = stream == null ? body::writeBytes : stream;
        CompletableFuture<HttpResponse<AsyncBody>> head =
                client.consumeBytes(prepare(request, proof, stream == null), (buffers, more) -> {
                    for (ByteBuffer buffer : buffers) {
                        byte[] bytes = new byte[buffer.remaining()];
                        buffer.get(bytes);
                        sink.accept(bytes);
                    }
                    more.consume();
                });
        CompletableFuture<ApiResponse> whole = head.thenCompose(response -> {
            response.body().consume();
            return response.body()
                    .done()
                    .thenApply(done -> new ApiResponse(response.code(), response::headers, body.toByteArray()));
        });
        var unused = whole.exceptionallyCompose(failure -> head.thenApply(response -> {
            response.body().cancel();
            return null;
        }));
        return whole;
    }

    private HttpRequest prepare(ApiRequest request, Credentials.Proof proof, boolean compress) {
        HttpRequest.Builder builder = client.newHttpRequestBuilder()
                .uri(endpoint.server() + request.target())
                .header("Accept", "application/json")
                .header("User-Agent", "fedctl");
        endpoint.headers().forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        if (proof.authorization() != null) {
            builder.header("Authorization", proof.authorization());
        }
        if (request.body() != null) {
            builder.method(request.method(), request.contentType(), Json.compact(request.body()));
        } else if (compress && endpoint.compress()) {
            builder.header("Accept-Encoding", "gzip");
        }
        return builder.build();
    }

    @Override
    public void close() {
        threads.interrupt();
        client.close();
    }
}
