package io.fedctl.karmada.move;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest {
    private final Bench bench = new Bench();

    @Test
    void passesOverATermWhoseLabelSelectorIsInvalid() {
        bench.web(
                2,
                "placement: {clusterAffinities: [{affinityName: primary, clusterNames: [a]}, {affinityName: typo, labelSelector: {matchExpressions: [{key: tier, operator: in, values: [edge]}]}}, {affinityName: backup, clusterNames: [b]}]}",
                "{a: 2}");

        Goal goal = new Destinations(bench.get("web"), bench.state()).off(Set.of("a"));

        assertThat(goal.placement().clusters()).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{replicaScheduling: {replicaSchedulingType: Divided}, spreadConstraints: [{spreadByLabel: rack}]}",
                "{replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Novel}}"
            })
    void replicasThatHaveAllLeftStayWhereTheyAreUnderAPolicyThatIsNotModelled(String placement) {
        bench.web(4, "placement: " + placement, "{b: 4}");

        Goal goal = new Destinations(bench.get("web"), bench.state()).off(Set.of("a"));

        assertThat(goal.placement()).isEqualTo(bench.get("web").placed());
    }
}
