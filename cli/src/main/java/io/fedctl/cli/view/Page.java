package io.fedctl.cli.view;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A stream of text for people. On a terminal it has colours and a width, and elsewhere neither. Whatever a server or a file
 * put into a text, it cannot drive the terminal.
 */
public final class Page {
    /** A command that a sentence ends with, after a colon. */
    private static final String COMMAND = "(?<=: )(?:kubectl|fedctl (?:drain|restore|roll|undo|wait)) [^;]*;?";

    private final PrintWriter writer;
    private final boolean terminal;
    private final boolean coloured;
    private final Map<String, String> variables;
    private int width;

    Page(Writer writer, boolean terminal, Map<String, String> variables) {
        this.writer = new PrintWriter(writer);
        this.terminal = terminal;
        this.variables = variables;
        this.coloured = terminal
                && !"dumb".equals(variables.get("TERM"))
                && variables.getOrDefault("NO_COLOR", "").isEmpty();
    }

    public void line(String text) {
        line(Colour.PLAIN, text);
    }

    void line(Colour colour, String text) {
        verbatim(paint(colour, printable(text)) + "\n");
    }

    /** The text, cut short with an ellipsis if it is wider than the terminal. */
    String fit(String text) {
        String shown = printable(text);
        return length(shown) <= width()
                ? shown
                : shown.substring(0, shown.offsetByCodePoints(0, Math.max(0, width() - 3))) + "...";
    }

    boolean isTerminal() {
        return terminal;
    }

    /** Found out only when it is first needed. */
    int width() {
        if (width == 0) {
            width = terminal ? TerminalWidth.of(variables) : Integer.MAX_VALUE;
        }
        return width;
    }

    void paragraph(int indent, Colour colour, String text) {
        wrap(printable(text), width() - indent)
                .forEach(row -> verbatim(" ".repeat(indent) + paint(colour, row) + "\n"));
    }

    /** A coloured label, and a text that hangs beside it. */
    void entry(Colour colour, String label, String text) {
        int indent = length(label) + 2;
        String lead = paint(colour, label) + "  ";
        for (String row : wrap(printable(text), width() - indent)) {
            verbatim(lead + row + "\n");
            lead = " ".repeat(indent);
        }
    }

    /** A command line, which stays one line however narrow the terminal is, so that it can be pasted. */
    void command(int indent, String command) {
        verbatim(" ".repeat(indent) + paint(Colour.CYAN, printable(command)) + "\n");
    }

    /** Prints fedctl's own text, such as help, as it is. */
    public void verbatim(String text) {
        writer.print(text);
    }

    PrintWriter writer() {
        return writer;
    }

    String paint(Colour colour, String text) {
        return coloured ? colour.paint(text) : text;
    }

    /** Breaks a text between words, and inside one that is longer than a row, but never inside a command. */
    static List<String> wrap(String text, int width) {
        if (length(text) <= width) {
            return List.of(text);
        }
        return fill(
                Pattern.compile(COMMAND + "|\\S{1," + Math.max(1, width) + "}")
                        .matcher(text)
                        .results()
                        .map(word -> word.group())
                        .toList(),
                width);
    }

    private static List<String> fill(List<String> words, int width) {
        List<String> rows = new ArrayList<>();
        String row = "";
        for (String word : words) {
            if (!row.isEmpty() && length(row) + 1 + length(word) > width) {
                rows.add(row);
                row = "";
            }
            row = row.isEmpty() ? word : row + " " + word;
        }
        rows.add(row);
        return rows;
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Shows line breaks, escape codes and direction overrides as escapes. */
    static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
            if (c == '\n') {
                safe.append("\\n");
            } else if (Character.isISOControl(c) || reorders) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }
}
