package io.fedctl.api.resource;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A resource gives back exactly the JSON that it was made of, whole and by any path. */
class ResourcePropertiesTest {
    @Provide
    Arbitrary<JsonNode> values() {
        Arbitrary<String> texts = Arbitraries.oneOf(
                Arbitraries.of(
                        "",
                        "a",
                        "b",
                        "é",
                        "\ud800",
                        "x".repeat(253),
                        "x".repeat(254),
                        "x".repeat(255),
                        "é".repeat(70_000)),
                Arbitraries.strings().ofMaxLength(20));
        Arbitrary<JsonNode> scalars = Arbitraries.oneOf(
                texts.map(TextNode::valueOf),
                Arbitraries.integers().map(number -> Json.tryParse(number.toString())),
                Arbitraries.of("true", "false", "null", "1.50", "2147483648", "-123456789012345678901234567890")
                        .map(Json::tryParse));
        return Arbitraries.recursive(
                () -> scalars,
                inner -> Arbitraries.oneOf(
                        scalars,
                        inner.list().ofMaxSize(3).map(elements -> Json.array().addAll(elements)),
                        Arbitraries.maps(texts, inner)
                                .ofMaxSize(4)
                                .map(fields -> Json.object().setAll(fields))),
                3);
    }

    @Property(tries = 300)
    void keepsEveryValue(@ForAll("values") JsonNode value) {
        ObjectNode json = Json.object();
        json.putObject("spec").set("value", value);
        Resource resource = Resource.of(json);

        assertThat(resource.json()).isEqualTo(json);
        assertThat(resource).isEqualTo(Resource.of(resource.json()));
        assertReaches(resource, List.of(), json);
    }

    private static void assertReaches(Resource resource, List<String> path, JsonNode expected) {
        assertThat(resource.at(path.toArray(String[]::new))).isEqualTo(expected);
        assertThat(resource.at(below(path, "no field has this name").toArray(String[]::new))
                        .isMissingNode())
                .isTrue();
        expected.properties().forEach(field -> assertReaches(resource, below(path, field.getKey()), field.getValue()));
    }

    private static List<String> below(List<String> path, String field) {
        return Stream.concat(path.stream(), Stream.of(field)).toList();
    }
}
