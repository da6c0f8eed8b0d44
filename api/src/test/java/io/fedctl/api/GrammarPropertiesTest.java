package io.fedctl.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.plan.LabelPolicy;
import io.fedctl.api.plan.TaintPlan;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintPattern;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Yaml;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The parsers that read what users type: each inverts its printer, and fails only with a message. */
class GrammarPropertiesTest {
    private static final TaintRules RULES = Platforms.NODES.rules();
    private static final String SEED = "20261225";

    @Property(seed = SEED, tries = 300)
    void parsingInvertsPrinting(@ForAll("taints") Taint taint) {
        assertThat(TaintChanges.parse(List.of(taint.toString()), RULES).additions())
                .containsExactly(taint);
        assertThat(TaintChanges.parse(List.of(taint + "-"), RULES)
                        .removals()
                        .get(0)
                        .matches(taint))
                .isTrue();
        assertThat(Taint.fromJson(taint.toJson())).isEqualTo(taint);
    }

    @Property(seed = SEED, tries = 300)
    void readingInvertsPrintingYaml(@ForAll("noise") String key, @ForAll("noise") String value) {
        JsonNode document = Json.object().put("k" + key, value);
        StringWriter yaml = new StringWriter();

        Yaml.print(document, yaml);

        assertThat(Manifest.documents(source(yaml.toString()))).containsExactly(document);
    }

    @Property(seed = SEED, tries = 3000)
    void noiseGivesAValueOrAClearError(@ForAll("noise") String text) {
        String sealer = "apiVersion: sealer.io/v1\nkind: Plugin\nspec: {type: TAINT, data: "
                + Json.compact(TextNode.valueOf(text)) + "}";
        List<Supplier<Object>> parsers = List.of(
                () -> TaintChanges.parse(List.of(text), RULES),
                () -> TaintPattern.parse(text, Platforms.OPEN_CLUSTER_MANAGEMENT.rules()),
                () -> Selector.parse(Cluster.TYPE, text, null),
                () -> Selector.parse(Cluster.TYPE, null, text),
                () -> Durations.parse(text),
                () -> TaintPlan.read(source(sealer), LabelPolicy.ENFORCE),
                () -> TaintPlan.read(source(text), LabelPolicy.ENFORCE),
                () -> ReportJson.read(source(text)));
        for (Supplier<Object> parser : parsers) {
            try {
                assertThat(parser.get()).isNotNull();
            } catch (FedctlException e) {
                assertThat(e.getMessage()).isNotBlank().doesNotContain("Exception");
            }
        }
    }

    @Provide
    Arbitrary<Taint> taints() {
        Arbitrary<String> word =
                Arbitraries.strings().alpha().numeric().ofMinLength(1).ofMaxLength(20);
        Arbitrary<String> name = Combinators.combine(word, Arbitraries.of("", "-", "_", "."), word)
                .as((a, joint, b) -> a + joint + b);
        return Combinators.combine(
                        Arbitraries.of("", "example.com/", "a-b.c/"),
                        name,
                        Arbitraries.oneOf(name, Arbitraries.just("")),
                        Arbitraries.of(RULES.effects()))
                .as((prefix, key, value, effect) -> new Taint(prefix + key, value, effect));
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        "a",
                        "region",
                        "NoSchedule",
                        "=",
                        ":",
                        "-",
                        "/",
                        "!",
                        ",",
                        " ",
                        "\t",
                        "\n",
                        "(",
                        ")",
                        " in ",
                        "<",
                        ">",
                        "#",
                        ".",
                        "1",
                        "007",
                        "99999999999999999999",
                        "h",
                        "ms",
                        "10.0.0.1",
                        "::1",
                        "%",
                        "*",
                        "&",
                        "[",
                        "{",
                        "\"",
                        "'",
                        "é",
                        "🚢",
                        "\0",
                        "yes",
                        "null",
                        "1e3",
                        "---",
                        "nodes: ",
                        "- ",
                        "kind: Report\n")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static Source source(String text) {
        return new Source("file", text.getBytes(UTF_8));
    }
}
