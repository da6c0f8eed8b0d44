package io.fedctl.kube.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Sends through one of fabric8's HTTP clients, whose own retries must be off. */
record Fabric8Transport(HttpClient client, Sockets sockets, Runnable release) implements Transport {
    /** As {@link #openSocket}. */
    interface Sockets {
        CompletableFuture<MessageSocket> open(HttpCall call, String protocol, MessageSocket.Listener listener);
    }
    /** Retries are turned off in a derived client, so the application's keeps them. Neither is ever closed. */
    static Transport borrow(KubernetesClient client) {
        RequestConfig own = client.getConfiguration().getRequestConfig();
        RequestConfig once = noRetries();
        once.setImpersonateUsername(own.getImpersonateUsername());
        once.setImpersonateGroups(own.getImpersonateGroups());
        once.setImpersonateExtras(own.getImpersonateExtras());
        HttpClient derived = client.getHttpClient().newBuilder().tag(once).build();
        return new Fabric8Transport(
                derived, (call, protocol, listener) -> Fabric8Socket.open(derived, call, protocol, listener), () -> {});
    }

    /** The tag that turns a client's retries and time limits off. */
    static RequestConfig noRetries() {
        return new RequestConfig(0, 0, 0, 0L, 0, 0, 0, 0);
    }

    @Override
    public CompletableFuture<Head> send(HttpCall call, Consumer<byte[]> body) {
        CompletableFuture<HttpResponse<AsyncBody>> head = client.consumeBytes(prepare(call), (buffers, more) -> {
            for (ByteBuffer buffer : buffers) {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                body.accept(bytes);
            }
            more.consume();
        });
        CompletableFuture<Head> whole = head.thenCompose(response -> {
            response.body().consume();
            return response.body().done().thenApply(done -> new Head(response.code(), response::headers));
        });
        var unused = whole.exceptionallyCompose(failure -> head.thenApply(response -> {
            response.body().cancel();
            return null;
        }));
        return whole;
    }

    @Override
    public CompletableFuture<MessageSocket> openSocket(
            HttpCall call, String protocol, MessageSocket.Listener listener) {
        return sockets.open(call, protocol, listener);
    }

    private HttpRequest prepare(HttpCall call) {
        HttpRequest.Builder builder = client.newHttpRequestBuilder().uri(call.url());
        call.headers().forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        if (call.body() == null) {
            return builder.build();
        }
        if (!client.getClass().getSimpleName().startsWith("OkHttp")) {
            return builder.method(call.method(), call.contentType(), call.body())
                    .build();
        }
        // OkHttp repeats a request on a broken connection, whatever fabric8 says. This body fails when it is read
        // again.
        byte[] bytes = call.body().getBytes(UTF_8);
        InputStream once = new BufferedInputStream(new ByteArrayInputStream(bytes));
        return builder.method(call.method(), call.contentType(), once, bytes.length)
                .build();
    }

    @Override
    public void close() {
        release.run();
    }
}
