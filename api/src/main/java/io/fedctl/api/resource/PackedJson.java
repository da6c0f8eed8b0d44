package io.fedctl.api.resource;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;

/**
 * A JSON value as bytes, in which one field can be reached without reading the others. A forecast asks each of many thousand bindings for a dozen small fields, and starting a JSON parser for each took longer than the forecast itself.
 *
 * <p>A value is a tag and its content. That of an object or an array begins with its length, so it can be skipped.
 */
final class PackedJson {
    private static final byte OBJECT = 0;
    private static final byte ARRAY = 1;
    private static final byte TEXT = 2;
    private static final byte INT = 3;
    private static final byte NUMBER = 4;
    private static final byte TRUE = 5;
    private static final byte FALSE = 6;
    private static final byte NULL = 7;

    /** In place of a text's length, which then follows as an int. */
    private static final int LONG = 0xfe;

    /** The same for a text that is not all Latin-1, and takes two bytes a character. */
    private static final int WIDE = 0xff;

    private byte[] bytes;
    private int position;

    private PackedJson(byte[] bytes) {
        this.bytes = bytes;
    }

    static byte[] pack(JsonNode value) {
        PackedJson out = new PackedJson(new byte[256]);
        out.write(value);
        return Arrays.copyOf(out.bytes, out.position);
    }

    /** The value at the rest of a path, from an index on; a missing node if there is none. */
    static JsonNode unpack(byte[] packed, String[] path, int from) {
        PackedJson in = new PackedJson(packed);
        for (int depth = from; depth < path.length; depth++) {
            if (!in.enter(path[depth])) {
                return MissingNode.getInstance();
            }
        }
        return in.read();
    }

    private void write(JsonNode value) {
        if (value.isContainerNode()) {
            put(value.isObject() ? OBJECT : ARRAY);
            int start = position;
            putInt(0);
            if (value.isObject()) {
                for (Map.Entry<String, JsonNode> field : value.properties()) {
                    putText(field.getKey());
                    write(field.getValue());
                }
            } else {
                for (JsonNode element : value) {
                    write(element);
                }
            }
            int end = position;
            position = start;
            putInt(end - start - Integer.BYTES);
            position = end;
        } else if (value.isIntegralNumber() && value.canConvertToInt()) {
            put(INT);
            putInt(value.intValue());
        } else if (value.isTextual() || value.isNumber()) {
            put(value.isTextual() ? TEXT : NUMBER);
            putText(value.asText());
        } else if (value.isBoolean()) {
            put(value.booleanValue() ? TRUE : FALSE);
        } else {
            put(NULL);
        }
    }

    private JsonNode read() {
        return switch (bytes[position++]) {
            case OBJECT -> {
                ObjectNode object = Json.object();
                for (int end = end(); position < end; ) {
                    object.set(text(), read());
                }
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = Json.array();
                for (int end = end(); position < end; ) {
                    array.add(read());
                }
                yield array;
            }
            case TEXT -> TextNode.valueOf(text());
            case INT -> IntNode.valueOf(nextInt());
            case NUMBER -> Json.tryParse(text());
            case TRUE -> BooleanNode.TRUE;
            case FALSE -> BooleanNode.FALSE;
            default -> NullNode.getInstance();
        };
    }

    /** Goes to the value of a field, if this value is an object that has it. */
    private boolean enter(String field) {
        if (bytes[position++] != OBJECT) {
            return false;
        }
        for (int end = end(); position < end; skipValue()) {
            if (text().equals(field)) {
                return true;
            }
        }
        return false;
    }

    private void skipValue() {
        position = switch (bytes[position++]) {
            case OBJECT, ARRAY -> end();
            case TEXT, NUMBER -> endOfText();
            case INT -> position + Integer.BYTES;
            default -> position;
        };
    }

    private String text() {
        boolean wide = (bytes[position] & 0xff) == WIDE;
        int end = endOfText();
        String text = wide
                ? ByteBuffer.wrap(bytes, position, end - position)
                        .asCharBuffer()
                        .toString()
                : new String(bytes, position, end - position, ISO_8859_1);
        position = end;
        return text;
    }

    private int endOfText() {
        int length = bytes[position++] & 0xff;
        return length < LONG ? position + length : end();
    }

    private int end() {
        int length = nextInt();
        return position + length;
    }

    private int nextInt() {
        int value = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            value = (value << Byte.SIZE) | (bytes[position++] & 0xff);
        }
        return value;
    }

    private void putText(String text) {
        int length = text.length();
        reserve(1 + Integer.BYTES + Character.BYTES * length);
        int start = position;
        put(Math.min(length, LONG));
        if (length >= LONG) {
            putInt(length);
        }
        int seen = 0;
        for (int i = 0; i < length; i++) {
            char each = text.charAt(i);
            seen |= each;
            bytes[position + i] = (byte) each;
        }
        position += length;
        if (seen > 0xff) {
            position = start;
            put(WIDE);
            putInt(Character.BYTES * length);
            ByteBuffer.wrap(bytes, position, Character.BYTES * length)
                    .asCharBuffer()
                    .put(text);
            position += Character.BYTES * length;
        }
    }

    private void putInt(int value) {
        for (int shift = Integer.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            put(value >> shift);
        }
    }

    private void put(int value) {
        reserve(1);
        bytes[position++] = (byte) value;
    }

    private void reserve(int more) {
        if (position + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, position + more));
        }
    }
}
