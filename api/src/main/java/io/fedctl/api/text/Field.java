package io.fedctl.api.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in a hand-written YAML or JSON file, which can say in which line it is wrong. */
public final class Field {
    /** Where a value and its key stand. */
    record Place(@Nullable Span key, Span value) {}

    private final Source source;
    private final Map<List<String>, Place> places;
    private final List<String> path;
    private final JsonNode value;

    private Field(Source source, Map<List<String>, Place> places, List<String> path, JsonNode value) {
        this.source = source;
        this.places = places;
        this.path = path;
        this.value = value;
    }

    /** A field that is not there, and that has no fields. */
    public static Field absent() {
        return new Field(new Source("", new byte[0]), Map.of(), List.of(), MissingNode.getInstance());
    }

    /** The source's documents, without the blank ones. A key that stands twice in one mapping is an error. */
    public static List<Field> documents(Source source) {
        return documents(source, YamlDialect.STRICT);
    }

    /** The first document of a kubeconfig, or an absent field. Of two equal keys the last counts, as for kubectl. */
    public static Field kubeconfig(Source source) {
        return documents(source, YamlDialect.KUBECONFIG).stream().findFirst().orElse(absent());
    }

    /**
     * As {@link #documents}, but of two equal keys the last counts, unless two objects run together for want of a
     * {@code ---}.
     */
    public static List<Field> foreignDocuments(Source source) {
        return documents(source, YamlDialect.FOREIGN);
    }

    private static List<Field> documents(Source source, YamlDialect dialect) {
        // YAML reads JSON, except for tabs between its tokens.
        Source yaml = source.looksLikeJson()
                ? new Source(source.name(), source.text().replace('\t', ' ').getBytes(UTF_8))
                : source;
        List<Field> documents = new ArrayList<>();
        Map<List<String>, Place> places = new HashMap<>();
        YamlParser.parse(yaml, dialect, (path, value, key, span) -> {
            places.put(List.copyOf(path), new Place(key, span));
            if (path.isEmpty()) {
                documents.add(new Field(source, Map.copyOf(places), List.of(), value));
                places.clear();
            }
            return true;
        });
        return documents.stream().filter(Field::isPresent).toList();
    }

    public Field get(String key) {
        return child(key, value.path(key));
    }

    public JsonNode json() {
        return value;
    }

    /** Whether the field is there and not null. */
    public boolean isPresent() {
        return !value.isMissingNode() && !value.isNull();
    }

    /** The scalar as it was typed; empty if absent. */
    public String text() {
        if (value.isContainerNode()) {
            throw error(this + " must be a single value, not a list or a mapping");
        }
        String text = value.asText("");
        if (NoBreakSpaces.standsForSyntax(text) && !NoBreakSpaces.isProse(path)) {
            throw error(NoBreakSpaces.PROBLEM);
        }
        return text;
    }

    public String requiredText() {
        if (text().isEmpty()) {
            throw error(this + " is required");
        }
        return text();
    }

    /** The field as a YAML 1.1 boolean; false if absent. */
    public boolean isTrue() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "on" -> true;
            case "false", "no", "n", "off", "" -> false;
            default -> throw error(this + " must be true or false");
        };
    }

    /** The elements of a list; none if absent. */
    public List<Field> elements() {
        if (isPresent() && !value.isArray()) {
            throw error(this + " must be a list");
        }
        return IntStream.range(0, value.size())
                .mapToObj(i -> child(Integer.toString(i), value.get(i)))
                .toList();
    }

    /** The entries of a mapping, in order; none if absent. */
    public Map<String, Field> entries() {
        if (isPresent() && !value.isObject()) {
            throw error(this + " must be a mapping");
        }
        Map<String, Field> entries = new LinkedHashMap<>();
        value.fieldNames().forEachRemaining(key -> entries.put(key, get(key)));
        return entries;
    }

    /** Refuses any key but the given ones, and returns this. */
    public Field only(String... known) {
        List<String> keys = List.of(known);
        entries().forEach((key, field) -> {
            if (!keys.contains(key)) {
                throw field.error("unknown field " + Words.quote(key) + "; " + Words.suggest(key, keys) + "valid here: "
                        + String.join(", ", keys));
            }
        });
        return this;
    }

    /** Parses the field's text, and adds the file and line to the parser's error. */
    public <T> T parse(Function<String, T> parser) {
        String text = text();
        return at(location(), () -> parser.apply(text));
    }

    /** Runs a step, and puts a location before its error. */
    public static <T> T at(String location, Supplier<T> step) {
        try {
            return step.get();
        } catch (FedctlException e) {
            throw new FedctlException(location + ": " + e.getMessage(), e);
        }
    }

    /** The file and line, as {@code plan.yaml:12}. */
    public String location() {
        return source.name() + ":" + line();
    }

    /** The file and line of one line of a multi-line scalar, counted from 0. */
    public String location(int lineInText) {
        Place place = place();
        boolean literal = place != null && place.value().style() == Span.Style.LITERAL;
        return source.name() + ":" + (line() + (literal ? lineInText + 1 : 0));
    }

    public FedctlException error(String problem) {
        return source.error(line(), problem);
    }

    /** The field's path, as {@code spec.rules[0].taints}. */
    @Override
    public String toString() {
        return path.isEmpty() ? "the document" : String.join(".", path).replaceAll("\\.([0-9]+)(?=\\.|$)", "[$1]");
    }

    /** Null if the field is absent, or was brought in by an alias. */
    @Nullable
    Place place() {
        return places.get(path);
    }

    private int line() {
        for (int length = path.size(); length >= 0; length--) {
            Place place = places.get(path.subList(0, length));
            if (place != null) {
                return Objects.requireNonNullElse(place.key(), place.value()).line();
            }
        }
        return 1;
    }

    private Field child(String step, JsonNode child) {
        return new Field(
                source, places, Stream.concat(path.stream(), Stream.of(step)).toList(), child);
    }
}
