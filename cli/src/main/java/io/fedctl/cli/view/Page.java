package io.fedctl.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Yaml;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Map;

/** A stream of lines for people. Whatever a server or a file put into a text, it cannot drive the terminal. */
public final class Page {
    private final PrintWriter writer;
    private final TextLayout layout;

    Page(OutputStream stream, boolean terminal, Map<String, String> variables) {
        this.writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)));
        this.layout = new TextLayout(writer::print, terminal, variables);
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
        layout.line(colour, text);
    }

    TextLayout layout() {
        return layout;
    }

    void flush() {
        writer.flush();
    }
}
