package io.fedctl.api.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpactDriftTest {
    @ParameterizedTest
    @CsvSource({
        "absent, stranded, stranded, 0",
        "absent, NO_ROOM, at risk (no-room), 0",
        "absent, unknown, unknown, 0",
        "absent, evicted, , 1",
        "absent, stays, , 0",
        "stays, evicted, , 1",
        "evicted, evicted, , 0",
        "evicted, stranded, stranded, 0",
        "NO_ROOM, NO_ROOM, , 0",
        "NO_ROOM, DOWNTIME, at risk (downtime), 0",
        "NO_ROOM, stranded, stranded, 0",
        "unknown, unknown, , 0",
        "unknown, stranded, stranded, 0",
        "stranded, NO_ROOM, , 0",
        "stranded, DATA_LOSS, at risk (data-loss), 0",
        "DATA_LEFT_BEHIND, DATA_LOSS, at risk (data-loss), 0",
        "DATA_LOSS, DATA_LOSS, , 0",
        "stranded, absent, , 0"
    })
    void onlyANewBadFateIsWorse(String then, String now, String worse, int furtherEvictions) {
        ImpactDrift drift = new ImpactDrift(impact(then), impact(now));

        assertThat(drift.worsening())
                .map(each -> each.workloads() + " " + each.harm().word())
                .isEqualTo(Stream.ofNullable(worse)
                        .map(fate -> "[Deployment shop/web] " + fate)
                        .toList());
        assertThat(drift.furtherEvictions()).hasSize(furtherEvictions);
    }

    private static Impact impact(String fate) {
        Verdict verdict =
                Map.of("stays", Verdict.STAYS, "unknown", Verdict.UNKNOWN).getOrDefault(fate, Verdict.EVICTED);
        List<Risk> risks = Stream.of(Risk.Type.values())
                .filter(type -> type.name().equals(fate))
                .map(type -> new Risk(type, "b", ""))
                .toList();
        Prediction prediction = new Prediction(
                new Workload.Id("web-deployment", "shop", "Deployment", "web"),
                verdict,
                List.of(),
                Placement.NOWHERE,
                Placement.NOWHERE,
                null,
                fate.equals("stranded"),
                "",
                List.of(),
                risks);
        return new Impact(fate.equals("absent") ? List.of() : List.of(prediction), List.of(), List.of(), false);
    }
}
