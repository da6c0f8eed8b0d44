package io.fedctl.api.gate;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # gates          | accepted         | refused          | the workload       | objections
            AT_RISK          |                  |                  | no-room downtime   | at risk (no-room), at risk (downtime)
            AT_RISK          | no-room          |                  | no-room downtime   | at risk (downtime)
            AT_RISK          | no-room          |                  | no-room            |
            AT_RISK          | no-room unknown  |                  | stranded no-room   | stranded
            STRANDED         |                  |                  | no-room            |
            STRANDED         |                  |                  | unknown            | unknown
            STRANDED         | unknown          |                  | unknown            |
            EVICTED          | unknown          |                  | unknown            |
            EVICTED STRANDED |                  |                  | stranded           | evicted
                             |                  |                  | unknown            |
                             |                  | data-left-behind | data-left-behind   | at risk (data-left-behind)
                             | data-loss        | data-loss        | stranded data-loss | at risk (data-loss)
            STRANDED         |                  | data-loss        | stranded data-loss | stranded, at risk (data-loss)
            """)
    void objectsToWhatIsNeitherAllowedNorAccepted(
            String gates, String accepted, String refused, String workload, String objections) {
        Consent consent = new Consent(
                words(gates).stream().map(Gate::valueOf).collect(toSet()),
                Accepted.of(words(accepted)),
                Accepted.of(words(refused)).risks(),
                cluster -> false);
        Workload.Id id = new Workload.Id("web-deployment", "shop", "Deployment", "web");
        List<String> facts = words(workload);
        Prediction prediction = new Prediction(
                id,
                facts.contains("unknown") ? Verdict.UNKNOWN : Verdict.EVICTED,
                List.of(),
                Placement.NOWHERE,
                Placement.NOWHERE,
                null,
                facts.contains("stranded"),
                "",
                List.of(),
                Stream.of(Risk.Type.values())
                        .filter(type -> facts.contains(type.toString()))
                        .map(type -> new Risk(type, "b", ""))
                        .toList());

        Optional<Refusal> refusal = consent.judge(new Impact(List.of(prediction), List.of(), List.of(), false));

        assertThat(refusal.map(found -> found.objections().stream()
                        .map(each -> each.harm().word())
                        .collect(joining(", "))))
                .isEqualTo(Optional.ofNullable(objections));
        assertThat(refusal.map(each -> each.objections().stream()
                        .flatMap(objection -> objection.workloads().stream())
                        .distinct()
                        .toList()))
                .isEqualTo(Optional.ofNullable(objections).map(any -> List.of(id)));
    }

    private static List<String> words(@Nullable String text) {
        return text == null ? List.of() : List.of(text.split(" ", -1));
    }
}
