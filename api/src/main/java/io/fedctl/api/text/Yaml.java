package io.fedctl.api.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Prints JSON trees as YAML in kubectl's layout. */
public final class Yaml {
    /** Strings that some YAML version would take for a null, boolean, number, date or merge key. */
    private static final Pattern AMBIGUOUS =
            Pattern.compile("(?i)|~|<<|=|null|y|n|yes|no|on|off|true|false|[-+]?\\.(inf|nan)|[-+]?0[xob][0-9a-f_]+"
                    + "|[-+]?[0-9_:]*\\.?[0-9_]*(e[-+]?[0-9]+)?|[0-9]{4}-[0-9][0-9]?-[0-9][0-9]?([t ].*)?");

    private static final ImplicitTuple UNTAGGED = new ImplicitTuple(true, true);

    private Yaml() {}

    public static void print(JsonNode node, Writer out) {
        print(node, FlowStyle.BLOCK, out);
    }

    /** The node as text without a final line break: on lines of its own, or in brackets on one line. */
    static String render(JsonNode node, boolean flow) {
        StringWriter out = new StringWriter();
        print(node, flow ? FlowStyle.FLOW : FlowStyle.BLOCK, out);
        return out.toString().stripTrailing();
    }

    private static void print(JsonNode node, FlowStyle style, Writer out) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setWidth(Integer.MAX_VALUE);
        options.setMaxSimpleKeyLength(1024);
        Emitter emitter = new Emitter(out, options);
        try {
            emitter.emit(new StreamStartEvent(null, null));
            emitter.emit(new DocumentStartEvent(null, null, false, null, null));
            emit(node, style, emitter);
            emitter.emit(new DocumentEndEvent(null, null, false));
            emitter.emit(new StreamEndEvent(null, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void emit(JsonNode node, FlowStyle style, Emitter out) throws IOException {
        if (node.isObject()) {
            out.emit(new MappingStartEvent(null, null, true, null, null, style));
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                emit(TextNode.valueOf(field.getKey()), style, out);
                emit(field.getValue(), style, out);
            }
            out.emit(new MappingEndEvent(null, null));
        } else if (node.isArray() || node.isPojo()) {
            out.emit(new SequenceStartEvent(null, null, true, null, null, style));
            for (JsonNode element : Json.elements(node)) {
                emit(element, style, out);
            }
            out.emit(new SequenceEndEvent(null, null));
        } else {
            String text = node.asText();
            boolean quoted = node.isTextual()
                    && (text.contains("\n") || AMBIGUOUS.matcher(text).matches());
            out.emit(new ScalarEvent(
                    null, null, UNTAGGED, text, null, null, quoted ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN));
        }
    }
}
