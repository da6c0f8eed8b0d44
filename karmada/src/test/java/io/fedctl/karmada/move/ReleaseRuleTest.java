package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static io.fedctl.karmada.move.Bench.START;
import static io.fedctl.karmada.move.Bench.found;
import static io.fedctl.karmada.move.Bench.placement;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseRuleTest {
    private final Bench bench = new Bench();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # placed anew | ready on b | ready on c | waits for
    {b: 4}        | 4 | 0 |
    {b: 4}        | 3 | 0 | b: 3 of 4 ready
    {b: 2, c: 2}  | 2 | 1 | c: 1 of 2 ready
    {b: 3}        | 3 | 0 | it is not placed in full
    """)
    void releasesOnlyWhatIsReplaced(String placed, int onB, int onC, String why) {
        bench.web(4, DIVIDED, "{a: 4}").run(DRAIN).place("web", placed);
        placement(placed)
                .forEach((cluster, size) -> bench.reports("web", cluster, cluster.equals("b") ? onB : onC, size));

        assertThat(bench.run(DRAIN, 10).why("web")).isEqualTo(why == null ? "" : why);
        assertThat(bench.get("web").isHeldOn("a")).isEqualTo(why != null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # the cluster that gains                                 | answers | waits for
    {conditions: [{type: Ready, status: 'False'}]}           | true    | b is not Ready
    {nodeSummary: {totalNum: 3}}                             | true    | b has no ready node
    {}                                                       | false   | b does not answer
    """)
    void doesNotTrustAHealthyStatusFromAClusterThatIsDown(String status, boolean answers, String why) {
        leaving().reports("web", "b", 4, 4).cluster("b", cluster -> cluster.with(Samples.yaml(status), "status"));
        bench.members = probe -> answers ? Answer.absent() : Bench.failed("timeout");

        assertThat(bench.run(DRAIN).why("web")).isEqualTo(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # old copy ready before | and now | new copy ready | released
    0 | 0 | 0 | true
    2 | 2 | 2 | true
    2 | 2 | 1 | false
    2 | 4 | 3 | false
    4 | 0 | 3 | false
    """)
    void demandsNoMoreThanRanBefore(int before, int now, int fresh, boolean released) {
        bench.web(4, DIVIDED, "{a: 4}")
                .reports("web", "a", before, 4)
                .run(DRAIN)
                .place("web", "{b: 4}")
                .reports("web", "a", now, 4)
                .reports("web", "b", fresh, 4)
                .run(DRAIN, 10);

        assertThat(bench.where("web")).isEqualTo(released ? "b=4" : "b=4 held a");
        assertThat(bench.remarks.stream().map(Cause.NoWorse.class::isInstance))
                .isEqualTo(released ? List.of(true) : List.of());
    }

    @ParameterizedTest
    @CsvSource({"1, 'b=3, c=3'", "0, 'b=3, c=3 held a'"})
    void neverReleasesTheLastWorkingCopy(int readyOnB, String where) {
        assertThat(bench.web(3, DUPLICATED, "{a: 3, b: 3, c: 3}")
                        .reports("web", "b", readyOnB, 3)
                        .reports("web", "c", 0, 3)
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # b reports                 | waits for
    generation: 1               | b: its status is older than the move
    generation: 1, extra: field | b: its status is older than the move
    generation: 2, observedGeneration: 1 | b: its status is older than the move
    generation: 2               |
    """)
    void tellsAFreshStatusByItsGeneration(String later, String why) {
        String status = "health: Healthy, status: {replicas: 4, readyReplicas: 4, %s}";
        bench.web(4, DIVIDED, "{a: 2, b: 2}")
                .reports("web", "b", status.formatted("generation: 1"))
                .run(DRAIN)
                .place("web", "{b: 4}")
                .reports("web", "b", status.formatted(later));

        assertThat(bench.run(DRAIN).why("web")).isEqualTo(why == null ? "" : why);
    }

    @Test
    void waitsForTheSchedulerToSeeTheSpec() {
        leaving().reports("web", "b", 4, 4).set("web", "2", "metadata", "generation");

        assertThat(bench.run(DRAIN, 60).why("web")).isEqualTo("being scheduled");
    }

    @Test
    void startsNoMoveOntoACopyThatIsBeingDeleted() {
        assertThat(bench.web(4, DIVIDED, "{a: 4}")
                        .reports("web", "b", 4, 4)
                        .run(DRAIN)
                        .why("web"))
                .isEqualTo("b: its earlier copy is still being deleted");
        assertThat(bench.reports("web", "b", null).run(DRAIN).where("web")).isEqualTo("nowhere held a");
    }

    @ParameterizedTest
    @CsvSource({"/spec/replicas, b=4", "/spec/image, b=4 held a"})
    void respectsAnOverrideOfReplicas(String path, String where) {
        bench.members = probe -> found("{metadata: {annotations: {policy.karmada.io/applied-overrides: '[{\"path\":\""
                + path + "\"}]'}}, spec: {workload: {manifests: [{spec: {replicas: 1}}]}}}");

        assertThat(leaving().reports("web", "b", 1, 1).run(DRAIN, 20).where("web"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource({"false, b=4 held a", "true, b=4"})
    void keepsACopyThatItsMemberHasScaledUpInMidMove(boolean accepted, String where) {
        bench.limits = new Limits(
                20,
                Duration.ZERO,
                Duration.ZERO,
                false,
                accepted ? Set.of(Risk.Type.SCALED_IN_MEMBER) : Set.of(),
                Set.of());

        assertThat(leaving()
                        .reports("web", "a", 12, 12)
                        .reports("web", "b", 4, 4)
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # Karmada passes on                               | its member says | waits for
    {}                                                | {ready: 0}      | b: 0 of 4 ready
    {active: 4}                                       | {ready: 1}      | b: 1 of 4 ready
    {active: 4}                                       | {ready: 4}      |
    {active: 1, succeeded: 3}                         |                 |
    {conditions: [{type: Complete, status: 'True'}]}  |                 |
    {conditions: [{type: Failed, status: 'True'}]}    |                 | b: it has failed
    """)
    void waitsForAJobsPodsAlthoughKarmadaCallsItHealthy(String status, String member, String why) {
        bench.members = probe -> probe instanceof Probe.InMember
                ? member == null ? Bench.FORBIDDEN : found("{status: " + member + "}")
                : Answer.absent();
        bench.add("job", "Job", 4, BACKUP, "{a: 4}")
                .reports("job", "a", "health: Healthy, status: {active: 4}")
                .run(DRAIN)
                .place("job", "{b: 4}");

        assertThat(bench.reports("job", "b", "health: Healthy, status: " + status)
                        .run(DRAIN)
                        .why("job"))
                .isEqualTo(why == null ? "" : why);
    }

    @Test
    void doesNotTakeAFailedReadForAMissingRight() {
        bench.members = probe -> probe instanceof Probe.InMember ? Bench.failed("503") : Answer.absent();
        bench.add("job", "Job", 1, BACKUP, "{a: 1}")
                .reports("job", "a", "health: Healthy, status: {active: 1}")
                .run(DRAIN)
                .place("job", "{b: 1}");

        assertThat(bench.reports("job", "b", "health: Healthy, status: {active: 1}")
                        .run(DRAIN)
                        .why("job"))
                .isEqualTo("b cannot be read: 503");
    }

    @ParameterizedTest
    @CsvSource({
        "Ingress, Unhealthy, ''",
        "Ingress, Healthy, 'b: health is Unhealthy'",
        "PodDisruptionBudget, Healthy, ''",
        "PersistentVolumeClaim, Healthy, ''"
    })
    void waitsForASupportingObjectOnlyIfItWasHealthyAndNeedsNoPods(String kind, String before, String why) {
        bench.add("it", kind, 0, BACKUP, "{a: 0}")
                .reports("it", "a", "health: " + before)
                .run(DRAIN)
                .place("it", "{b: 0}");

        assertThat(bench.reports("it", "b", "health: Unhealthy").run(DRAIN).why("it"))
                .isEqualTo(why);
    }

    @Test
    void demandsTheMinimumReadyTimeWithoutABreak() {
        bench.limits = new Limits(20, Duration.ofMinutes(5), Duration.ofSeconds(30), false, Set.of(), Set.of());
        leaving()
                .reports("web", "b", 4, 4)
                .run(DRAIN, 20)
                .reports("web", "b", 3, 4)
                .run(DRAIN)
                .reports("web", "b", 4, 4);

        assertThat(bench.run(DRAIN, 29).why("web")).isEqualTo("it must stay ready for 30s");
        assertThat(bench.later(1).run(DRAIN).where("web")).isEqualTo("b=4");
    }

    @Test
    void releasesAnAbandonedCopyOnlyIfTheSchedulerReallyHasNoPlaceForIt() {
        Operation abandoning =
                new DrainOperation(Set.of("a"), Scope.ALL, START, Duration.ZERO, false, Set.of("ns/web"), "");
        bench.web(4, DIVIDED, "{a: 4}").run(abandoning).place("web", "{b: 4}").reports("web", "b", 1, 4);

        assertThat(bench.run(abandoning, 20).where("web")).isEqualTo("b=4 held a");
        assertThat(bench.place("web", "{}").run(abandoning, 20).where("web")).isEqualTo("nowhere");
    }

    @ParameterizedTest
    @CsvSource({"12, b=4", "4, b=4 held a"})
    void letsGoOfSurplusReplicasOnlyIfTheirWorkHasAskedForThem(int asked, String where) {
        bench.members = probe -> found("{spec: {workload: {manifests: [{spec: {replicas: " + asked + "}}]}}}");

        assertThat(leaving()
                        .reports("web", "a", 12, 12)
                        .reports("web", "b", 4, 4)
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo(where);
    }

    private Bench leaving() {
        return bench.web(4, DIVIDED, "{a: 4}").run(DRAIN).place("web", "{b: 4}");
    }
}
