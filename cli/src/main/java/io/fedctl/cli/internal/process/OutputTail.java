package io.fedctl.cli.internal.process;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Passes a process's output on as it comes, and remembers the end of it. */
final class OutputTail {
    private static final int LINES = 5;
    private static final int LINE_LENGTH = 200;

    /** A child that the command left running in the background keeps the pipe open, so its end may never come. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Deque<String> lines = new ArrayDeque<>();
    private final Thread pump;

    private OutputTail(BufferedReader reader, Consumer<String> output) {
        pump = new Thread(() -> copy(reader, output), "fedctl-command-output");
        pump.setDaemon(true);
    }

    static OutputTail follow(BufferedReader reader, Consumer<String> output) {
        OutputTail tail = new OutputTail(reader, output);
        tail.pump.start();
        return tail;
    }

    /** Waits for the rest of an ended process's output, and gives the message followed by the last lines. */
    String appendTo(String message) throws InterruptedException {
        pump.join(PATIENCE.toMillis());
        synchronized (lines) {
            return lines.isEmpty() ? message : message + ": " + String.join(" | ", lines);
        }
    }

    private void copy(BufferedReader reader, Consumer<String> output) {
        try (reader) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                remember(line.strip());
                output.accept(line);
            }
        } catch (IOException e) {
            remember("(the rest of the output is lost: " + e.getMessage() + ")");
        }
    }

    private void remember(String line) {
        if (line.isEmpty()) {
            return;
        }
        synchronized (lines) {
            lines.addLast(line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) + "..." : line);
            if (lines.size() > LINES) {
                lines.removeFirst();
            }
        }
    }
}
