package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;

/** The base of scenarios with a database. The oracle sees to it that it never starts on anything but its last write. */
abstract class CopyScenario extends Scenario {
    final Template db = statefulSet("db", 1, Template.Storage.KEPT).database().placed(Policy.A_THEN_B);

    String stage() {
        return world.binding(db).record("copy").path("stage").asText();
    }

    void assertRunsOn(Member member) {
        world.settle();
        assertThat(world.copiesOf(db).filter(copy -> copy.ready > 0).map(copy -> copy.member))
                .as(world::trace)
                .containsExactly(member);
        assertThat(stage()).isEmpty();
        world.oracle.data.requireNoTrace();
    }
}
