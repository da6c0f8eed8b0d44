package io.fedctl.api.text;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * A file of Kubernetes objects, as JSON or YAML: single objects, lists with {@code items}, or several documents. Items
 * are handed over one at a time, so that a large file's tree is never in memory as a whole.
 */
public final class Manifest {
    /** The place of one object in its file. */
    public static final class Slot {
        private final Span span;

        private Slot(Span span) {
            this.span = span;
        }

        public int line() {
            return span.line();
        }
    }

    /** Receives a file's content in order: a document's items, then that document with its {@code items} emptied. */
    public interface Sink {
        void item(JsonNode item, Slot slot);

        void document(JsonNode document, Slot slot);
    }

    /** One object to be written back. Its trees are asked for when its turn comes. */
    public record Replacement(Slot slot, Supplier<JsonNode> before, Supplier<JsonNode> after) {}

    private static final String ITEMS = "items";

    private Manifest() {}

    /**
     * Reads the source into a sink. Each of several dumps that were joined with no {@code ---} is a document, and so is
     * each element of a bare array. A file that starts as JSON and turns out to be YAML takes a second sink.
     */
    public static <S extends Sink> S read(Source source, Supplier<S> sinks) {
        return read(source, YamlDialect.DUMP, sinks);
    }

    private static <S extends Sink> S read(Source source, YamlDialect dialect, Supplier<S> sinks) {
        if (!source.looksLikeJson()) {
            return readYaml(source, dialect, sinks.get());
        }
        try (JsonParser parser = Json.parser(source.reader())) {
            try {
                return readJson(parser, dialect, sinks.get());
            } catch (JsonProcessingException notJson) {
                return readYamlAfterAll(
                        source, dialect, sinks.get(), parser.currentLocation().getLineNr(), notJson);
            }
        } catch (IOException e) {
            throw source.undecodable();
        }
    }

    /** All of a file's documents, each after its items. */
    public static List<JsonNode> documents(Source source) {
        final class Documents implements Sink {
            private final List<JsonNode> found = new ArrayList<>();

            @Override
            public void item(JsonNode item, Slot slot) {
                found.add(item);
            }

            @Override
            public void document(JsonNode document, Slot slot) {
                found.add(document);
            }
        }
        return read(source, YamlDialect.KUBERNETES, Documents::new).found;
    }

    /** The source's text with these objects replaced and every other character as it was. */
    public static String rewrite(Source source, Collection<Replacement> replacements) {
        String text = source.text();
        String lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder out = new StringBuilder(text.length());
        int copied = 0;
        int copiedInSpanUnits = 0;
        for (Replacement each : replacements.stream()
                .sorted(comparingInt(r -> r.slot().span.start()))
                .toList()) {
            Span span = each.slot().span;
            boolean json = span.style() == Span.Style.JSON;
            int start = json ? span.start() : text.offsetByCodePoints(copied, span.start() - copiedInSpanUnits);
            int end = json ? span.end() : text.offsetByCodePoints(start, span.end() - span.start());
            // A comment on the object's last line must stay on that line.
            while (span.style() == Span.Style.BLOCK
                    && end < text.length()
                    && text.charAt(end - 1) != '\n'
                    && "\r\n".indexOf(text.charAt(end)) < 0) {
                end++;
            }
            int column = json ? 0 : start - text.lastIndexOf('\n', start) - 1;
            String old = text.substring(start, end).replace(lineBreak, "\n");
            String fresh = json
                    ? renderJson(old, each.after().get())
                    : Field.at(
                            source.name() + ":" + span.line(),
                            () -> YamlSplice.rewrite(
                                    old,
                                    column,
                                    each.before().get(),
                                    each.after().get()));
            out.append(text, copied, start).append(fresh.replace("\n", lineBreak));
            copied = end;
            copiedInSpanUnits = span.start() + text.codePointCount(start, end);
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** Lays an object out with the indentation of the text that it replaces. */
    private static String renderJson(String old, JsonNode object) {
        List<String> lines = old.lines().toList();
        if (lines.size() < 3) {
            return Json.compact(object);
        }
        String margin = indentOf(lines.get(lines.size() - 1));
        String inner = indentOf(lines.get(1));
        StringWriter out = new StringWriter();
        Json.print(object, inner.length() > margin.length() ? inner.substring(margin.length()) : "  ", out);
        return out.toString().replace("\n", "\n" + margin);
    }

    private static String indentOf(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private static <S extends Sink> S readYamlAfterAll(
            Source source, YamlDialect dialect, S sink, int line, JsonProcessingException notJson) {
        try {
            return readYaml(source, dialect, sink);
        } catch (FedctlException notYaml) {
            String problem = notJson.getOriginalMessage().replaceFirst("(?s)(:|, from| \\(start marker).*", "");
            throw NoBreakSpaces.between(source, line, line)
                    .filter(unused -> problem.contains("code 160"))
                    .orElseGet(() -> source.error(
                            line,
                            "invalid JSON: " + problem + (problem.contains("(") && !problem.endsWith(")") ? ")" : "")));
        }
    }

    private static <S extends Sink> S readYaml(Source source, YamlDialect dialect, S sink) {
        YamlParser.parse(source, dialect, (path, value, key, span) -> {
            List<String> inside = dialect.inDocument(path);
            boolean item = key == null && inside.size() == 2 && inside.get(0).equals(ITEMS);
            boolean document = key == null && inside.isEmpty();
            if (item) {
                sink.item(value, new Slot(span));
            } else if (document && !value.isNull()) {
                boolean bare = dialect == YamlDialect.DUMP && path.isEmpty() && value.isArray();
                sink.document(bare ? emptyList() : value, new Slot(span));
            }
            return !item && !document;
        });
        return sink;
    }

    private static <S extends Sink> S readJson(JsonParser parser, YamlDialect dialect, S sink) throws IOException {
        while (parser.nextToken() != null) {
            JsonLocation start = parser.currentTokenLocation();
            boolean bare = dialect == YamlDialect.DUMP && parser.isExpectedStartArrayToken();
            sink.document(bare ? readBareArray(parser, sink) : readDocument(parser, sink), slot(start, parser));
        }
        return sink;
    }

    private static JsonNode readBareArray(JsonParser parser, Sink sink) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonLocation start = parser.currentTokenLocation();
            sink.document(readDocument(parser, sink), slot(start, parser));
        }
        return emptyList();
    }

    /** What is left of a bare array once its elements are handed over. */
    private static JsonNode emptyList() {
        return Json.object().put("apiVersion", "v1").put("kind", "List").set(ITEMS, Json.array());
    }

    private static JsonNode readDocument(JsonParser parser, Sink sink) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            return Json.read(parser);
        }
        ObjectNode document = Json.object();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = Json.newField(parser, document);
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(ITEMS)) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    JsonLocation start = parser.currentTokenLocation();
                    sink.item(Json.read(parser), slot(start, parser));
                }
                document.putArray(ITEMS);
            } else {
                document.set(name, Json.read(parser));
            }
        }
        return document;
    }

    private static Slot slot(JsonLocation start, JsonParser atLastToken) {
        int end = (int) atLastToken.currentTokenLocation().getCharOffset() + 1;
        return new Slot(new Span(Span.Style.JSON, start.getLineNr(), (int) start.getCharOffset(), end));
    }
}
