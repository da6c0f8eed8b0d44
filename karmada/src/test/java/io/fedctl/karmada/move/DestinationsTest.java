package io.fedctl.karmada.move;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest {
    private final Bench bench = new Bench();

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
