package io.fedctl.api.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Source;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFilesTest {
    private static final String HEAD =
            "apiVersion: fedctl.io/v1\nkind: TaintPlan\nmetadata: {name: p}\nspec:\n  rules:\n";
    private static final String SEALER =
            "apiVersion: sealer.io/v1\nkind: Plugin\nspec:\n  type: Taint\n  data: |\n    # comment\n";
    private static final Resource NODE = Resource.of(Json.tryParse("""
            {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"},
             "spec": {"taints": [{"key": "old-key", "effect": "NoSchedule"}, {"key": "old-key", "effect": "NoExecute"}]},
             "status": {"addresses": [{"address": "n"}, {"address": "10.0.0.5"}, {"address": "fd00::5"}]}}"""));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.5 a-b=c-d:NoSchedule                     | a-b=c-d:NoSchedule, old-key:NoSchedule, old-key:NoExecute
            10.0.0.1,10.0.0.5\t old-key:NoExecute-  # note  | old-key:NoSchedule
            10.0.0.1, 10.0.0.5 old-key=:NoSchedule-         | old-key:NoExecute
            0.0.0.1-255.255.255.254 old-key-                | ''
            fd00::1-fd00::ffff:ffff:ffff old-key-           | ''
            10.0.0.0/24 old-key-                            | ''
            """)
    void appliesASealerLine(String line, String taints) {
        assertThat(apply((SEALER + "    " + line).getBytes(UTF_8)).taints()).hasToString("[" + taints + "]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEAD + "  - nodes: {addresses: [10.0.0.5]}\n    taints: [a=007:NoSchedule]\n",
                SEALER + "    10.0.0.5 a=007:NoSchedule\n",
                "nodes:\n- address: N\n  role: [worker]\n  hostname_override: n\n  taints:\n  - {key: a, value: 007, effect: NoSchedule}\n"
            })
    void readsAFileTheSameHoweverItWasSaved(String text) {
        Resource clean = apply(text.getBytes(UTF_8));

        assertThat(clean.taints().get(0)).hasToString("a=007:NoSchedule");
        assertThat(List.of(
                        ("\uFEFF" + text).getBytes(UTF_8),
                        text.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16),
                        text.getBytes(StandardCharsets.UTF_16LE),
                        ("---\n\n---\n" + text + "---\n# end\n").getBytes(UTF_8),
                        text.replace("\n", "  \n").getBytes(UTF_8)))
                .allMatch(saved -> apply(saved).equals(clean));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: sealer.io/v2\nkind: Cluster\nspec: {hosts: [{ips: [10.0.0.5], labels: {ssd: true, rack: }}]}",
                "apiVersion: sealer.aliyun.com/v1alpha1\nkind: Plugin\nspec: {type: LABEL, data: '10.0.0.5 ssd=true,rack='}",
                "apiVersion: sealer.io/v1\nkind: Plugin\nspec: {type: LABEL, data: '10.0.0.1, 10.0.0.5  ssd=true, rack=, # note'}",
                "apiVersion: sealer.io/v2\nkind: Cluster\nspec: {}\nspec: {hosts: [{ips: [10.0.0.5], labels: {ssd: no, ssd: true, rack: ''}}]}"
            })
    void appliesSealersLabels(String text) {
        assertThat(apply(text.getBytes(UTF_8)).labels()).isEqualTo(Map.of("ssd", "true", "rack", ""));
    }

    @Test
    void givesEachTaintToTheFirstPlanThatListsIt() {
        String rule = "  - {nodes: {names: [n]}, taints: [%s]}\n";
        Resource node = apply((HEAD + rule.formatted("a:NoSchedule, b:NoSchedule") + "---\n"
                        + HEAD.replace("name: p", "name: q") + rule.formatted("b:NoSchedule, c:NoSchedule, old-key-"))
                .getBytes(UTF_8));

        assertThat(node.taints().stream()
                        .map(taint -> taint.key() + " "
                                + Notes.of(node).on(taint).orElseThrow().plan()))
                .containsExactly("c q", "a p", "b p");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(HEAD + "  - {nodes: {names: [n]}, taints: [], taints: []}", "plan:6: duplicate key"),
                Arguments.of(HEAD + "  - {nodes: {names: [n]}}\n" + SEALER, "is a --- between documents missing?"),
                Arguments.of(
                        HEAD + "  - nodes: {names: [n]}\n\u00A0\u00A0  taints: []",
                        "plan:7: this line has a no-break space"),
                Arguments.of(SEALER.replace("Taint", "LABEL") + "    10.0.0.5 ssd", "plan:7: invalid label \"ssd\""),
                Arguments.of(SEALER.replace("data", "date"), "spec.data is required"),
                Arguments.of(
                        SEALER + "    10.0.0.5 a:NoSchedule\n    10.0.0.5 a:NoSchedule\n    10.0.0.0/8 a-",
                        "plan:9: this rule and the one at plan:7 disagree"),
                Arguments.of(
                        HEAD + "  - nodes: {names: [n]}\n    taint: []",
                        "plan:7: unknown field \"taint\"; did you mean taints?"),
                Arguments.of(
                        HEAD + "  - nodes: {names: [n]}\n    taints:\n    - a:NoSchedule\n    - b:Never",
                        "plan:9: invalid taint effect"),
                Arguments.of(
                        HEAD + "  - nodes: {names: [n]}\n    taints:\n    - a: NoSchedule",
                        "plan:8: a taint is written as"),
                Arguments.of(
                        HEAD + "  - nodes: {names: [], selector: a}", "plan:6: spec.rules[0].nodes.names is empty"),
                Arguments.of(HEAD + "  - nodes: {}", "picks nothing"),
                Arguments.of(HEAD + "  - {nodes: {names: [n]}, labels: {a: b c}}", "invalid label \"a\""),
                Arguments.of(HEAD.replace("/v1", "/v2"), "plan:1: this fedctl reads"),
                Arguments.of(SEALER + "    10.0.0.5 a:NoSchedule\n    10.0.0 a-", "plan:8: invalid address"),
                Arguments.of(SEALER + "    10.0.0.9-10.0.0.1 a-", "lower address first"),
                Arguments.of(SEALER + "    10.0.0.5", "expected ADDRESSES TAINT"),
                Arguments.of(
                        "nodes:\n- address: n\n  role: [wroker]",
                        "plan:3: unknown role \"wroker\"; did you mean worker?"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void namesTheFileAndTheLine(String text, String message) {
        assertThatThrownBy(() -> apply(text.getBytes(UTF_8)))
                .isInstanceOf(FedctlException.class)
                .hasMessageContaining(message);
    }

    private static Resource apply(byte[] file) {
        List<TaintPlan> plans = TaintPlan.read(new Source("plan", file), LabelPolicy.ENFORCE);
        return new Reconciler(plans, TaintAttribution.NONE, false, false)
                .assign(type -> List.of(NODE), warning -> {})
                .get(0)
                .edit()
                .apply(NODE)
                .after();
    }
}
