package io.fedctl.kube.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.kube.http.MessageSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A command that runs in a container. One thread may read while another writes, and each waits for the far end, so little is ever
 * held in memory. An {@link IOException} means that the stream was cut; the command may still run.
 */
public final class ExecSession implements AutoCloseable {
    /** Every kubelet speaks it. The next version only adds a way to close standard input. */
    public static final String PROTOCOL = "v4.channel.k8s.io";

    private static final byte STDIN = 0;
    private static final byte STDOUT = 1;
    private static final byte STDERR = 2;
    private static final byte STATUS = 3;
    private static final int LONGEST_TEXT = 8192;

    private final Inbox inbox = new Inbox();
    private final MessageSocket socket;
    private final Consumer<String> errors;
    private final ByteArrayOutputStream errorLine = new ByteArrayOutputStream();
    private final ByteArrayOutputStream status = new ByteArrayOutputStream();
    private ByteBuffer unread = ByteBuffer.allocate(0);

    /**
     * Connects.
     *
     * @param errors is given each line of standard error, during {@link #read}
     */
    public ExecSession(Function<MessageSocket.Listener, MessageSocket> connect, Consumer<String> errors) {
        this.errors = errors;
        this.socket = connect.apply(inbox);
        inbox.readFrom(socket);
    }

    /** Waits for standard output, and fills the buffer with as much as has arrived. False once there is no more. */
    public boolean read(ByteBuffer into) throws IOException, InterruptedException {
        int start = into.position();
        while (into.hasRemaining()) {
            if (unread.hasRemaining()) {
                int length = Math.min(unread.remaining(), into.remaining());
                into.put(unread.slice(unread.position(), length));
                unread.position(unread.position() + length);
            } else if ((into.position() > start && inbox.isEmpty()) || !receive()) {
                break;
            }
        }
        return into.position() > start;
    }

    /** The status arrives last, so nothing is lost with a connection that breaks after it. */
    private boolean receive() throws IOException, InterruptedException {
        Inbox.Part part = status().isObject() ? null : inbox.take();
        if (part == null) {
            endErrorLine();
            return false;
        }
        switch (part.channel()) {
            case STDOUT -> unread = part.bytes();
            case STDERR -> splitErrors(part.bytes());
            case STATUS ->
                status.write(
                        part.bytes().array(),
                        0,
                        status.size() < LONGEST_TEXT ? part.bytes().limit() : 0);
            default -> throw new IOException("the server sent the unknown channel " + part.channel());
        }
        return true;
    }

    private void splitErrors(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            byte next = bytes.get();
            if (next == '\n') {
                endErrorLine();
            } else if (errorLine.size() < LONGEST_TEXT) {
                errorLine.write(next);
            }
        }
    }

    private void endErrorLine() {
        if (errorLine.size() > 0) {
            errors.accept(errorLine.toString(UTF_8));
            errorLine.reset();
        }
    }

    /** Sends to standard input, and returns once the connection has taken it. */
    public void write(ByteBuffer bytes) throws IOException, InterruptedException {
        CompletableFuture<?> sent = socket.send(
                ByteBuffer.allocate(1 + bytes.remaining()).put(STDIN).put(bytes).flip());
        try {
            while (!hasLeft(sent)) {
                if (inbox.hasEnded()) {
                    throw new IOException("the stream has ended");
                }
            }
        } finally {
            sent.cancel(false);
        }
    }

    private static boolean hasLeft(CompletableFuture<?> sent) throws IOException, InterruptedException {
        try {
            sent.get(1, SECONDS);
            return true;
        } catch (TimeoutException notYet) {
            return false;
        } catch (ExecutionException e) {
            throw new IOException("the stream was cut", e);
        }
    }

    /** The command's, once {@link #read} has returned false. */
    public int exitStatus() throws IOException {
        JsonNode json = status();
        if (Json.text(json, "status").equals("Success")) {
            return 0;
        }
        return json.at("/details/causes")
                .valueStream()
                .filter(cause -> Json.text(cause, "reason").equals("ExitCode"))
                .map(cause -> cause.path("message").asInt(-1))
                .findFirst()
                .orElseThrow(() ->
                        new IOException(json.path("message").asText("the stream was cut before the command ended")));
    }

    private JsonNode status() {
        return status.size() == 0 ? Json.array() : Json.tryParse(status.toByteArray());
    }

    @Override
    public void close() {
        inbox.onEnd();
        socket.abort();
    }
}
