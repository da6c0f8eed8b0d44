package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static io.fedctl.karmada.move.Bench.RESTORE;
import static io.fedctl.karmada.move.Bench.START;
import static io.fedctl.karmada.move.Bench.UNCORDON;
import static io.fedctl.karmada.move.Bench.placement;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.reconcile.Command;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoveReconcilerTest {
    private final Bench bench = new Bench();

    @Test
    void recordsWhoBeganAMoveAndWhenAndHoldsTheOldCopy() {
        Move move = Move.of(bench.web(4, DIVIDED, "{a: 2, b: 2}").run(DRAIN).get("web"))
                .orElseThrow();

        assertThat(bench.where("web")).isEqualTo("b=2 held a");
        assertThat(List.of(move.stage(), move.operator(), move.since()))
                .containsExactly(Move.Stage.LEAVING, "ann", Optional.of(START));
        assertThat(MoveJson.read(Json.tryParse(Json.compact(MoveJson.write(move)))))
                .isEqualTo(move);
    }

    @Test
    void goesOnWithAnEarlierProcessesClockButLooksBeforeItJudges() {
        leaving(0).later(3600).process = new TestProcess("bob");

        assertThat(bench.run(DRAIN, 9).where("web")).isEqualTo("b=4 held a");
        assertThat(bench.later(1).run(DRAIN).where("web")).isEqualTo("a=4");
        assertThat(bench.why("web")).isEqualTo("was not healthy in time, and was taken back: b: 0 of 4 ready");
    }

    @Test
    void givesAResumedMoveTheTimeToProveItself() {
        leaving(0).later(3600).reports("web", "b", 4, 4).limits =
                new Limits(20, Duration.ofMinutes(5), Duration.ofMinutes(1), false, Set.of(), Set.of());

        assertThat(bench.run(DRAIN, 59).why("web")).isEqualTo("it must stay ready for 1m");
        assertThat(bench.later(1).run(DRAIN).where("web")).isEqualTo("b=4");
    }

    @Test
    void takesNothingBackOnAStatusFromBeforeAStall() {
        leaving(0).later(400).process.stall();

        assertThat(bench.run(DRAIN).where("web")).isEqualTo("b=4 held a");
    }

    @Test
    void doesNotGoBackToACopyThatHasStoppedWorking() {
        leaving(3).reports("web", "a", 0, 4).run(DRAIN, 300);

        assertThat(bench.where("web")).isEqualTo("b=4 held a");
        assertThat(bench.why("web")).contains("is not taken back, because only its new copy has ready replicas");
        assertThat(bench.taint("a", null).run(UNCORDON).where("web")).isEqualTo("a=4 held b");
        assertThat(bench.reports("web", "a", 3, 4).run(UNCORDON).where("web")).isEqualTo("a=4 held b");
        assertThat(bench.reports("web", "a", 4, 4).run(UNCORDON).where("web")).isEqualTo("a=4");
    }

    @Test
    void growsTheOldCopyBeforeItShrinksTheNewOneAfterAScaleUp() {
        bench.web(
                        8,
                        "placement: {clusterAffinity: {exclude: [c]}, replicaScheduling: {replicaSchedulingType: Divided}}",
                        "{a: 4, b: 4}")
                .run(DRAIN)
                .set("web", "16", "spec", "replicas")
                .place("web", "{b: 16}")
                .reports("web", "b", 16, 16)
                .taint("a", null);

        assertThat(bench.run(UNCORDON).where("web")).isEqualTo("a=16 held b");
        assertThat(bench.reports("web", "a", 7, 16).run(UNCORDON).where("web")).isEqualTo("a=16 held b");
        assertThat(bench.reports("web", "a", 8, 16).run(UNCORDON).where("web")).isEqualTo("a=8, b=8");
    }

    @Test
    void sparesAnotherProducersTaskOnTheWayBack() {
        bench.web(4, DIVIDED, "{a: 4}")
                .set("web", "[{fromCluster: c, producer: other}]", "spec", "gracefulEvictionTasks")
                .run(DRAIN)
                .place("web", "{b: 4}");

        assertThat(bench.taint("a", null).run(UNCORDON).where("web")).isEqualTo("a=4 held c");
    }

    @Test
    void keepsTheHoldWhenThePolicyNoLongerSelectsTheOldCluster() {
        leaving(0)
                .set("web", "{exclude: [a]}", "spec", "placement", "clusterAffinity")
                .taint("a", null)
                .run(UNCORDON);

        assertThat(bench.where("web")).isEqualTo("b=4 held a");
        assertThat(bench.why("web")).isEqualTo("is not taken back, because its policy no longer selects a");
    }

    @Test
    void finishesAMoveWhoseAnnotationWasLost() {
        leaving(0)
                .annotate("web", Move.ANNOTATION, null)
                .reports("web", "b", 4, 4)
                .run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("b=4");
        assertThat(MovedFrom.of(bench.get("web")).left()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    moving     | {"version":3}  | a later fedctl has moved it
    moved-from | {"version":3}  | a later fedctl has moved it
    moving     | {"version":2}  | kubectl annotate resourcebinding web -n ns fedctl.io/moving-
    moved-from | {"version":1,  | kubectl annotate resourcebinding web -n ns fedctl.io/moved-from-
    """)
    void leavesARecordThatItCannotReadAndNamesIt(String annotation, String text, String said) {
        Binding before = bench.web(4, DIVIDED, "{a: 4}")
                .annotate("web", "fedctl.io/" + annotation, text)
                .get("web");

        assertThat(bench.run(DRAIN).why("web")).contains("fedctl.io/" + annotation, said);
        assertThat(bench.taint("a", null).run(RESTORE).why("web"))
                .startsWith("cannot return")
                .contains(said);
        assertThat(bench.get("web")).isSameAs(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # toleration                                                    | seconds into the turn | where
    {operator: Exists, effect: NoExecute}                           | 999 | a=4
    {operator: Exists, effect: NoExecute, tolerationSeconds: 600}   | 599 | a=4
    {operator: Exists, effect: NoExecute, tolerationSeconds: 600}   | 600 | nowhere held a
    """)
    void timesATolerationFromTheClustersTurnAndNotFromTheProcess(String toleration, long seconds, String where) {
        bench.web(4, "placement: {clusterTolerations: [" + toleration + "]}", "{a: 4}")
                .later(seconds)
                .cluster(
                        "a",
                        cluster -> cluster.withAnnotation(
                                OperationRecord.ANNOTATION,
                                TestProcess.drainRecord("bob", false, START).text()));

        assertThat(bench.run(DrainOperation.of(Set.of("a"), bench.now)).where("web"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource({"true, c=4 held a", "false, nowhere held a"})
    void sendsNoReplicaToAnotherClusterThatIsBeingDrained(boolean drained, String where) {
        String turn = TestProcess.drainRecord("bob", false, START).text();
        bench.web(
                        4,
                        "placement: {replicaScheduling: {replicaSchedulingType: Divided}, clusterTolerations: [{operator: Exists, effect: NoSchedule}]}",
                        "{a: 4}")
                .taint("b", Cluster.CORDON.toString())
                .cluster("b", each -> each.withAnnotation(OperationRecord.ANNOTATION, drained ? turn : null));

        assertThat(bench.run(DRAIN).where("web")).isEqualTo(where);
    }

    @Test
    void barsAWorkloadThatToleratesTheCordonUntilTheDrainsTaintIsThere() {
        bench.web(4, "placement: {clusterTolerations: [{operator: Exists, effect: NoSchedule}]}", "{a: 4, b: 4, c: 4}");

        assertThat(bench.run(DRAIN).where("web")).isEqualTo("b=4, c=4 barred a");
        assertThat(bench.taint("a", Cluster.CORDON + " " + Cluster.DRAIN)
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo("b=4, c=4");
    }

    @Test
    void keepsTheWayHomeWhenHomeGoesDownBeforeItIsPlacedThere() {
        bench.web(8, DIVIDED, "{a: 4, b: 4}");
        away("{b: 8}")
                .reports("web", "a", 4, 4)
                .taint("a", null)
                .run(RESTORE)
                .cluster(
                        "a",
                        cluster ->
                                cluster.with(Samples.yaml("[{type: Ready, status: 'False'}]"), "status", "conditions"));

        assertThat(bench.run(RESTORE).why("web")).isEqualTo("a is not Ready");
        assertThat(MovedFrom.of(bench.get("web")).left()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # replicas by now | taints on a  | a is in the policy | where      | said
    4                 |              | true               | a=4 held b | a: no status yet
    6                 |              | true               | a=6 held b | a: no status yet
    4                 | x:NoSchedule | true               | b=4        | cannot return: a has the taint x:NoSchedule, which it does not tolerate for good
    4                 |              | false              | b=4        |
    """)
    void comesHomeOnlyIfItsPolicyStillAllowsIt(
            int replicas, String taints, boolean selected, String where, String said) {
        bench.cluster("a", cluster -> cluster.withLabel("home", "yes"))
                .web(
                        4,
                        "placement: {clusterAffinities: [{affinityName: p, labelSelector: {matchLabels: {home: 'yes'}}}, {affinityName: s, clusterNames: [b]}], replicaScheduling: {replicaSchedulingType: Divided}}",
                        "{a: 4}");
        away("{b: 4}")
                .set("web", "s", "status", "schedulerObservingAffinityName")
                .set("web", "" + replicas, "spec", "replicas")
                .place("web", "{b: " + replicas + "}")
                .taint("a", taints)
                .cluster("a", cluster -> cluster.withLabel("home", selected ? "yes" : null))
                .run(RESTORE);

        assertThat(bench.where("web")).isEqualTo(where);
        assertThat(bench.why("web")).isEqualTo(said == null ? "" : said);
        assertThat(bench.get("web").currentTerm()).isEqualTo(where.startsWith("a") ? "p" : "s");
    }

    @ParameterizedTest
    @CsvSource({"100, a=8 held b", "5, 'a=2, b=6'"})
    void surgesHomeWhereThereIsRoomAndPacesWhereThereIsNone(int pods, String where) {
        bench.web(8, DIVIDED, "{a: 4, b: 4}")
                .cluster(
                        "a",
                        cluster -> cluster.with(
                                Samples.yaml("{allocatable: {pods: " + pods + "}}"), "status", "resourceSummary"));

        assertThat(away("{b: 8}").taint("a", null).run(RESTORE).where("web")).isEqualTo(where);
    }

    @Test
    void cordonsAgainAndRemovesTheNewCopyWhenAMoveHomeTimesOut() {
        bench.web(4, DIVIDED, "{a: 4}");
        away("{b: 4}").taint("a", null).run(RESTORE).reports("web", "a", 0, 4).run(RESTORE, 300);

        assertThat(bench.state().isCordoned("a")).isTrue();
        assertThat(bench.where("web")).isEqualTo("b=4");
        assertThat(MovedFrom.of(bench.get("web")).left()).containsExactly("a");
    }

    @Test
    void saysAtOnceThatAnUnmanagedCopyIsInTheWayHome() {
        bench.web(4, DIVIDED + ", preserveResourcesOnDeletion: true", "{a: 4}");
        away("{b: 4}")
                .taint("a", null)
                .run(RESTORE)
                .set(
                        "web",
                        "[{clusterName: a, appliedMessage: it exists}, {clusterName: b, applied: true, status: {replicas: 4, readyReplicas: 4}}]",
                        "status",
                        "aggregatedStatus");

        assertThat(bench.run(RESTORE).why("web"))
                .contains("a: not applied: it exists; delete the copy that was left there");
        assertThat(bench.where("web")).isEqualTo("b=4");
        assertThat(bench.state().isCordoned("a")).isFalse();
    }

    @Test
    void finishesAnInterruptedRestoreToDrainTheClusterThatItWasLeaving() {
        bench.web(4, DIVIDED, "{a: 4}");
        away("{b: 4}").taint("a", null).run(RESTORE).reports("web", "a", 4, 4).taint("b", Cluster.CORDON.toString());
        Operation drain = DrainOperation.of(Set.of("b"), START);

        assertThat(new MoveForecast(drain, bench.state())
                        .of(bench.get("web"))
                        .orElseThrow()
                        .stranded())
                .isFalse();
        assertThat(bench.run(drain).where("web")).isEqualTo("a=4");
    }

    @Test
    void foretellsThatAnUncordonTakesAMoveBack() {
        Prediction prediction = new MoveForecast(
                        UNCORDON, leaving(0).taint("a", null).state())
                .of(bench.get("web"))
                .orElseThrow();

        assertThat(prediction.finalPlacement())
                .isEqualTo(bench.run(UNCORDON).get("web").placed())
                .extracting(Placement::clusters)
                .isEqualTo(Set.of("a"));
    }

    @Test
    void pinsFinishedWorkUntilTheRestore() {
        Binding before = bench.add("job", "Job", 1, BACKUP, "{a: 1}")
                .reports("job", "a", "status: {conditions: [{type: Complete, status: 'True'}]}")
                .get("job");

        assertThat(bench.run(DRAIN).where("job")).isEqualTo("a=1");
        assertThat(bench.get("job").eviction(List.of(Cluster.DRAIN), START)).isEmpty();
        assertThat(bench.taint("a", null).run(RESTORE).get("job").rules()).isEqualTo(before.rules());
        assertThat(bench.get("job").resource().annotations())
                .isEqualTo(before.resource().annotations());
    }

    @ParameterizedTest
    @CsvSource({"59, a=1", "60, nowhere held a"})
    void letsARunningJobEndForAWhile(long seconds, String where) {
        bench.add("job", "Job", 1, BACKUP, "{a: 1}")
                .reports("job", "a", "health: Healthy, status: {active: 1}")
                .later(seconds);

        assertThat(bench.run(new DrainOperation(
                                Set.of("a"), Scope.ALL, START, Duration.ofMinutes(1), false, Set.of(), ""))
                        .where("job"))
                .isEqualTo(where);
    }

    @Test
    void copiesWhatServesFirstAndMovesResidentsLast() {
        bench.add("svc", "Service", 0, BACKUP, "{a: 0}")
                .add("gate", "Deployment", 1, DUPLICATED, "{a: 1, b: 1, c: 1}")
                .web(4, BACKUP, "{a: 4}");
        Supplier<List<String>> all =
                () -> Stream.of("svc", "web", "gate").map(bench::where).toList();

        bench.run(DRAIN).place("svc", "{b: 0}").run(DRAIN);
        assertThat(all.get()).containsExactly("b held a", "a=4", "a=1, b=1, c=1");
        bench.reports("svc", "b", 0, 0).run(DRAIN).place("web", "{b: 4}").run(DRAIN);
        assertThat(all.get()).containsExactly("b held a", "b=4 held a", "a=1, b=1, c=1");
        bench.reports("web", "b", 4, 4).run(DRAIN);
        assertThat(all.get()).containsExactly("b held a", "b=4", "b=1, c=1");
        bench.reports("web", "a", null).reports("gate", "a", null).run(DRAIN);
        assertThat(all.get()).containsExactly("b", "b=4", "b=1, c=1");
    }

    @Test
    void callsEachHookInItsPlaceAndBacksOffWhenItFails() {
        bench.limits = new Limits(
                20,
                Duration.ofMinutes(5),
                Duration.ZERO,
                false,
                Set.of(),
                Set.of(Hook.Point.BEFORE_MOVE, Hook.Point.BEFORE_RELEASE));
        Binding untouched = bench.web(4, BACKUP, "{a: 4}").get("web");
        Hook beforeMove = (Hook) bench.run(DRAIN).plan.commands().get(0);
        bench.process.called(beforeMove, Optional.of("no"));

        assertThat(List.of(beforeMove.from(), beforeMove.to())).containsExactly(Set.of("a"), Set.of("b"));
        assertThat(bench.run(DRAIN).plan.commands()).isEmpty();
        assertThat(bench.later(1).run(DRAIN).plan.commands()).containsExactly(beforeMove);
        assertThat(bench.get("web")).isSameAs(untouched);

        bench.process.called(beforeMove, Optional.empty());
        assertThat(bench.run(DRAIN).place("web", "{b: 4}").run(DRAIN).plan.commands())
                .isEmpty();
        Command beforeRelease =
                bench.reports("web", "b", 4, 4).run(DRAIN).plan.commands().get(0);
        bench.process.called(beforeRelease, Optional.of("lagging"));

        assertThat(bench.run(DRAIN, 300).plan.commands()).singleElement().matches(hook -> ((Hook) hook).back());
        assertThat(bench.run(DRAIN, 300).why("web")).contains("--before-release failed: lagging", "is not taken back");
        assertThat(bench.where("web")).isEqualTo("a=4 held b");
    }

    private Bench leaving(int ready) {
        return bench.web(4, DIVIDED, "{a: 4}")
                .run(DRAIN)
                .place("web", "{b: 4}")
                .reports("web", "b", ready, 4)
                .run(DRAIN);
    }

    private Bench away(String placed) {
        int size = placement(placed).on("b");
        return bench.run(DRAIN)
                .place("web", placed)
                .reports("web", "b", size, size)
                .run(DRAIN)
                .reports("web", "a", null);
    }
}
