package io.fedctl.api.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds one object of a document that fedctl publishes, a field at a time and in order. */
public final class Document {
    public static final String API_VERSION = "fedctl.io/v1";

    private final ObjectNode json = Json.object();

    /** The top of a document. */
    public static Document ofKind(String kind) {
        return new Document().put("apiVersion", API_VERSION).put("kind", kind);
    }

    /** Sets a field to a tree, a boolean, an integer, a list of such values, or else to the value's text. */
    public Document put(String field, Object value) {
        json.set(field, toJson(value));
        return this;
    }

    /** The same, unless the value is null, false, or an empty text, list or tree. */
    public Document putIfSet(String field, @Nullable Object value) {
        boolean unset = value == null
                || (value instanceof Boolean flag && !flag)
                || (value instanceof String text && text.isEmpty())
                || (value instanceof Collection<?> list && list.isEmpty())
                || (value instanceof ContainerNode<?> tree && tree.isEmpty());
        return value == null || unset ? this : put(field, value);
    }

    /** Sets a field to a list whose elements are made one at a time while it is printed. */
    public <T> Document putEach(String field, Collection<T> values, Function<T, Document> element) {
        return put(field, Json.lazyArray(values, value -> element.apply(value).json));
    }

    /** The same, unless there are none. */
    public <T> Document putEachIfAny(String field, Collection<T> values, Function<T, Document> element) {
        return values.isEmpty() ? this : putEach(field, values, element);
    }

    public ObjectNode json() {
        return json;
    }

    private static JsonNode toJson(Object value) {
        if (value instanceof JsonNode tree) {
            return tree;
        } else if (value instanceof Document document) {
            return document.json;
        } else if (value instanceof Boolean flag) {
            return BooleanNode.valueOf(flag);
        } else if (value instanceof Integer number) {
            return IntNode.valueOf(number);
        } else if (value instanceof Long number) {
            return LongNode.valueOf(number);
        } else if (value instanceof Collection<?> list) {
            return Json.array(list, Document::toJson);
        }
        return TextNode.valueOf(value.toString());
    }
}
