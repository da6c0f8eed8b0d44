package io.fedctl.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Yaml;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.HexFormat;

/** A stream of lines for people. Whatever a server or a file put into a text, it cannot drive the terminal. */
public final class Page {
    private final PrintWriter writer;
    private final boolean coloured;

    Page(OutputStream stream, boolean coloured) {
        this.writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
        this.coloured = coloured;
    }

    public void line(String text) {
        line(Colour.PLAIN, text);
    }

    /** Prints fedctl's own text, such as help, as it is. */
    public void verbatim(String text) {
        writer.print(text);
    }

    public void json(JsonNode document) {
        Json.print(document, "    ", writer);
        writer.print('\n');
    }

    public void yaml(JsonNode document) {
        Yaml.print(document, writer);
    }

    void line(Colour colour, String text) {
        writer.print(paint(colour, printable(text)) + "\n");
    }

    String paint(Colour colour, String text) {
        return coloured ? colour.paint(text) : text;
    }

    void flush() {
        writer.flush();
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
