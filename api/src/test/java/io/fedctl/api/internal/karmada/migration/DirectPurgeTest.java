package io.fedctl.api.internal.karmada.migration;

import static io.fedctl.api.internal.karmada.migration.Bench.BACKUP;
import static io.fedctl.api.internal.karmada.migration.Bench.DRAIN;
import static io.fedctl.api.internal.karmada.migration.Bench.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectPurgeTest {
    private static final String DIRECT = BACKUP + ", failover: {%s: {purgeMode: Directly}}";

    private final Bench bench = new Bench();

    @ParameterizedTest
    @ValueSource(strings = {"cluster", "application"})
    void placesWhatIsPurgedDirectlyOnlyOnceItsOldPodsAreGone(String failover) {
        List<Resource> pods = new ArrayList<>(List.of(Samples.resource("{}")));
        bench.members = probe -> probe instanceof Probe.PodsOn
                ? new Probe.Found(pods)
                : found("{spec: {workload: {manifests: [{spec: {selector: {matchLabels: {app: web}}}}]}}}");

        assertThat(bench.web(1, DIRECT.formatted(failover), "{a: 1}").run(DRAIN).where("web"))
                .isEqualTo("nowhere barred a barred b barred c");
        assertThat(bench.why("web")).isEqualTo("a: its old Pods are still there");
        pods.clear();
        assertThat(bench.run(DRAIN).where("web")).isEqualTo("nowhere barred a");
    }

    @Test
    void takesACopyOffAgainThatTheSchedulerHasPutBackWhileItWasStopping() {
        bench.members =
                probe -> found("{spec: {workload: {manifests: [{spec: {selector: {matchLabels: {app: web}}}}]}}}");
        bench.web(1, DIRECT.formatted("cluster"), "{a: 1}").run(DRAIN).place("web", "{a: 1}");

        assertThat(bench.run(DRAIN).where("web")).startsWith("nowhere barred a");
    }

    @Test
    void doesNotStopWhatIsPurgedDirectlyOnceItHasNowhereToGo() {
        bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                .taint("b", MemberCluster.CORDON.toString())
                .run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("a=1");
        assertThat(bench.why("web")).startsWith("cannot move, and was taken back: no cluster");
    }

    @Test
    void saysThatTwoMayOverlapWhereThePodsCannotBeRead() {
        assertThat(bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo("nowhere barred a");
        assertThat(bench.remarks).containsExactly(Cause.Type.MAY_OVERLAP.of("a"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    { .job.id }                     | 42
    cp-{.job.points[?(@.n == 2)].n} | cp-2
    {.job.missing}                  |
    """)
    void handsPreservedStateOn(String path, String label) {
        bench.web(
                        1,
                        BACKUP
                                + ", failover: {cluster: {purgeMode: Directly, statePreservation: {rules: [{aliasLabelName: job, jsonPath: '"
                                + path + "'}]}}}",
                        "{a: 1}")
                .reports(
                        "web",
                        "a",
                        "health: Healthy, status: {replicas: 1, readyReplicas: 1, job: {id: 42, points: [{'n': 1}, {'n': 2}]}}")
                .run(DRAIN);

        assertThat(bench.get("web")
                        .taskOn("a")
                        .map(task -> task.json().at("/preservedLabelState/job").asText()))
                .isEqualTo(Optional.ofNullable(label));
        assertThat(bench.where("web")).isEqualTo(label == null ? "a=1" : "nowhere barred a");
    }
}
