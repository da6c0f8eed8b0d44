package io.fedctl.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpactViewTest {
    @ParameterizedTest
    @CsvSource({"Placement, false, ?", "Placement, true, nowhere", "ConfigMap, false, nowhere"})
    void aReplacementThatIsLeftOpenIsNotCalledNowhere(String kind, boolean stranded, String after) {
        Prediction evicted = Prediction.of(
                new Workload.Id("app", "default", kind, "app"),
                Placement.of(Map.of("foo", 0)),
                List.of("foo"),
                Placement.NOWHERE,
                null,
                stranded,
                List.of(),
                List.of());

        assertThat(ImpactView.cells(evicted).get(ImpactView.HEADINGS.indexOf("AFTER")))
                .isEqualTo(after);
    }
}
