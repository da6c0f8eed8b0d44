package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentType;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.CommentToken;
import org.yaml.snakeyaml.tokens.Token;

/** Rewrites only the changed entries in the YAML text of one object, so that comments and layout stay. */
final class YamlSplice {
    private record Cut(int start, int end, String replacement) {}

    private final String text;
    private final List<Cut> cuts = new ArrayList<>();

    private YamlSplice(String text) {
        this.text = text;
    }

    /** Rewrites an object whose text starts in the given column of its first line. */
    static String rewrite(String objectText, int column, JsonNode before, JsonNode after) {
        String body = objectText.stripTrailing();
        YamlSplice splice = new YamlSplice(" ".repeat(column) + body);
        Optional<Field> root = parseAlone(splice.text).filter(field -> isBlockMapping(field, after));
        if (root.isPresent()) {
            splice.mapping(root.get(), before, after);
        } else {
            splice.cut(column, splice.text.length(), indent(Yaml.render(after, body.startsWith("{")), column));
        }
        return splice.result().substring(column) + objectText.substring(body.length());
    }

    /** Empty if the text has an alias to an anchor outside it. */
    private static Optional<Field> parseAlone(String text) {
        try {
            return Field.documents(new Source("", text.getBytes(UTF_8))).stream()
                    .findFirst();
        } catch (FedctlException foreignAlias) {
            return Optional.empty();
        }
    }

    /** Whether the field's entries all stand in the text, on lines of their own, and some remain. */
    private static boolean isBlockMapping(Field field, JsonNode after) {
        return field.json().isObject()
                && after.isObject()
                && !after.isEmpty()
                && place(field).value().style() == Span.Style.BLOCK
                && field.entries().values().stream().allMatch(entry -> entry.place() != null);
    }

    private void mapping(Field mapping, JsonNode before, JsonNode after) {
        int column = 0;
        for (Map.Entry<String, Field> entry : mapping.entries().entrySet()) {
            String key = entry.getKey();
            Field field = entry.getValue();
            int start = offset(requireNonNull(place(field).key()).start());
            column = start - text.lastIndexOf('\n', start) - 1;
            if (after.path(key).equals(before.get(key))) {
                continue;
            }
            if (!after.has(key)) {
                remove(start, column, end(field));
            } else if (isBlockMapping(field, after.get(key))) {
                mapping(field, before.path(key), after.get(key));
            } else {
                boolean flow = place(field).value().style() == Span.Style.FLOW
                        && !field.json().isEmpty();
                cut(start, end(field), indent(entry(key, after.get(key), flow), column));
            }
        }
        int end = lineEnd(end(mapping));
        for (Map.Entry<String, JsonNode> added : after.properties()) {
            if (!before.has(added.getKey())) {
                cut(end, end, indent("\n" + entry(added.getKey(), added.getValue(), false), column));
            }
        }
    }

    private void remove(int start, int column, int end) {
        cut(Math.max(0, start - column - 1), lineEnd(end), "");
    }

    private void cut(int start, int end, String replacement) {
        if (hasComment(text.substring(start, end))) {
            throw new FedctlException("this change would drop a comment inside the field that it rewrites;"
                    + " move the comment above that field, or edit the file by hand");
        }
        cuts.add(new Cut(start, end, replacement));
    }

    private String result() {
        cuts.sort(comparingInt(Cut::start));
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Cut cut : cuts) {
            out.append(text, copied, cut.start()).append(cut.replacement());
            copied = cut.end();
        }
        return out.append(text, copied, text.length()).toString();
    }

    private static String entry(String key, JsonNode value, boolean flow) {
        return flow
                ? Yaml.render(TextNode.valueOf(key), false) + ": " + Yaml.render(value, true)
                : Yaml.render(Json.object().set(key, value), false);
    }

    private static String indent(String lines, int column) {
        return lines.replace("\n", "\n" + " ".repeat(column));
    }

    private static boolean hasComment(String yaml) {
        if (!yaml.contains("#")) {
            return false;
        }
        try {
            ScannerImpl scanner = new ScannerImpl(new StreamReader(yaml), new LoaderOptions().setProcessComments(true));
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                if (scanner.getToken() instanceof CommentToken comment
                        && comment.getCommentType() != CommentType.BLANK_LINE) {
                    return true;
                }
            }
            return false;
        } catch (org.yaml.snakeyaml.error.YAMLException cannotTell) {
            return true;
        }
    }

    private static Field.Place place(Field field) {
        return requireNonNull(field.place());
    }

    /** The end of a value, before the line breaks that a block scalar takes with it. */
    private int end(Field field) {
        return text.substring(0, offset(place(field).value().end()))
                .stripTrailing()
                .length();
    }

    private int lineEnd(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private int offset(int codePoints) {
        return text.offsetByCodePoints(0, codePoints);
    }
}
