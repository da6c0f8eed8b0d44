package io.fedctl.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** How many columns the terminal has. */
final class TerminalWidth {
    private static final int USUAL = 80;
    private static final int NARROWEST = 40;

    private TerminalWidth() {}

    /** Java cannot ask a terminal, so without {@code COLUMNS} this starts a process. */
    static int of(Map<String, String> variables) {
        return Math.max(
                NARROWEST,
                columns(variables.getOrDefault("COLUMNS", ""))
                        .or(TerminalWidth::askStty)
                        .orElse(USUAL));
    }

    private static Optional<Integer> askStty() {
        try (BufferedReader answer = new ProcessBuilder("stty", "size")
                .redirectInput(new File("/dev/tty"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader(UTF_8)) {
            return answer.lines().findFirst().flatMap(size -> columns(size.substring(size.indexOf(' ') + 1)));
        } catch (IOException noTerminal) {
            return Optional.empty();
        }
    }

    private static Optional<Integer> columns(String text) {
        return text.matches("[1-9][0-9]{0,3}") ? Optional.of(Integer.valueOf(text)) : Optional.empty();
    }
}
