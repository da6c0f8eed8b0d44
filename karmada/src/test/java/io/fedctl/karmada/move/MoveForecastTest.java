package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.RESTORE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.resource.Cluster;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MoveForecastTest {
    private final Bench bench = new Bench();

    @Test
    void followsAnInterruptedRestoreWhoseWorkloadHasBeenScaledSince() {
        bench.web(4, DIVIDED, "{a: 4}")
                .run(DRAIN)
                .place("web", "{b: 4}")
                .reports("web", "b", 4, 4)
                .run(DRAIN);
        bench.reports("web", "a", null).taint("a", null).run(RESTORE);
        assertThat(bench.where("web")).isEqualTo("a=4 held b");

        bench.set("web", "9", "spec", "replicas");

        assertThat(forecast(RESTORE).finalPlacement().total()).isEqualTo(9);
    }

    @Test
    void strandsAWorkloadWhoseUnfinishedMoveEndsOnTheClusterThatIsDrainedNext() {
        bench.web(1, BACKUP, "{a: 1}").run(DRAIN).place("web", "{b: 1}").taint("b", Cluster.CORDON.toString());

        Prediction prediction = forecast(DrainOperation.of(Set.of("b"), Bench.START));

        assertThat(prediction.stranded()).isTrue();
        assertThat(prediction.finalPlacement()).isEqualTo(Placement.NOWHERE);
    }

    private Prediction forecast(Operation operation) {
        return new MoveForecast(operation, bench.state()).of(bench.get("web")).orElseThrow();
    }
}
