package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.UNCORDON;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Probe;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreservedStateTest {
    private final Bench bench = new Bench();
    private boolean gateIsOn = true;

    PreservedStateTest() {
        bench.members = probe -> probe instanceof Probe.WorkOf work
                ? Bench.work("{metadata: {labels: " + MoveJson.object(injected(work.cluster())) + "}}")
                : Answer.absent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster     | { .job.id }                     | 42
            application | { .job.id }                     | 42
            cluster     | cp-{.job.points[?(@.n == 2)].n} | cp-2
            cluster     | {.job.missing}                  |
            """)
    void handsItOnFromEitherFormOfFailover(String form, String path, String label) {
        given(form, path).run(DRAIN);

        assertThat(injected("b").get("job")).isEqualTo(label);
        assertThat(bench.where("web")).isEqualTo(label == null ? "a=1" : "nowhere barred a");
    }

    @Test
    void stopsNothingWhereKarmadaWouldNotHandItOn() {
        gateIsOn = false;

        given("cluster", "{.job.id}").run(DRAIN, 20).settle(DRAIN);

        assertThat(bench.where("web")).isEqualTo("a=1");
        assertThat(bench.why("web")).contains("StatefulFailoverInjection", "--accept restarts-work");
    }

    @Test
    void movesItWithoutOnceARestartIsAccepted() {
        gateIsOn = false;

        given("cluster", "{.job.id}").accepting(Risk.Type.RESTARTS_WORK).run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("nowhere barred a");
    }

    @Test
    void doesNotFinishWhileTheNewWorkLacksIt() {
        given("cluster", "{.job.id}")
                .run(DRAIN)
                .reports("web", "a", null)
                .place("web", "{b: 1}")
                .reports("web", "b", 1, 1);
        gateIsOn = false;

        assertThat(bench.settle(DRAIN).why("web")).isEqualTo("b: its Work lacks the statePreservation label job");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the new copy                                                         | the label at home
                                                                                   | 42
            health: Unhealthy, status: {replicas: 1, job: {id: 7}}                 | 42
            health: Healthy, status: {replicas: 1, readyReplicas: 1, job: {id: 7}} | 7
            """)
    void goesBackWithTheStateOfTheLastCopyThatRan(String newCopy, String label) {
        given("cluster", "{.job.id}").run(DRAIN).reports("web", "a", null);
        if (newCopy != null) {
            bench.place("web", "{b: 1}").reports("web", "b", newCopy);
        }

        bench.taint("a", null).settle(UNCORDON).settle(UNCORDON).settle(UNCORDON);

        assertThat(bench.get("web").placed()).hasToString("a=1");
        assertThat(injected("a")).isEqualTo(Map.of("job", label));
    }

    private Bench given(String form, String path) {
        return bench.web(
                        1,
                        BACKUP + ", failover: {" + form
                                + ": {purgeMode: Directly, statePreservation: {rules: [{aliasLabelName: job, jsonPath: '"
                                + path + "'}]}}}",
                        "{a: 1}")
                .reports(
                        "web",
                        "a",
                        "health: Healthy, status: {replicas: 1, readyReplicas: 1, job: {id: 42, points: [{'n': 1}, {'n': 2}]}}");
    }

    /** What Karmada puts on a cluster's Work: the labels of the last task, unless that names the cluster as an earlier one. */
    private Map<String, String> injected(String cluster) {
        return bench.get("web").tasks().stream()
                .reduce((first, second) -> second)
                .filter(task -> gateIsOn
                        && task.purgesDirectly()
                        && !Json.strings(task.json().path("clustersBeforeFailover"))
                                .contains(cluster))
                .map(task -> Json.stringMap(task.json().path("preservedLabelState")))
                .orElse(Map.of());
    }
}
