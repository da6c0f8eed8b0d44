package io.fedctl.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.karmada.roll.Lease;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A process and all that it starts, in a session of their own that cannot outlive fedctl. A watchdog outside that session
 * ends it when fedctl asks, dies or is suspended, so not even {@code kill -9} leaves a command running for the next driver to
 * run again.
 */
final class Session {
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    /** Longer than the watchdog takes from SIGTERM to SIGKILL. */
    private static final Duration TIME_TO_END = Duration.ofMillis(3500);

    private static final Duration GRACE = Duration.ofMillis(500);

    /** Holds the program back until its watchdog is there. */
    private static final String GATE = "read -r _ && exec \"$@\"";

    private final Process leader;
    private final Process watchdog;

    private Session(Process leader, Process watchdog) {
        this.leader = leader;
        this.watchdog = watchdog;
    }

    /** Starts the builder's command. Its standard input is this text, which must be short enough for a pipe to hold. */
    static Session start(ProcessBuilder builder, String input) throws IOException {
        // Unlike dash, bash hands on exported functions, and variables whose names have dots. With -p it reads no
        // start-up file.
        List<String> shell =
                findProgram("bash").map(bash -> List.of(bash, "-p")).orElse(List.of("sh"));
        Process leader = builder.command(concat(
                        launcher(),
                        shell,
                        List.of("-c", GATE + (input.isEmpty() ? " </dev/null" : ""), "fedctl"),
                        builder.command()))
                .start();
        try (OutputStream gate = leader.getOutputStream()) {
            Process watchdog = new ProcessBuilder(concat(
                            launcher(),
                            List.of("sh", "-c", watchdogScript(), "fedctl-watchdog"),
                            List.of(Long.toString(leader.pid()), Long.toString(Lease.VALID_FOR.toSeconds()))))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            gate.write(("\n" + input).getBytes(UTF_8));
            return new Session(leader, watchdog);
        }
    }

    /** The words that run a program in a new session, which Java cannot do itself. macOS has no setsid, but has perl. */
    static List<String> launcher() {
        return findProgram("setsid")
                .map(List::of)
                .or(() -> findProgram("perl").map(perl -> List.of(perl, "-MPOSIX", "-e", "setsid; exec @ARGV")))
                .orElseThrow(() -> new FedctlException(
                        "fedctl needs setsid to make sure that a command ends when fedctl does; install util-linux"));
    }

    /** Finds a program as a shell does. */
    static Optional<String> findProgram(String program) {
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        Stream<Path> places = program.contains("/")
                ? Stream.of(Path.of(program))
                : Stream.of(path.split(File.pathSeparator, -1)).map(folder -> Path.of(folder, program));
        return places.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(file -> file.toAbsolutePath().toString())
                .findFirst();
    }

    BufferedReader output() {
        return leader.inputReader(UTF_8);
    }

    /**
     * The exit status. Only a command that has succeeded may leave something running, since any other is run again.
     *
     * @param wanted while it is false, the watchdog hears nothing
     */
    int await(BooleanSupplier wanted) throws InterruptedException {
        boolean succeeded = false;
        try {
            while (!leader.waitFor(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)) {
                if (wanted.getAsBoolean()) {
                    beat();
                }
            }
            succeeded = leader.exitValue() == 0;
            return leader.exitValue();
        } finally {
            if (succeeded) {
                dismissWatchdog();
            } else {
                end();
            }
        }
    }

    private void beat() {
        try {
            watchdog.getOutputStream().write('\n');
            watchdog.getOutputStream().flush();
        } catch (IOException gone) {
            // Somebody has killed the watchdog. The command may still finish, and end() finds its descendants.
        }
    }

    private void dismissWatchdog() {
        watchdog.toHandle().destroyForcibly();
        closeWatchdogInput();
    }

    /** Descendants that have left the session are listed first, because the children of a dead process cannot be found. */
    private void end() {
        List<ProcessHandle> family = Stream.concat(Stream.of(leader.toHandle()), leader.descendants())
                .toList();
        closeWatchdogInput();
        awaitExit(List.of(watchdog.toHandle()), TIME_TO_END);
        family.forEach(ProcessHandle::destroy);
        awaitExit(family, GRACE);
        family.forEach(ProcessHandle::destroyForcibly);
        awaitExit(family, GRACE);
    }

    private void closeWatchdogInput() {
        try {
            watchdog.getOutputStream().close();
        } catch (IOException gone) {
            // Its input is closed all the same.
        }
    }

    private static void awaitExit(List<ProcessHandle> processes, Duration longest) {
        CompletableFuture.allOf(processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, longest.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private static String watchdogScript() throws IOException {
        try (InputStream in = requireNonNull(Session.class.getResourceAsStream("watchdog.sh"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @SafeVarargs
    private static List<String> concat(List<String>... parts) {
        List<String> words = new ArrayList<>();
        for (List<String> part : parts) {
            words.addAll(part);
        }
        return words;
    }
}
