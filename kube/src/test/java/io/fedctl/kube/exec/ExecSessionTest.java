package io.fedctl.kube.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.fedctl.kube.http.MessageSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The framings and stalls that a real server cannot be made to produce. */
class ExecSessionTest {
    private final List<String> errors = new ArrayList<>();
    private final Socket socket = new Socket();
    private final ExecSession session = new ExecSession(socket::open, errors::add);

    @Test
    void keepsTheStreamsApartHoweverMessagesAreSplit() throws Exception {
        socket.deliver("\1", "", "ou", "\2t");
        socket.deliver("", "\2first\nsec");
        socket.deliver("\2ond");
        socket.deliver(
                "\3{\"status\": \"Failure\", \"details\": ",
                "{\"causes\": [{\"reason\": \"ExitCode\", \"message\": \"23\"}]}}");

        assertThat(output()).isEqualTo("ou\2t");
        assertThat(errors).containsExactly("first", "second");
        assertThat(session.exitStatus()).isEqualTo(23);
    }

    @Test
    void aStreamThatEndsWithoutAStatusHasNotSucceeded() throws Exception {
        socket.deliver("\1all there is");
        socket.listener.onEnd();

        assertThat(output()).isEqualTo("all there is");
        assertThatIOException().isThrownBy(session::exitStatus).withMessageContaining("cut");
    }

    @Test
    void stopsReadingTheSocketUntilItsOutputIsRead() throws Exception {
        for (int sent = 0; socket.demand > 0; sent++) {
            assertThat(sent).isLessThan(100);
            socket.deliver("\1x");
        }

        session.read(ByteBuffer.allocate(1));

        assertThat(socket.demand).isOne();
    }

    @Test
    void aWriteThatCannotLeaveFailsWithTheStream() {
        socket.listener.onEnd();

        assertThatIOException().isThrownBy(() -> session.write(ByteBuffer.allocate(1)));
    }

    private String output() throws Exception {
        StringBuilder text = new StringBuilder();
        ByteBuffer buffer = ByteBuffer.allocate(3);
        while (session.read(buffer.clear())) {
            text.append(UTF_8.decode(buffer.flip()));
        }
        return text.toString();
    }

    private static final class Socket implements MessageSocket {
        private Listener listener;
        private int demand = 1;

        MessageSocket open(Listener events) {
            listener = events;
            return this;
        }

        void deliver(String... parts) {
            for (int i = 0; i < parts.length; i++) {
                assertThat(demand--).isPositive();
                listener.onPart(UTF_8.encode(parts[i]), i == parts.length - 1);
            }
        }

        @Override
        public CompletableFuture<?> send(ByteBuffer message) {
            return new CompletableFuture<>();
        }

        @Override
        public void request() {
            demand++;
        }

        @Override
        public boolean ping() {
            return true;
        }

        @Override
        public void abort() {}
    }
}
