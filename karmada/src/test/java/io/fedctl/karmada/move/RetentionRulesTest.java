package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DIVIDED;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static io.fedctl.karmada.move.Bench.PLAIN;
import static io.fedctl.karmada.move.Bench.RESTORE;
import static io.fedctl.karmada.move.Bench.UNCORDON;
import static io.fedctl.karmada.move.Bench.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.resource.Cluster;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Requirer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionRulesTest {
    private static final String STAYS =
            "placement: {clusterAffinity: {clusterNames: [a]}, clusterTolerations: [{operator: Exists}]}";
    private static final Limits DELETING = new Limits(20, Duration.ZERO, Duration.ZERO, true, Set.of(), Set.of());

    private final Bench bench = new Bench();

    @ParameterizedTest
    @CsvSource({
        "Secret, false, nowhere",
        "PersistentVolumeClaim, false, nowhere held a",
        "PersistentVolumeClaim, true, nowhere"
    })
    void holdsADependencyForAsLongAsTheOldCopy(String kind, boolean deleteClaims, String atTheEnd) {
        bench.limits = deleteClaims ? DELETING : PLAIN;
        bench.web(4, DIVIDED, "{a: 4}")
                .add("dep", kind, 0, "requiredBy: [{namespace: ns, name: web, clusters: [{name: b}]}]", "{}");

        assertThat(bench.run(DRAIN).place("web", "{b: 4}").run(DRAIN).where("dep"))
                .startsWith("nowhere held a");
        assertThat(bench.reports("web", "b", 4, 4).run(DRAIN, 3).where("dep")).isEqualTo("nowhere held a");
        assertThat(bench.reports("web", "a", null).run(DRAIN).where("dep")).isEqualTo(atTheEnd);
    }

    @Test
    void writesToAHoldThatIsAlreadyThereSoThatARivalLosesItsLock() {
        bench.web(4, DIVIDED, "{a: 4}")
                .add(
                        "dep",
                        "PersistentVolumeClaim",
                        0,
                        "requiredBy: [{namespace: ns, name: web, clusters: [{name: a}]}], gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, suppressDeletion: true}]",
                        "{}")
                .run(DRAIN);

        assertThat(bench.get("dep")
                        .taskOn("a")
                        .orElseThrow()
                        .json()
                        .path("message")
                        .asText())
                .endsWith(" " + Move.of(bench.get("web")).orElseThrow().id());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # kind                | a workload stays | it mounts | --delete-claims | stays because
    Service               | true  |       | false | Needed
    Service               | false |       | false |
    DaemonSet             | true  |       | false | Needed
    DaemonSet             | false |       | false |
    Namespace             | false |       | true  | ContainsData
    PersistentVolumeClaim | false |       | false | HoldsData
    PersistentVolumeClaim | false |       | true  |
    PersistentVolumeClaim | true  | it    | true  | Needed
    PersistentVolumeClaim | true  | other | true  |
    """)
    void keepsAnOldCopyForAsLongAsItHasAReason(
            String kind, boolean tenant, String mounted, boolean deleteClaims, String why) {
        bench.limits = deleteClaims ? DELETING : PLAIN;
        bench.members = probe -> Bench.work("{spec: {volumes: [{claimName: " + mounted + "}]}}");
        if (tenant) {
            bench.web(1, STAYS, "{a: 1}");
        }
        bench.add("it", kind, 0, DUPLICATED, "{a: 0, b: 0, c: 0}").run(DRAIN);

        assertThat(bench.plan.isFinal()).isTrue();
        assertThat(new RetentionRules(bench.state())
                        .whyStaying(bench.get("it"), "a")
                        .map(cause -> cause.getClass().getSimpleName()))
                .isEqualTo(Optional.ofNullable(why));
        assertThat(bench.get("it").isHeldOn("a")).isEqualTo(why != null);
        assertThat(DrainBlockers.of("a", List.of(Cluster.DRAIN), bench.state(), Scope.ALL)
                        .blockers())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # what stays | the claim  | its binding | kept
            StatefulSet  | data-web-0 | own         | true
            StatefulSet  | data-web-x | own         | false
            StatefulSet  | logs-web-0 | own         | false
            Widget       | anything   | own         | true
            Deployment   | named      | follower    | true
            Deployment   | unnamed    | follower    | false
            """)
    void deletesNoClaimThatAWorkloadWhichStaysMayMount(String kind, String claim, String binding, boolean kept) {
        bench.limits = DELETING;
        bench.members = probe ->
                Bench.work("{spec: {volumeClaimTemplates: [{metadata: {name: data}}], volumes: [{claimName: named}]}}");
        bench.add("web", kind, 1, STAYS, "{a: 1}");
        if (binding.equals("own")) {
            bench.add(claim, "PersistentVolumeClaim", 0, DUPLICATED, "{a: 0, b: 0, c: 0}");
        } else {
            bench.add(
                    claim,
                    "PersistentVolumeClaim",
                    0,
                    "gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, suppressDeletion: true}]",
                    "{}");
        }

        assertThat(bench.run(DRAIN).get(claim).isHeldOn("a")).isEqualTo(kept);
    }

    @Test
    void hasKarmadaUpdateACopyForAsLongAsItIsHeldForAWorkload() {
        bench.web(1, STAYS, "{a: 1}")
                .add("key", "Secret", 0, DUPLICATED, "{a: 0, b: 0, c: 0}")
                .run(DRAIN);

        assertThat(bench.where("key")).isEqualTo("b, c held a");
        assertThat(bench.get("key").resource().at("spec", "requiredBy").findValuesAsText("name"))
                .containsExactly(Requirer.HOLD, "a");

        bench.taint("a", null).settle(RESTORE).settle(RESTORE);

        assertThat(bench.where("key")).isEqualTo("a, b, c");
        assertThat(bench.get("key").resource().at("spec", "requiredBy").isMissingNode())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void aBarOnADeadClusterStopsNoUpdateOnceTheOldCopyIsBeingDeleted(boolean deleting, boolean stopsUpdates) {
        bench.members = probe -> found(deleting ? "{metadata: {deletionTimestamp: now}}" : "{}");
        bench.web(
                        4,
                        "placement: {replicaScheduling: {replicaSchedulingType: Divided}, clusterTolerations: [{operator: Exists, effect: NoSchedule}]},"
                                + " gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, purgeMode: Directly, suppressDeletion: true}]",
                        "{b: 4}")
                .down("a")
                .run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("b=4 barred a");
        assertThat(bench.get("web").taskOn("a").orElseThrow().purgesDirectly()).isEqualTo(stopsUpdates);
        assertThat(bench.plan.isFinal()).isNotEqualTo(stopsUpdates);
    }

    @Test
    void keepsAnOldCopyForAWhileIfTheSchedulerMayYetSendAWorkloadThere() {
        bench.web(1, DIVIDED, "{b: 1}")
                .set("web", "2", "metadata", "generation")
                .add("it", "Service", 0, DUPLICATED, "{a: 0, b: 0, c: 0}");

        assertThat(bench.run(DRAIN).why("it")).contains("web is being scheduled");
        assertThat(bench.run(DRAIN, 10).get("it").isHeldOn("a")).isFalse();
    }

    @Test
    void takesUpNoHeldCopyOnAClusterThatIsStillCordoned() {
        bench.add(
                        "it",
                        "Namespace",
                        0,
                        "placement: {clusterTolerations: [{operator: Exists, effect: NoSchedule}]}",
                        "{a: 0, b: 0, c: 0}")
                .run(DRAIN)
                .taint("b", Cluster.CORDON.toString());

        assertThat(bench.run(DrainOperation.of(Set.of("b"), Bench.START)).where("it"))
                .isEqualTo("c held a held b");
    }

    @Test
    void dropsAHoldOnTheNextDrainOnceItsReasonIsGone() {
        bench.web(1, STAYS, "{a: 1}")
                .add("it", "Secret", 0, DUPLICATED, "{a: 0, b: 0, c: 0}")
                .run(DRAIN);

        assertThat(bench.place("web", "{}").reports("web", "a", null).run(DRAIN).where("it"))
                .isEqualTo("b, c");
    }

    @Test
    void keepsWhatHasNowhereToGoAndBringsItBack() {
        bench.add("it", "Secret", 0, "placement: {clusterAffinity: {clusterNames: [a]}}", "{a: 0}")
                .settle(DRAIN);

        assertThat(bench.where("it")).isEqualTo("nowhere held a");
        assertThat(bench.plan.isFinal() && bench.plan.problems().isEmpty()).isTrue();
        assertThat(bench.taint("a", null).settle(RESTORE).where("it")).isEqualTo("a");
    }

    @Test
    void deletesTheClaimOfAWorkloadThatIsGoneOnlyWhenTold() {
        bench.add(
                "it",
                "PersistentVolumeClaim",
                0,
                "gracefulEvictionTasks: [{fromCluster: a, producer: fedctl, suppressDeletion: true}]",
                "{}");

        assertThat(bench.run(DRAIN).where("it")).isEqualTo("nowhere held a");
        bench.limits = DELETING;
        assertThat(bench.run(DRAIN).where("it")).isEqualTo("nowhere");
    }

    @Test
    void sendsAClaimBackToItsHeldCopyInOneWrite() {
        awayOnB().taint("a", null).settle(RESTORE);
        assertThat(bench.where("it")).isEqualTo("a held b");

        assertThat(bench.taint("a", Cluster.CORDON.toString()).run(DRAIN).where("it"))
                .isEqualTo("b held a");
    }

    @ParameterizedTest
    @CsvSource({"a, a held b", "b, b held a"})
    void uncordonBringsAClaimBackOnlyToWorkloadsThatAreThere(String workloadOn, String where) {
        assertThat(awayOnB()
                        .web(4, DIVIDED, "{" + workloadOn + ": 4}")
                        .taint("a", null)
                        .settle(UNCORDON)
                        .where("it"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource({"b, false", "c, true"})
    void aRestoreDeletesNoClaimThatIsAtItsOwnHome(String home, boolean deleted) {
        bench.add("it", "PersistentVolumeClaim", 0, DUPLICATED, "{a: 0}")
                .annotate(
                        "it",
                        MovedFrom.ANNOTATION,
                        "{\"version\":1,\"clusters\":{\"%s\":0},\"left\":[\"%s\"]}".formatted(home, home));

        assertThat(RESTORE.leavesBehind(bench.get("it"), Set.of("a"), "b", bench.state()))
                .isEqualTo(deleted);
    }

    @ParameterizedTest
    @CsvSource({"Delete, false, a=1", "Delete, true, nowhere held a", "Retain, false, nowhere held a"})
    void movesNoStatefulSetThatWouldLoseItsVolumes(String whenDeleted, boolean deleteClaims, String where) {
        bench.limits = deleteClaims ? DELETING : PLAIN;
        bench.members = probe -> found(
                "{spec: {workload: {manifests: [{spec: {volumeClaimTemplates: [{metadata: {name: d}}], persistentVolumeClaimRetentionPolicy: {whenDeleted: "
                        + whenDeleted + "}}}]}}}");

        assertThat(bench.add("db", "StatefulSet", 1, BACKUP, "{a: 1}")
                        .run(DRAIN)
                        .where("db"))
                .isEqualTo(where);
    }

    @ParameterizedTest
    @CsvSource({"PersistentVolumeClaim, false", "Service, true"})
    void anUnboundClaimIsNoTroubleByItself(String kind, boolean trouble) {
        bench.add("it", kind, 0, DUPLICATED, "{a: 0}").reports("it", "a", "health: Unhealthy");

        assertThat(Health.trouble(bench.get("it"), cluster -> true, bench.state(), true)
                        .isPresent())
                .isEqualTo(trouble);
    }

    private Bench awayOnB() {
        return bench.add("it", "PersistentVolumeClaim", 0, BACKUP, "{a: 0}")
                .run(DRAIN)
                .place("it", "{b: 0}")
                .set("it", "s", "status", "schedulerObservingAffinityName")
                .reports("it", "b", 0, 0)
                .run(DRAIN);
    }
}
