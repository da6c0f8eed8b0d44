package io.fedctl.api.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds JSON trees from SnakeYAML's events, with aliases and {@code <<} merges. */
final class YamlParser {
    /** Sees each value as it is completed. */
    interface Visitor {
        /**
         * Returns whether the value's parent keeps it.
         *
         * @param path the keys and indexes that lead to the value; empty for a document
         * @param key where the value's key stands, if it has one
         */
        boolean visit(List<String> path, JsonNode value, @Nullable Span key, Span span);
    }

    private record Anchor(JsonNode value, long size, int height) {}

    /** Aliases may add this many nodes, plus a multiple of those that are written out. */
    private static final long ALIAS_ALLOWANCE = 1_000_000;

    private static final int ALIAS_FACTOR = 20;
    /** SnakeYAML takes quadratic time over one line. No Kubernetes object is as long as this. */
    private static final int MAX_LINE_BYTES = 2 << 20;

    private final Source source;
    private final YamlDialect dialect;
    private final Visitor visitor;
    private final Parser events;
    private final Map<String, Anchor> anchors = new HashMap<>();
    private final List<String> path = new ArrayList<>();
    /** Stands in for the start of a dump that follows another with no {@code ---}, of which SnakeYAML knows nothing. */
    private @Nullable Event nextDump;

    private long written;
    private long aliased;
    private int deepest;
    private int end;

    private YamlParser(Source source, YamlDialect dialect, Visitor visitor) {
        this.source = source;
        this.dialect = dialect;
        this.visitor = visitor;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        this.events = new ParserImpl(new StreamReader(source.reader()), options);
    }

    static void parse(Source source, YamlDialect dialect, Visitor visitor) {
        if (source.longestLine() > MAX_LINE_BYTES) {
            throw new FedctlException(
                    source.name() + " has a line of over 2 MiB, the limit for YAML; is it the right file?");
        }
        try {
            new YamlParser(source, dialect, visitor).documents();
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            int from = e.getContextMark() == null
                    ? line - 1
                    : Math.min(line - 1, e.getContextMark().getLine() + 1);
            // SnakeYAML's own message quotes the file, which may hold secrets.
            throw NoBreakSpaces.between(source, from, line)
                    .orElseGet(() -> source.error(line, "invalid YAML: " + e.getProblem()));
        } catch (YAMLException e) {
            throw e.getCause() instanceof CharacterCodingException
                    ? source.undecodable()
                    : new FedctlException(source.name() + " is not YAML or JSON: " + e.getMessage(), e);
        }
    }

    private void documents() {
        events.getEvent();
        while (!events.getEvent().is(Event.ID.StreamEnd)) {
            do {
                value(null);
            } while (nextDump != null);
            events.getEvent();
        }
    }

    /** Reads the next value; null if the visitor took it away. */
    private @Nullable JsonNode value(@Nullable Span key) {
        Event first = nextDump == null ? events.getEvent() : nextDump;
        nextDump = null;
        long sizeBefore = written++ + aliased;
        int deepestBefore = deepest;
        deepest = 0;
        descend(first, 0);
        JsonNode value;
        if (first instanceof CollectionStartEvent start) {
            value = start.is(Event.ID.MappingStart) ? mapping(path.isEmpty() && !start.isFlow()) : sequence();
            if (nextDump == null) {
                Event last = events.getEvent();
                end = start.isFlow() ? last.getEndMark().getIndex() : end;
            }
        } else {
            value = first instanceof AliasEvent alias ? resolve(alias) : scalar((ScalarEvent) first);
            end = first.getEndMark().getIndex();
        }
        String anchor = ((NodeEvent) first).getAnchor();
        if (anchor != null && !(first instanceof AliasEvent)) {
            anchors.put(anchor, new Anchor(value, written + aliased - sizeBefore, deepest - path.size()));
        }
        deepest = Math.max(deepest, deepestBefore);
        return visitor.visit(path, value, key, span(first, end)) ? value : null;
    }

