package io.fedctl.kube.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** A WebSocket of binary messages, which reads no further than it has been asked to. */
public interface MessageSocket {
    /** Is called on the client's own threads, so it must not block. */
    interface Listener {
        /** The next part of a message. The buffer is valid only during the call. */
        void onPart(ByteBuffer part, boolean last);

        void onPong();

        /** Nothing more will come. */
        void onEnd();
    }

    /** The server has answered with something other than a WebSocket. */
    final class NotUpgraded extends IOException {
        private final transient Transport.Head head;
        private final String body;

        NotUpgraded(Transport.Head head, String body) {
            this.head = head;
            this.body = body;
        }

        public Transport.Head head() {
            return head;
        }

        public String body() {
            return body;
        }
    }

    /** Completes once the buffer may be used again. Only one message may be under way. */
    CompletableFuture<?> send(ByteBuffer message);

    /** Lets one more part in. The first needs no request. */
    void request();

    /** Shows the proxies on the way that the connection is in use. Returns whether a pong will follow. */
    boolean ping();

    void abort();
}
