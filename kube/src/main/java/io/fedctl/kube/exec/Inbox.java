package io.fedctl.kube.exec;

import io.fedctl.kube.http.MessageSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What a socket has brought and nobody has read yet. While it is full, the socket is not read. */
final class Inbox implements MessageSocket.Listener {
    private static final int CAPACITY = 32;
    private static final Duration PING_AFTER = Duration.ofSeconds(10);
    private static final int MOST_UNANSWERED_PINGS = 6;

    /** A piece of a message, whose first byte has named its channel. */
    record Part(byte channel, ByteBuffer bytes) {}

    private final Queue<Part> parts = new ArrayDeque<>();
    private @Nullable MessageSocket socket;
    private @Nullable Byte channel;
    private boolean owesRequest;
    private boolean ended;
    private int unansweredPings;

    void readFrom(MessageSocket opened) {
        synchronized (this) {
            socket = opened;
        }
        requestIfRoom();
    }

    @Override
    public void onPart(ByteBuffer part, boolean last) {
        synchronized (this) {
            if (channel == null && part.hasRemaining()) {
                channel = part.get();
            }
            if (channel != null && part.hasRemaining() && !ended) {
                parts.add(new Part(
                        channel, ByteBuffer.allocate(part.remaining()).put(part).flip()));
                notifyAll();
            }
            channel = last ? null : channel;
            owesRequest = true;
            unansweredPings = 0;
        }
        requestIfRoom();
    }

    @Override
    public synchronized void onPong() {
        unansweredPings = 0;
    }

    @Override
    public synchronized void onEnd() {
        ended = true;
        notifyAll();
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized boolean isEmpty() {
        return parts.isEmpty();
    }

    /** Waits for the next part; null after the last. */
    @Nullable
    Part take() throws IOException, InterruptedException {
        while (!awaitNews()) {
            ping();
        }
        Part part;
        synchronized (this) {
            part = parts.poll();
        }
        requestIfRoom();
        return part;
    }

    private synchronized boolean awaitNews() throws InterruptedException {
        long end = System.nanoTime() + PING_AFTER.toNanos();
        while (parts.isEmpty() && !ended && end - System.nanoTime() > 0) {
            wait(PING_AFTER.toMillis());
        }
        return !parts.isEmpty() || ended;
    }

    private void ping() throws IOException {
        boolean awaitsPong = socket != null && socket.ping();
        synchronized (this) {
            if (awaitsPong && ++unansweredPings > MOST_UNANSWERED_PINGS) {
                throw new IOException(
                        "the stream has been silent for " + PING_AFTER.toSeconds() * MOST_UNANSWERED_PINGS + "s");
            }
        }
    }

    /** The socket may deliver from within a request, so no lock is held over it. */
    private void requestIfRoom() {
        MessageSocket asked;
        synchronized (this) {
            asked = owesRequest && (ended || parts.size() < CAPACITY) ? socket : null;
            owesRequest &= asked == null;
        }
        if (asked != null) {
            asked.request();
        }
    }
}
