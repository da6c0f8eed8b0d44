package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Yaml;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Dumps that were joined with {@code >>}, or cut down to their items, read and are rewritten like a List. */
class DumpFormsTest extends OnFiles {
    /** Writes two clusters and a binding as a file's text. */
    interface Form {
        String of(JsonNode foo, JsonNode bar, JsonNode web);
    }

    private static final JsonNode FOO = Fixtures.cluster("foo", "old:NoSchedule");
    private static final JsonNode BAR = Fixtures.cluster("bar", "old:NoSchedule");
    private static final JsonNode WEB = web(2, EVEN, "foo: 2", "");

    static Stream<Named<Form>> forms() {
        Function<JsonNode, String> yaml = DumpFormsTest::yaml;
        Function<JsonNode, String> json = DumpFormsTest::json;
        return Stream.of(Named.of("YAML", yaml), Named.of("JSON", json)).flatMap(syntax -> {
            Function<JsonNode, String> print = syntax.getPayload();
            String name = syntax.getName();
            return Stream.of(
                    Named.of(name + " lists", (foo, bar, web) -> joined(print, list(foo, bar), list(), list(web))),
                    Named.of(name + " objects", (foo, bar, web) -> joined(print, foo, bar, web)),
                    Named.of(name + " objects and a list", (foo, bar, web) -> joined(print, foo, list(web), bar)),
                    Named.of(name + " array", (foo, bar, web) -> joined(print, array(foo, bar, web))),
                    Named.of(name + " arrays", (foo, bar, web) -> joined(print, array(foo, bar), array(web))),
                    Named.of(
                            name + " array of lists",
                            (foo, bar, web) -> joined(print, array(list(foo, bar), list(web)))));
        });
    }

    @ParameterizedTest
    @MethodSource("forms")
    void readsLikeAList(Form form) {
        Path file = fedctl.file("dump", form.of(FOO, BAR, WEB));

        assertThat(fedctl.run("status -o json --offline " + file).ok())
                .isEqualTo(on("status -o json", FOO, BAR, WEB).ok());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void keepsItsFormAndEveryObjectWhenChangedInPlace(Form form) {
        Path file = fedctl.file("dump", form.of(FOO, BAR, WEB));

        fedctl.run("taint clusters --all old- new:NoSchedule --in-place --offline " + file)
                .ok();

        assertThat(file)
                .hasContent(form.of(
                        Fixtures.cluster("foo", "new:NoSchedule"), Fixtures.cluster("bar", "new:NoSchedule"), WEB));
    }

    @Test
    void anEmptyArrayIsAnEmptyList() {
        assertThat(fedctl.withStdin("[]").run("get clusters --offline -").failed())
                .contains("holds no clusters");
        assertThat(fedctl.withStdin("[]\n" + json(array(FOO)))
                        .run("get clusters -o name --offline -")
                        .ok())
                .isEqualTo("cluster/foo\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apiVersion: v1;kind: A;metadata: {name: a};kind: B;metadata: {name: b}                       | :4: duplicate key "kind"
            apiVersion: v1;kind: A;metadata: {name: a};spec: 1;spec: 2;apiVersion: v1;kind: B            | :7: duplicate key "kind"
            - apiVersion: v1;  kind: A;  metadata: {name: a};  apiVersion: v1;  kind: B                  | :5: duplicate key "kind"
            apiVersion: v1;kind: A;metadata: {name: a};apiVersion: v1;kind: A;metadata: {name: a}        | stands twice, first in line 1
            [{"apiVersion": "v1", "kind": "A", "metadata": {"name": "a"}},;"b"]                          | :2: this is not a Kubernetes object
            [{"apiVersion": "v1", "kind": "A", "metadata": {"name": "a"}},                               | invalid JSON
            """)
    void refusesWhatCouldLoseAnObject(String lines, String message) {
        assertThat(fedctl.withStdin(lines.replace(';', '\n'))
                        .run("get clusters --offline -")
                        .failed())
                .contains(message)
                .hasLineCount(1);
    }

    private static String joined(Function<JsonNode, String> print, JsonNode... dumps) {
        return Stream.of(dumps).map(print).collect(joining());
    }

    private static JsonNode array(JsonNode... items) {
        return Json.array().addAll(List.of(items));
    }

    private static JsonNode list(JsonNode... items) {
        return Fixtures.yaml("{apiVersion: v1, items: [], kind: List, metadata: {resourceVersion: ''}}")
                .set("items", array(items));
    }

    private static String yaml(JsonNode document) {
        StringWriter out = new StringWriter();
        Yaml.print(document, out);
        return out.toString();
    }

    private static String json(JsonNode document) {
        StringWriter out = new StringWriter();
        Json.print(document, "    ", out);
        return out + "\n";
    }
}
