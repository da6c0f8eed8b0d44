package io.fedctl.patch.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.fedctl.kube.exec.ExecSession;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** One run of rsync: a client in the source's Pod, a server in the target's, and their bytes carried between them. */
final class Relay {
    /** With 23 and 24 rsync has gone through all files, though some could not be read or have vanished. */
    static final Set<Integer> RAN_TO_END = Set.of(0, 23, 24);

    private static final int BUFFER_BYTES = 128 << 10;
    private static final int LONGEST_COMMAND = 1024;
    private static final Pattern READ = Pattern.compile("fedctl-read [0-9]{1,18}");

    /** The source names the target's command, and gets no more than a receiver for the volume. */
    private static final Pattern SERVER = Pattern.compile(
            "rsync --server -[A-Za-z]+\\.[A-Za-z]*"
                    + "( (--(delete|inplace|partial|numeric-ids|compress-level=1|modify-window=-1|log-format=(%i|X))|-@-1))* \\. \\./?");

    private final MoverPod source;
    private final MoverPod target;
    private final Messages messages = new Messages();
    private final AtomicLong carried = new AtomicLong();
    private final AtomicLong readAtSource = new AtomicLong();
    private final AtomicLong readAtTarget = new AtomicLong();

    Relay(MoverPod source, MoverPod target) {
        this.source = source;
        this.target = target;
    }

    /**
     * Returns 0 if both ends have exited with it, and else the worse status.
     *
     * @param onBeat is called about once a second
     * @throws IOException if a stream was cut
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands both back.
    int run(List<String> options, Mover.Supervisor supervisor, Runnable onBeat)
            throws IOException, InterruptedException, Refusal {
        ExecutorService threads = Executors.newFixedThreadPool(2, work -> new Thread(work, "fedctl-relay"));
        supervisor.requireStillDue();
        try (ExecSession client = source.start("send", options, listener(readAtSource, onBeat))) {
            List<String> arguments = serverArguments(client);
            supervisor.requireStillDue();
            try (ExecSession server = target.start("receive", arguments, listener(readAtTarget, onBeat))) {
                CompletionService<Integer> ends = new ExecutorCompletionService<>(threads);
                ends.submit(() -> carry(client, server));
                ends.submit(() -> carry(server, client));
                int first = statusOf(ends.take());
                // An end whose peer has failed may wait for ever.
                Future<Integer> other = ends.poll(RAN_TO_END.contains(first) ? 60 : 2, SECONDS);
                if (other == null && RAN_TO_END.contains(first)) {
                    throw new IOException("one end of rsync did not finish");
                }
                int second = other == null ? first : statusOf(other);
                return first == 0 || !RAN_TO_END.contains(second) ? second : first;
            }
        } finally {
            threads.shutdownNow();
        }
    }

    Messages messages() {
        return messages;
    }

    long carried() {
        return carried.get();
    }

    long readAtSource() {
        return readAtSource.get();
    }

    long readAtTarget() {
        return readAtTarget.get();
    }

    private Consumer<String> listener(AtomicLong read, Runnable onBeat) {
        return line -> {
            if (READ.matcher(line).matches()) {
                read.set(Long.parseLong(line.substring(line.indexOf(' ') + 1)));
                onBeat.run();
            } else {
                messages.add(line);
            }
        };
    }

    private List<String> serverArguments(ExecSession client) throws IOException, InterruptedException, Refusal {
        ByteBuffer line = ByteBuffer.allocate(LONGEST_COMMAND);
        do {
            if (line.position() == LONGEST_COMMAND || !client.read(line.limit(line.position() + 1))) {
                throw new IOException("rsync did not start: " + messages);
            }
        } while (line.get(line.position() - 1) != '\n');
        return serverArguments(UTF_8.decode(line.flip()).toString().strip());
    }

    static List<String> serverArguments(String command) throws Refusal {
        if (!SERVER.matcher(command).matches()) {
            throw new Refusal("the source's rsync asks for a command that fedctl does not know: " + command);
        }
        List<String> words = List.of(command.split(" ", -1));
        return words.subList(1, words.size());
    }

    /** Once the far end has gone, its own reader says why. This one reads on, for its own end's last words. */
    private int carry(ExecSession from, ExecSession to) throws IOException, InterruptedException {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        boolean open = true;
        while (from.read(buffer.clear())) {
            open = open && deliver(buffer.flip(), to);
        }
        return from.exitStatus();
    }

    private boolean deliver(ByteBuffer bytes, ExecSession to) throws InterruptedException {
        try {
            carried.addAndGet(bytes.remaining());
            to.write(bytes);
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    private static int statusOf(Future<Integer> end) throws IOException, InterruptedException {
        try {
            return end.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cut ? cut : new IOException(e.getCause());
        }
    }
}
