package io.fedctl.api.internal.karmada.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.Samples;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state machine alone. */
class MoveTest extends OnThreeClusters {
    @Test
    void startsByHoldingTheOldCopy() {
        Binding started = after(DRAIN, binding(DIVIDED, "{a: 2, b: 2}"), Action.START);

        assertThat(started.assigned()).isEqualTo(Map.of("b", 2));
        assertThat(started.tasks())
                .map(EvictionTask::json)
                .containsExactly(
                        Samples.yaml(
                                "{fromCluster: a, producer: fedctl, reason: Handover, purgeMode: Gracefully, replicas: 2, suppressDeletion: true}"));
        assertThat(MovedFrom.of(started).departures().get(0).clusters()).isEqualTo(Map.of("a", 2, "b", 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # placed     | ready        | down | overdue | step      | why
            {b: 2}       | {b: 2}       |      | false   | WAIT      | not placed in full
            {b: 4}       | {b: 2}       |      | false   | WAIT      | b: 2 of 4 ready
            {b: 2, c: 2} | {b: 2}       |      | false   | WAIT      | c: no status yet
            {b: 4}       | {b: 4}       | b    | false   | WAIT      | b does not answer
            {b: 4}       | {b: 4}       |      | false   | RELEASE   | ''
            {b: 4}       | {b: 4}       |      | true    | RELEASE   | ''
            {b: 2, c: 2} | {b: 2, c: 2} | b    | false   | RELEASE   | ''
            {b: 1, c: 3} | {b: 2, c: 3} |      | false   | WAIT      | older than the move
            {b: 4}       | {b: 3}       |      | true    | TAKE_BACK | b: 3 of 4 ready
            {b: 4}       | {b: 3}       | a    | true    | GIVE_UP   | not taken back
            """)
    void releasesOnlyWhatIsReplaced(
            String placed, String ready, String dead, boolean overdue, Action action, String why) {
        Binding moving = reporting(
                placedOn(
                        after(DRAIN, reporting(binding(DIVIDED, "{a: 2, b: 2}"), "{a: 2, b: 2}"), Action.START),
                        placed),
                ready);
        down = Set.copyOf(Samples.words(dead));

        Step step = Move.next(moving, scene(moving), DRAIN, overdue);

        assertThat(step.action()).isEqualTo(action);
        assertThat(step.why()).contains(why);
        assertThat(new Binding(step.binding()).tasks())
                .hasSize(action == Action.RELEASE || action == Action.TAKE_BACK ? 0 : 1);
    }

    @Test
    void doesNotBelieveAStatusFromBeforeTheMoveNorOneTheSchedulerHasNotSeen() {
        Binding moving =
                placedOn(after(DRAIN, reporting(binding(DIVIDED, "{a: 2, b: 2}"), "{b: 4}"), Action.START), "{b: 4}");
        Binding rescaled =
                new Binding(moving.resource().with(Samples.yaml("value: 9").get("value"), "metadata", "generation"));

        assertThat(Move.next(moving, scene(moving), DRAIN, false).why()).contains("older than the move");
        assertThat(Move.next(rescaled, scene(rescaled), DRAIN, false).why()).contains("being scheduled");
    }

    @Test
    void doesNotMistakeACopyThatIsBeingDeletedForTheReplacement() {
        Binding away = after(
                DRAIN,
                reporting(placedOn(after(DRAIN, binding(DIVIDED, "{a: 4}"), Action.START), "{b: 4}"), "{a: 4, b: 4}"),
                Action.RELEASE);
        Binding justHome = reporting(binding(DIVIDED, "{a: 4}"), "{a: 4, b: 4}");

        after(DRAIN, justHome, Action.WAIT);
        down = Set.of("b");
        after(DRAIN, justHome, Action.START);
        down = Set.of();
        taints.clear();
        after(RESTORE, away, Action.WAIT);
        after(RESTORE, reporting(away, "{b: 4}"), Action.START);
    }

    @Test
    void takesBackToExactlyWhatWasThereAndSparesOthersTasks() {
        Binding before = with(
                binding(DIVIDED, "{a: 2, b: 2}"),
                "spec",
                "gracefulEvictionTasks",
                "[{fromCluster: c, producer: other}]");

        Binding back = after(
                new UncordonOperation(Set.of("a")),
                placedOn(after(DRAIN, before, Action.START), "{b: 4}"),
                Action.TAKE_BACK);

        assertThat(back.resource().json()).isEqualTo(before.resource().json());
    }

    @Test
    void keepsTheHoldWhenThePolicyNoLongerSelectsTheOldCluster() {
        Binding moving = placedOn(after(DRAIN, binding(DIVIDED, "{a: 4}"), Action.START), "{b: 4}");

        assertThat(after(
                                new UncordonOperation(Set.of("a")),
                                with(moving, "spec", "placement", "{clusterAffinity: {clusterNames: [b]}}"),
                                Action.GIVE_UP)
                        .leaving())
                .containsExactly("a");
    }

    @Test
    void finishesAMoveWhoseAnnotationWasLost() {
        Binding orphan = with(
                binding(DIVIDED, "{b: 4}"),
                "spec",
                "gracefulEvictionTasks",
                "[{fromCluster: a, replicas: 4, producer: fedctl, suppressDeletion: true}]");

        assertThat(after(DRAIN, reporting(orphan, "{b: 4}"), Action.RELEASE).tasks())
                .isEmpty();
    }

    @Test
    void leavesWhatALaterReleaseMoved() {
        after(
                DRAIN,
                new Binding(
                        binding(DIVIDED, "{a: 4}").resource().withAnnotation(MovedFrom.ANNOTATION, "{\"version\":2}")),
                Action.GIVE_UP);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {operator: Exists}                        | 999 | STAY
            {operator: Exists, tolerationSeconds: 60} | 59  | WAIT
            {operator: Exists, tolerationSeconds: 60} | 60  | START
            {operator: Exists, effect: NoSchedule}    | 0   | START
            """)
    void honoursTolerations(String toleration, long seconds, Action action) {
        now = Instant.EPOCH.plusSeconds(seconds);

        after(DRAIN, binding("{clusterTolerations: [" + toleration + "]}", "{a: 4, b: 4}"), action);
    }

    @Test
    void barsAWorkloadThatToleratesTheCordonUntilTheDrainsTaintIsThere() {
        Binding moving = after(
                DRAIN,
                binding("{clusterTolerations: [{operator: Exists, effect: NoSchedule}]}", "{a: 4, b: 4}"),
                Action.START);
        Binding released = after(DRAIN, reporting(moving, "{b: 4}"), Action.RELEASE);

        assertThat(released.tasks()).singleElement().matches(task -> task.isHeld() && !task.keepsCopy());
        assertThat(tidy(released, false).action()).isEqualTo(Action.STAY);
        taints.merge("a", " " + MemberCluster.DRAIN, String::concat);
        assertThat(new Binding(tidy(released, false).binding()).tasks()).isEmpty();
    }

    @Test
    void neverKeepsTwoCopiesOfWhatIsPurgedDirectly() {
        Binding moving = placedOn(
                after(
                        DRAIN,
                        with(binding(DIVIDED, "{a: 4}"), "spec", "failover", "{cluster: {purgeMode: Directly}}"),
                        Action.START),
                "{b: 4}");

        assertThat(moving.tasks()).noneMatch(EvictionTask::keepsCopy);
        assertThat(after(new UncordonOperation(Set.of("a")), moving, Action.TAKE_BACK)
                        .tasks())
                .singleElement()
                .matches(task -> task.cluster().equals("b") && !task.keepsCopy());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # replicas now | taints on a  | step    | placed then
            4              |              | START   | {a: 4}
            6              |              | START   | {a: 6}
            4              | x:NoSchedule | GIVE_UP | {b: 4}
            """)
    void comesHomeToItsPrimary(int replicas, String taintsOnA, Action action, String placed) {
        String primary =
                "{replicaScheduling: {replicaSchedulingType: Divided}, clusterAffinities: [{affinityName: p, clusterNames: [a]}, {affinityName: s, clusterNames: [b]}]}";
        Binding moving = after(
                DRAIN, with(binding(primary, "{a: 4}"), "status", "schedulerObservingAffinityName", "p"), Action.START);
        Binding away = after(
                DRAIN,
                reporting(placedOn(with(moving, "status", "schedulerObservingAffinityName", "s"), "{b: 4}"), "{b: 4}"),
                Action.RELEASE);
        taints.put("a", taintsOnA);

        Binding next = after(
                RESTORE, placedOn(with(away, "spec", "replicas", "" + replicas), "{b: " + replicas + "}"), action);

        assertThat(next.assigned()).isEqualTo(Placements.fromJson(Samples.yaml(placed)));
        assertThat(next.currentTerm()).isEqualTo(action == Action.START ? "p" : "s");
        assertThat(next.leaving()).isEqualTo(action == Action.START ? Set.of("b") : Set.of());
    }

    @Test
    void readsTheAnnotationAsItWasReleased() {
        String text =
                "{\"version\":1,\"run\":\"r\",\"affinity\":\"p\",\"replicas\":4,\"policy\":\"d\",\"clusters\":{\"a\":4},\"left\":[\"a\"]}";

        MovedFrom record = MovedFrom.of(
                new Binding(binding(DIVIDED, "{b: 4}").resource().withAnnotation(MovedFrom.ANNOTATION, text)));

        assertThat(record.departures())
                .containsExactly(new MovedFrom.Departure(Map.of("a", 4), "p", Set.of("a"), 4, "d", "r"));
        assertThat(record.text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {suppressDeletion: {}, purgeMode: {enum: [Directly, Gracefully]}}    | Gracefully
            {suppressDeletion: {}, purgeMode: {enum: [Immediately, Graciously]}} | Graciously
            {purgeMode: {}}                                                      |
            """)
    void speaksTheSchemasDialect(String task, String graceful) {
        JsonNode schema = Samples.yaml(
                "components: {schemas: {io.karmada.work.v1alpha2.ResourceBinding: {properties: {spec: {properties: {gracefulEvictionTasks: {items: {properties: "
                        + task + "}}}}}}}}");

        assertThat(TaskDialect.of(schema).map(TaskDialect::graceful)).isEqualTo(Optional.ofNullable(graceful));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # the new copy's status                           | its member says | step
        {}                                                |                 | WAIT
        {active: 3}                                       |                 | WAIT
        {active: 4}                                       | b: 0 of 4 ready | WAIT
        {active: 4}                                       |                 | RELEASE
        {active: 1, succeeded: 3}                         |                 | RELEASE
        {conditions: [{type: Complete, status: 'True'}]}  |                 | RELEASE
        {active: 4, conditions: [{type: Failed, status: 'True'}]} |         | WAIT
        """)
    void waitsForAJobsPodsAlthoughKarmadaCallsItHealthy(String status, String memberSays, Action action) {
        Binding moving =
                placedOn(after(DRAIN, job(binding(DIVIDED, "{a: 4}"), "a", "{active: 4}"), Action.START), "{b: 4}");
        unready = memberSays == null ? Map.of() : Map.of(moving.key(), memberSays);

        after(DRAIN, job(moving, "b", status), action);
    }

    @Test
    void neverRunsAFinishedJobAgain() {
        String done = "{conditions: [{type: Complete, status: 'True'}]}";
        Binding finished = job(binding(DIVIDED, "{a: 4}"), "a", done);
        Binding finishedAway =
                job(placedOn(after(DRAIN, binding(DIVIDED, "{a: 4}"), Action.START), "{b: 4}"), "b", done);

        after(DRAIN, finished, Action.STAY);
        assertThat(DRAIN.predict(finished, scene(finished)).orElseThrow().after())
                .containsOnlyKeys("a");
        Binding released = after(DRAIN, finishedAway, Action.RELEASE);
        taints.clear();
        assertThat(after(RESTORE, released, Action.TIDY).assigned()).containsOnlyKeys("b");
    }

    @Test
    void leavesAnUnfinishedReturnToRestoreOrDrain() {
        Binding away = after(
                DRAIN,
                reporting(placedOn(after(DRAIN, binding(DIVIDED, "{a: 4}"), Action.START), "{b: 4}"), "{b: 4}"),
                Action.RELEASE);
        taints.clear();
        Binding returning = after(RESTORE, away, Action.START);

        after(new UncordonOperation(Set.of("a")), returning, Action.STAY);
        assertThat(DRAIN.predict(returning, scene(returning)).orElseThrow().after())
                .isEqualTo(Map.of("b", 4));
        assertThat(after(DRAIN, returning, Action.TAKE_BACK).assigned()).isEqualTo(Map.of("b", 4));
        down = Set.of("b");
        assertThat(DRAIN.predict(returning, scene(returning))).isEmpty();
    }

    private static Binding job(Binding binding, String cluster, String status) {
        return with(
                with(binding, "spec", "resource", "{apiVersion: batch/v1, kind: Job}"),
                "status",
                "aggregatedStatus",
                "[{clusterName: %s, applied: true, health: Healthy, status: %s}]".formatted(cluster, status));
    }
}
