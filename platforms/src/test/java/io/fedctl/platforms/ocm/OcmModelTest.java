package io.fedctl.platforms.ocm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OcmModelTest {
    private static final String ONE = "numberOfClusters: 1";
    private static final String EARLIER = "{key: old, effect: NoSelect, timeAdded: '2030-01-01T09:59:00Z'}";
    private static final String CEL = "predicates: [{requiredClusterSelector: {celSelector: {celExpressions: [e]}}}]";

    @ParameterizedTest
    @CsvSource({"0, 0, 100", "0, 3, 100", "1, 3, 32", "1, 2, 0", "2, 3, -32", "3, 3, -100", "2, 5, 18", "3, 5, -18"})
    void roundsBalanceAsTheControllerDoes(int count, int highest, long score) {
        assertThat(Load.balance(count, highest)).isEqualTo(score);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # mode   | prioritizer                       | weight | effect on a    | result
            Additive | builtIn: Steady                   | 1      | NoSelect       | p evicted [c]
            Additive | builtIn: Balance                  | 0      | NoSelect       | p evicted [b]
            Additive | builtIn: Balance                  | -1     | NoSelectIfNew  | p moves [b]
            Additive | builtIn: ResourceAllocatableCPU   | 1      | NoSelect       | p evicted [d]
            Additive | builtIn: ResourceAllocatableCPU   | 1      | PreferNoSelect | p moves [d]
            Exact    | builtIn: ResourceAllocatableCPU   | -1     | NoSelect       | p evicted [b]
            Exact    | builtIn: ResourceAllocatableMemory | 1     | NoSelect       | p evicted [b]
            Exact    | builtIn: Steady                   | 1      | NoSelectIfNew  | p stays [a]
            Additive | type: AddOn                       | 1      | NoSelect       | p evicted []
            Additive | type: AddOn                       | 1      | NoSelectIfNew  | p unknown [a]
            Additive | builtIn: Newer                    | 1      | NoSelectIfNew  | p unknown [a]
            """)
    void choosesByTheWeightedScores(String mode, String prioritizer, int weight, String effect, String result) {
        SampleHub hub = hub("").decision("orphan", List.of("b"))
                .placement(
                        "p",
                        ONE
                                + ", prioritizerPolicy: {mode: %s, configurations: [{scoreCoordinate: {%s}, weight: %d}]}"
                                        .formatted(mode, prioritizer, weight),
                        List.of("a"));

        assertThat(summary(hub.predict(hub.taint("a", effect)))).isEqualTo(result);
    }

    @Test
    void leavesOpenWhatTheOrderDecidesAndNamesTheCandidates() {
        SampleHub hub = hub("").placement("p", ONE, List.of("a")).placement("q", ONE, List.of("a"));

        Impact impact = hub.predict(hub.taint("a", "NoSelect"));

        assertThat(summary(impact)).isEqualTo("p evicted []; q evicted []");
        assertThat(impact.predictions().get(0).why()).contains("among b, c", "order");
        assertThat(Consent.of(Set.of(Gate.STRANDED), Accepted.NOTHING).judge(impact))
                .isEmpty();
    }

    @Test
    void wakesOnlyThePlacementsThatSeeAClusterThatIsWritten() {
        SampleHub hub = hub("").decision("orphan", List.of("a"))
                .placement("p", ONE, List.of("a"))
                .add("ManagedClusterSet", "metadata: {name: other}")
                .add("ManagedClusterSetBinding", "metadata: {name: other, namespace: apps}")
                .placement("blind", "clusterSets: [other]", List.of("c"));

        assertThat(summary(hub.predict(hub.taint("d", "PreferNoSelect")))).isEqualTo("p moves [b]");
        assertThat(hub.predict(hub.taint("d", "-")).predictions()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "annotations: {cluster.open-cluster-management.io/experimental-scheduling-disable: 'true'} | p stays [a]",
                "annotations: {cluster.open-cluster-management.io/experimental-scheduling-disable: 'false'} | p evicted [b]",
                "deletionTimestamp: '2030-01-01T09:59:00Z' | p stays [a]"
            })
    void leavesAloneWhatTheControllerSkips(String metadata, String result) {
        SampleHub hub = hub("").decision("p", List.of("a"))
                .add("Placement", "metadata: {name: p, namespace: apps, " + metadata + "}, spec: {" + ONE + "}");

        assertThat(summary(hub.predict(hub.taint("a", "NoSelect")))).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource({"30", "600"})
    void doesNotBlameACordonForEvictionsThatWereComingAnyway(int seconds) {
        String spec = "numberOfClusters: 2, tolerations: [{key: old, tolerationSeconds: " + seconds + "}]";
        SampleHub hub = hub(EARLIER)
                .cluster("e", 1, "")
                .cluster("f", 1, "")
                .placement("p", spec + steady(), List.of("a", "b"))
                .placement("q", spec + steady(), List.of("a", "b"));

        Impact impact = hub.predict(hub.taint("b", "NoSelectIfNew"));

        assertThat(impact.predictions()).hasSize(2).allMatch(each -> each.why().contains("already due to leave a"));
        assertThat(Consent.of(Set.of(Gate.EVICTED), Accepted.NOTHING).judge(impact))
                .isEmpty();
    }

    @Test
    void blamesACordonThatClosesTheLastWayOut() {
        SampleHub hub = new SampleHub()
                .cluster("a", 1, EARLIER)
                .cluster("b", 1, "")
                .placement("p", ONE + ", tolerations: [{key: old, tolerationSeconds: 600}]", List.of("a"));

        Impact impact = hub.predict(hub.taint("b", "NoSelectIfNew"));

        assertThat(Consent.of(Set.of(Gate.EVICTED), Accepted.NOTHING).judge(impact))
                .isEmpty();
        assertThat(Consent.of(Set.of(Gate.STRANDED), Accepted.NOTHING).judge(impact))
                .isPresent();
    }

    @Test
    void followsATolerationToItsEnd() {
        SampleHub hub = hub("").placement("p", ONE + ", tolerations: [{key: x, tolerationSeconds: 60}]", List.of("a"));

        Prediction prediction =
                hub.predict(hub.taint("a", "NoSelect")).predictions().get(0);

        assertThat(prediction.after().clusters()).containsExactly("a");
        assertThat(prediction.later())
                .isEqualTo(new Prediction.Later(
                        SampleHub.NOW.plusSeconds(60), List.of("a"), Placement.of(Map.of("b", 0))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # before                           | decided | after                              | result
                                               | b c d   | {key: old}                         | p moves [a, b, c, d]
            {key: old}                         | a b c d |                                    | p evicted [b, c, d]
            {key: old}                         | a b c d | {key: old, tolerationSeconds: 600} | p evicted-later [a, b, c, d]
            {key: old}                         | a b c d | {key: old, tolerationSeconds: 30}  | p evicted [b, c, d]
            {key: old, tolerationSeconds: 600} | a b c d | {key: old, tolerationSeconds: 900} | p stays [a, b, c, d]
            {key: old, tolerationSeconds: 600} | a b c d | {key: old}                         | p stays [a, b, c, d]
                                               | b c d   | {key: other}                       | p stays [b, c, d]
            {value: misconfigured}             |         |                                    | p moves [b, c, d]
            """)
    void predictsAChangeOfTolerations(String before, String decided, String after, String result) {
        SampleHub hub = hub(EARLIER)
                .placement("p", "tolerations: [" + (before == null ? "" : before) + "]", Samples.words(decided))
                .placement("asleep", ONE, List.of("b"));
        Resource edited = hub.get("p")
                .with(
                        Samples.yaml("{list: [" + (after == null ? "" : after) + "]}")
                                .get("list"),
                        "spec",
                        "tolerations");

        assertThat(summary(hub.predict(Change.of(hub.get("p"), edited, Result.CONFIGURED))))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            labelSelector | {key: name, operator: Is, values: [a]}
            labelSelector | {key: name, operator: NotIn}
            labelSelector | {key: name, operator: Gt, values: ['1']}
            claimSelector | {key: name, operator: DoesNotExist, values: [a]}
            """)
    void saysThatOneInvalidPredicateMisconfiguresAPlacement(String selector, String expression) {
        SampleHub hub = hub("").placement(
                        "p",
                        "predicates: [{}, {requiredClusterSelector: {%s: {matchExpressions: [%s]}}}]"
                                .formatted(selector, expression),
                        List.of("a"));

        Prediction prediction =
                hub.predict(hub.taint("a", "NoSelect")).predictions().get(0);

        assertThat(prediction.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(prediction.why()).contains("a predicate's " + selector + " is invalid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            labelSelector: {}                                                  | p evicted [b]; q evicted [b, c, d]
            labelSelector: null                                                | p evicted []; q evicted [b, c, d]
            labelSelector: {matchExpressions: [{key: name, operator: Exist}]}  | q evicted [b, c, d]; p unknown [a]
            """)
    void judgesOnlyASetsOwnPlacementsByItsSelector(String selector, String result) {
        SampleHub hub = hub("").add(
                        "ManagedClusterSet",
                        "metadata: {name: odd}, spec: {clusterSelector: {selectorType: LabelSelector, " + selector
                                + "}}")
                .add("ManagedClusterSetBinding", "metadata: {name: odd, namespace: apps}")
                .placement("p", ONE + ", clusterSets: [odd]", List.of("a"))
                .placement("q", "clusterSets: [all]", List.of("a", "b", "c", "d"));

        assertThat(summary(hub.predict(hub.taint("a", "NoSelect")))).isEqualTo(result);
    }

    @Test
    void readsFromTheDecisionsWhatACelPredicateMakesOfOtherClusters() {
        SampleHub hub =
                hub("").placement("all", CEL, List.of("a", "b")).placement("one", ONE + ", " + CEL, List.of("a"));

        assertThat(summary(hub.predict(hub.taint("a", "NoSelect")))).isEqualTo("all evicted [b]; one unknown [a]");
    }

    @Test
    void suggestsNoTolerationForAClusterThatIsDown() {
        SampleHub hub = hub("{key: cluster.open-cluster-management.io/unreachable, effect: NoSelect}")
                .placement(
                        "p",
                        "tolerations: [{key: cluster.open-cluster-management.io/unreachable}]",
                        List.of("a", "b", "c", "d"));

        assertThat(hub.predict(hub.taint("a", "NoSelect")).predictions().get(0).remedy())
                .isEmpty();
        assertThat(hub.predict(hub.taint("b", "NoSelect")).predictions().get(0).remedy())
                .contains("x:NoSelect");
    }

    private static String steady() {
        return ", prioritizerPolicy: {configurations: [{scoreCoordinate: {builtIn: Steady}, weight: 3}]}";
    }

    private static SampleHub hub(String taintsOfA) {
        return new SampleHub()
                .cluster("a", 8, taintsOfA)
                .cluster("b", 8, "")
                .cluster("c", 16, "")
                .cluster("d", 64, "");
    }

    private static String summary(Impact impact) {
        return impact.predictions().stream()
                .map(each -> each.workload().name() + " " + each.verdict() + " "
                        + new TreeSet<>(each.after().clusters()))
                .collect(joining("; "));
    }
}
