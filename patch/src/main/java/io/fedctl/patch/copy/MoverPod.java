package io.fedctl.patch.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.kube.exec.ExecSession;
import io.fedctl.patch.fleet.Fleet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A mover Pod that runs, and the functions of {@code mover.sh} in it. */
record MoverPod(Fleet member, MoverManifest manifest, Mover.Supervisor supervisor) {
    private static final String SCRIPT = script();
    private static final Pattern SURVEY =
            Pattern.compile("([0-9]{1,18}) ([0-9]{1,18}) ([0-9]{1,18}) ([0-9]{1,12})\\.([0-9]{9})[0-9]*\n");
    private static final int NOT_FOUND = 127;

    /**
     * What a volume holds.
     *
     * @param entries without the root, and without an empty lost+found
     * @param links the sum of every file's count of hard links
     * @param whole whether every folder could be read
     */
    record Survey(long bytes, long entries, long links, Instant lastChange, boolean whole) {}

    ExecSession start(String function, List<String> arguments, Consumer<String> errors) {
        List<String> command = Stream.concat(Stream.of("sh", "-c", SCRIPT, "mover", function), arguments.stream())
                .toList();
        return member.exec(manifest.ref(), MoverManifest.CONTAINER, command, errors);
    }

    Survey survey() throws IOException, InterruptedException, Refusal {
        return survey("survey");
    }

    /** Makes what was written durable, and then surveys. */
    Survey flush() throws IOException, InterruptedException, Refusal {
        return survey("flush");
    }

    /** Deletes the files that have several names. */
    void unlinkShared() throws IOException, InterruptedException, Refusal {
        Messages errors = new Messages();
        if (call("unlink_shared", ByteBuffer.allocate(1), errors) != 0) {
            throw failure(errors);
        }
    }

    private Survey survey(String function) throws IOException, InterruptedException, Refusal {
        Messages errors = new Messages();
        ByteBuffer output = ByteBuffer.allocate(256);
        int status = call(function, output, errors);
        Matcher found = SURVEY.matcher(UTF_8.decode(output.flip()));
        if (!found.matches()) {
            errors.refuseIfLasting(manifest.pass());
            throw failure(errors);
        }
        long[] numbers = Stream.of(1, 2, 3, 4, 5)
                .map(found::group)
                .mapToLong(Long::parseLong)
                .toArray();
        return new Survey(
                numbers[0], numbers[1], numbers[2], Instant.ofEpochSecond(numbers[3], numbers[4]), status == 0);
    }

    private int call(String function, ByteBuffer output, Messages errors)
            throws IOException, InterruptedException, Refusal {
        try (ExecSession session = start(function, List.of(), line -> hear(line, errors))) {
            boolean more = true;
            while (more) {
                more = session.read(output);
            }
            if (session.exitStatus() == NOT_FOUND) {
                throw new Refusal("the image " + manifest.image()
                        + " needs rsync, GNU find and awk, as in examples/mover/Containerfile: " + errors);
            }
            return session.exitStatus();
        }
    }

    private void hear(String line, Messages errors) {
        if (line.equals("fedctl-surveying")) {
            supervisor.progress(0, 0);
        } else {
            errors.add(line);
        }
    }

    private IOException failure(Messages errors) {
        return new IOException("the mover on " + manifest.cluster() + " failed: " + errors);
    }

    /** It travels in each request's URL, so its comments stay behind. */
    private static String script() {
        try (InputStream text = Objects.requireNonNull(MoverPod.class.getResourceAsStream("mover.sh"))) {
            return new String(text.readAllBytes(), UTF_8).replaceAll("(?m)^ *(#.*\n|\n)?", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