    private ObjectNode mapping(boolean top) {
        boolean repeated = false;
        ObjectNode object = Json.object();
        ObjectNode merged = Json.object();
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            // After a repeated key it is unclear where the next dump began.
            if (top
                    && !repeated
                    && events.peekEvent() instanceof ScalarEvent next
                    && dialect.beginsNextDump(next.getValue(), object)) {
                nextDump = new MappingStartEvent(
                        null, null, true, next.getStartMark(), next.getStartMark(), FlowStyle.BLOCK);
                break;
            }
            Event event = events.getEvent();
            if (!(event instanceof ScalarEvent key)) {
                throw error(event, "a key must be plain text; is a template left unexpanded?");
            }
            if (key.isPlain() && NoBreakSpaces.standsForSyntax(key.getValue())) {
                throw error(key, NoBreakSpaces.PROBLEM);
            }
            JsonNode value = child(key.getValue(), span(key, key.getEndMark().getIndex()));
            if (value == null) {
                continue;
            }
            if (key.isPlain() && key.getValue().equals("<<")) {
                merge(value, merged);
                if (dialect.mergeOverrides()) {
                    object.setAll(merged);
                    merged.removeAll();
                }
            } else if (object.replace(key.getValue(), value) != null) {
                repeated = true;
                if (!dialect.allowsRepeated(key.getValue(), path)) {
                    throw error(
                            key,
                            "duplicate key " + Words.quote(key.getValue()) + "; is a --- between documents missing?");
                }
            }
        }
        merge(merged, object);
        return object;
    }

    private ArrayNode sequence() {
        ArrayNode array = Json.array();
        for (int index = 0; !events.checkEvent(Event.ID.SequenceEnd); index++) {
            JsonNode element = child(Integer.toString(index), null);
            if (element != null) {
                array.add(element);
            }
        }
        return array;
    }

    private @Nullable JsonNode child(String step, @Nullable Span key) {
        path.add(step);
        JsonNode value = value(key);
        path.remove(path.size() - 1);
        return value;
    }

    private static void merge(JsonNode defaults, ObjectNode into) {
        if (defaults.isArray()) {
            defaults.forEach(each -> merge(each, into));
        }
        defaults.properties().forEach(field -> into.putIfAbsent(field.getKey(), field.getValue()));
    }

    private JsonNode resolve(AliasEvent alias) {
        Anchor anchor = anchors.get(alias.getAnchor());
        if (anchor == null) {
            throw error(alias, "this alias has no anchor before it; quote a value that starts with *");
        }
        aliased += anchor.size();
        if (aliased > ALIAS_ALLOWANCE + ALIAS_FACTOR * written) {
            throw error(alias, "YAML aliases expand to over a million values; write the values out");
        }
        descend(alias, anchor.height());
        return anchor.value();
    }

    private void descend(Event event, int height) {
        deepest = Math.max(deepest, path.size() + height);
        if (deepest > Json.MAX_DEPTH) {
            throw error(event, "nested more than " + Json.MAX_DEPTH + " levels deep, which is the limit");
        }
    }

    private JsonNode scalar(ScalarEvent event) {
        String text = event.getValue();
        written += text.length() / 64;
        if (event.getTag() != null) {
            return YamlScalars.tagged(event.getTag(), text)
                    .orElseThrow(() -> error(
                            event,
                            "this value does not fit its tag " + event.getTag().replaceFirst(".*:", "!!")));
        }
        if (!event.isPlain()) {
            return TextNode.valueOf(text);
        }
        // Of a kubeconfig or a plan, only some values are used, and Field checks those when they are asked for.
        boolean stray =
                dialect.isKubernetes() ? NoBreakSpaces.standsForSyntax(text) : NoBreakSpaces.hidesStructure(text);
        if (stray && !NoBreakSpaces.isProse(path)) {
            throw error(event, NoBreakSpaces.PROBLEM);
        }
        return dialect.resolves(path) ? YamlScalars.resolved(text) : YamlScalars.asTyped(text);
    }

    private static Span span(Event first, int end) {
        Span.Style style = Span.Style.INLINE;
        if (first instanceof CollectionStartEvent start) {
            style = start.isFlow() ? Span.Style.FLOW : Span.Style.BLOCK;
        } else if (first instanceof ScalarEvent scalar && scalar.getScalarStyle() == ScalarStyle.LITERAL) {
            style = Span.Style.LITERAL;
        }
        return new Span(
                style, first.getStartMark().getLine() + 1, first.getStartMark().getIndex(), end);
    }

    private FedctlException error(Event at, String problem) {
        return source.error(at.getStartMark().getLine() + 1, problem);
    }
}
