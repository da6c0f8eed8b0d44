package io.fedctl.kube.http;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The JDK's own WebSocket. fabric8's wrapper of it has no pings, and does not tell when a message has left. */
record JdkSocket(WebSocket socket) implements MessageSocket {
    static CompletableFuture<MessageSocket> open(
            HttpClient client, @Nullable URI proxy, HttpCall call, String protocol, Listener listener) {
        WebSocket.Builder builder = client.newWebSocketBuilder().subprotocols(protocol);
        call.headers().forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
        if (proxy != null) {
            ProxyRules.login(proxy)
                    .ifPresent(login ->
                            builder.header("Proxy-Authorization", HttpCall.basic(login.getKey(), login.getValue())));
        }
        return builder.buildAsync(
                        URI.create(call.url().toString().replaceFirst("(?i)^http", "ws")), new Events(listener))
                .<MessageSocket>thenApply(JdkSocket::new)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        failure.getCause() instanceof WebSocketHandshakeException refusal
                                ? notUpgraded(refusal.getResponse())
                                : failure));
    }

    private static NotUpgraded notUpgraded(HttpResponse<?> response) {
        return new NotUpgraded(
                new Transport.Head(response.statusCode(), response.headers()::allValues),
                Objects.toString(response.body(), ""));
    }

    @Override
    public CompletableFuture<?> send(ByteBuffer message) {
        return socket.sendBinary(message, true);
    }

    @Override
    public void request() {
        socket.request(1);
    }

    @Override
    public boolean ping() {
        var unused = socket.sendPing(ByteBuffer.allocate(0));
        return true;
    }

    @Override
    public void abort() {
        socket.abort();
    }

    private record Events(Listener listener) implements WebSocket.Listener {
        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            listener.onPart(part, last);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onPong(WebSocket socket, ByteBuffer message) {
            listener.onPong();
            socket.request(1);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            listener.onEnd();
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            listener.onEnd();
        }
    }
}
