package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigInteger;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * JSON trees, read and written with Jackson's streaming API. Numbers keep every digit. There is no {@code
 * ObjectMapper} because building one takes longer than the rest of a typical command's parsing.
 */
public final class Json {
    static final int MAX_DEPTH = 200;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /** An array whose elements are made one at a time while it is printed. */
    private record LazyArray(Iterable<JsonNode> elements) {}

    /** Writes a line break and the indent in one piece, which tells in a report of millions of lines. */
    private record Indenter(String step, List<char[]> levels) implements DefaultPrettyPrinter.Indenter {
        Indenter(String step) {
            this(step, new ArrayList<>());
        }

        @Override
        public void writeIndentation(JsonGenerator out, int level) throws IOException {
            while (levels.size() <= level) {
                levels.add(("\n" + step.repeat(levels.size())).toCharArray());
            }
            char[] margin = levels.get(level);
            out.writeRaw(margin, 0, margin.length);
        }

        @Override
        public boolean isInline() {
            return false;
        }
    }

    private Json() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    public static ArrayNode array() {
        return NODES.arrayNode();
    }

    public static <T> ArrayNode array(Collection<T> values, Function<T, JsonNode> toJson) {
        ArrayNode array = array();
        values.forEach(value -> array.add(toJson.apply(value)));
        return array;
    }

    /** An array for printing only, which never holds more than one element's tree in memory. */
    public static <T> JsonNode lazyArray(Collection<T> values, Function<T, JsonNode> toJson) {
        return new POJONode(new LazyArray(() -> values.stream().map(toJson).iterator()));
    }

    /** Parses one JSON value, or gives a missing node if the bytes are anything else. */
    public static JsonNode tryParse(byte[] json) {
        try (JsonParser parser = FACTORY.createParser(json)) {
            parser.nextToken();
            JsonNode value = read(parser, false);
            return parser.nextToken() == null ? value : MissingNode.getInstance();
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    public static JsonNode tryParse(String json) {
        return tryParse(json.getBytes(UTF_8));
    }

    /** Parses the first fields of an object, for as long as their names are wanted. What follows them is not looked at. */
    public static ObjectNode readHead(InputStream json, Predicate<String> wanted) throws IOException {
        try (JsonParser parser = FACTORY.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "Not an object");
            }
            ObjectNode head = object();
            while (parser.nextToken() == JsonToken.FIELD_NAME && wanted.test(parser.currentName())) {
                String name = newField(parser, head);
                parser.nextToken();
                head.set(name, read(parser));
            }
            return head;
        }
    }

    public static byte[] bytes(JsonNode node) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(128);
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            write(node, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static String compact(JsonNode node) {
        return new String(bytes(node), UTF_8);
    }

    /** Prints one field a line, each level indented by {@code indent}, with no final line break. */
    public static void print(JsonNode node, String indent, Writer out) {
        Indenter indenter = new Indenter(indent);
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            generator.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(node, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of a scalar field; empty if the field is absent or null. */
    public static String text(JsonNode parent, String field) {
        return parent.path(field).asText("");
    }

    public static <T> List<T> list(JsonNode array, Function<JsonNode, T> fromJson) {
        List<T> values = new ArrayList<>(array.size());
        array.forEach(element -> values.add(fromJson.apply(element)));
        return Collections.unmodifiableList(values);
    }

    public static List<String> strings(JsonNode array) {
        return list(array, element -> element.asText(""));
    }

    public static Map<String, String> stringMap(JsonNode object) {
        Map<String, String> values = new LinkedHashMap<>();
        object.properties()
                .forEach(field -> values.put(field.getKey(), field.getValue().asText("")));
        return Collections.unmodifiableMap(values);
    }

    /** An RFC 3339 field as an instant; empty if it is absent or malformed. */
    public static Optional<Instant> time(JsonNode value) {
        try {
            return value.isTextual() ? Optional.of(Instant.parse(value.asText())) : Optional.empty();
        } catch (DateTimeParseException malformed) {
            return Optional.empty();
        }
    }

    static JsonParser parser(Reader reader) throws IOException {
        return FACTORY.createParser(reader);
    }

    /** Reads the value that starts at the parser's current token. A field that stands twice is an error. */
    static JsonNode read(JsonParser parser) throws IOException {
        return read(parser, true);
    }

    /** The name of the field at the parser's current token. Jackson's own check for duplicates builds a set for each object. */
    static String newField(JsonParser parser, ObjectNode soFar) throws IOException {
        String name = parser.currentName();
        if (soFar.get(name) != null) {
            throw new JsonParseException(parser, "Duplicate field '" + name + "'");
        }
        return name;
    }

    private static JsonNode read(JsonParser parser, boolean strict) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null) {
            throw new JsonParseException(parser, "Unexpected end of input");
        }
        return switch (token) {
            case START_OBJECT -> {
                ObjectNode object = object();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String name = strict ? newField(parser, object) : parser.currentName();
                    parser.nextToken();
                    object.set(name, read(parser, strict));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = array();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser, strict));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.INT
                        ? IntNode.valueOf(parser.getIntValue())
                        : integer(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> DecimalNode.valueOf(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> NullNode.getInstance();
            default -> TextNode.valueOf(parser.getText());
        };
    }

    /** The narrowest node that holds the value, because Jackson's number nodes are equal only within one type. */
    static JsonNode integer(BigInteger value) {
        if (value.bitLength() < Integer.SIZE) {
            return IntNode.valueOf(value.intValue());
        }
        return value.bitLength() < Long.SIZE ? LongNode.valueOf(value.longValue()) : BigIntegerNode.valueOf(value);
    }

    /** The elements of an array, lazy or not. */
    static Iterable<JsonNode> elements(JsonNode array) {
        return array instanceof POJONode pojo && pojo.getPojo() instanceof LazyArray lazy ? lazy.elements() : array;
    }

    private static void write(JsonNode node, JsonGenerator out) throws IOException {
        switch (node.getNodeType()) {
            case OBJECT -> {
                out.writeStartObject();
                for (Map.Entry<String, JsonNode> field : node.properties()) {
                    out.writeFieldName(field.getKey());
                    write(field.getValue(), out);
                }
                out.writeEndObject();
            }
            case ARRAY, POJO -> {
                out.writeStartArray();
                for (JsonNode element : elements(node)) {
                    write(element, out);
                }
                out.writeEndArray();
            }
            case NUMBER -> {
                if (node instanceof IntNode) {
                    out.writeNumber(node.intValue());
                } else {
                    out.writeNumber(node.asText());
                }
            }
            case BOOLEAN -> out.writeBoolean(node.booleanValue());
            case STRING -> out.writeString(node.textValue());
            default -> out.writeNull();
        }
    }
}
