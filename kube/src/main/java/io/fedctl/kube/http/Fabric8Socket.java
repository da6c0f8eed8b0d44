package io.fedctl.kube.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A WebSocket of an application's own client, which adds its credentials. */
record Fabric8Socket(WebSocket socket) implements MessageSocket {
    private static final int NORMAL_CLOSURE = 1000;

    static CompletableFuture<MessageSocket> open(HttpClient client, HttpCall call, String protocol, Listener listener) {
        WebSocket.Builder builder = client.newWebSocketBuilder().uri(call.url()).subprotocol(protocol);
        call.headers().forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        return builder.buildAsync(new Events(listener))
                .<MessageSocket>thenApply(Fabric8Socket::new)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(explain(failure)));
    }

    private static Throwable explain(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .filter(WebSocketHandshakeException.class::isInstance)
                .map(cause -> ((WebSocketHandshakeException) cause).getResponse())
                .<Throwable>map(response -> new NotUpgraded(new Transport.Head(response.code(), response::headers), ""))
                .findFirst()
                .orElse(failure);
    }

    @Override
    public CompletableFuture<?> send(ByteBuffer message) {
        return socket.send(message)
                ? drained()
                : CompletableFuture.failedFuture(new IOException("the connection was closed"));
    }

    private CompletableFuture<Void> drained() {
        CompletableFuture<Void> drained = new CompletableFuture<>();
        poll(drained);
        return drained;
    }

    private void poll(CompletableFuture<Void> drained) {
        if (socket.queueSize() == 0) {
            drained.complete(null);
        } else if (!drained.isDone()) {
            CompletableFuture.delayedExecutor(1, MILLISECONDS, Runnable::run).execute(() -> poll(drained));
        }
    }

    @Override
    public void request() {
        socket.request();
    }

    /** fabric8 has no call for it. Such a client pings by its own {@code websocketPingInterval}, if at all. */
    @Override
    public boolean ping() {
        return false;
    }

    @Override
    public void abort() {
        socket.sendClose(NORMAL_CLOSURE, "");
        socket.request();
    }

    private record Events(Listener listener) implements WebSocket.Listener {
        @Override
        public void onMessage(WebSocket socket, ByteBuffer message) {
            listener.onPart(message, true);
        }

        @Override
        public void onClose(WebSocket socket, int code, String reason) {
            listener.onEnd();
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            listener.onEnd();
        }
    }
}
