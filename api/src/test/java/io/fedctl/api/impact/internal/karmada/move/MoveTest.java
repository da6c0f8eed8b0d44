package io.fedctl.api.impact.internal.karmada.move;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.Samples;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.impact.internal.karmada.move.Step.Action;
import io.fedctl.api.impact.internal.karmada.objects.Binding;
import io.fedctl.api.impact.internal.karmada.objects.EvictionTask;
import io.fedctl.api.impact.internal.karmada.objects.KarmadaVersion;
import io.fedctl.api.impact.internal.karmada.objects.MemberCluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state machine alone. Cluster a is cordoned, unless a test says otherwise. */
class MoveTest {
    private static final Errand DRAIN = new Evacuation(Set.of("a"), Instant.EPOCH, Set.of());
    private static final Errand RESTORE = new Homecoming(Set.of("a"), Map.of());
    private static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";

    private final Map<String, String> taints = new HashMap<>(Map.of("a", MemberCluster.CORDON.toString()));
    private Set<String> down = Set.of();
    private List<Binding> others = List.of();
    private Instant now = Instant.EPOCH;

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
        assertThat(Move.next(rescaled, scene(rescaled), DRAIN, false).why()).contains("scheduler has not answered");
    }

    @Test
    void takesBackToExactlyWhatWasThereAndSparesOthersTasks() {
        Binding before = with(
                binding(DIVIDED, "{a: 2, b: 2}"),
                "spec",
                "gracefulEvictionTasks",
                "[{fromCluster: c, producer: other}]");

        Binding back = after(
                new Reversal(Set.of("a")), placedOn(after(DRAIN, before, Action.START), "{b: 4}"), Action.TAKE_BACK);

        assertThat(back.resource().json()).isEqualTo(before.resource().json());
    }

    @Test
    void keepsTheHoldWhenThePolicyNoLongerSelectsTheOldCluster() {
        Binding moving = placedOn(after(DRAIN, binding(DIVIDED, "{a: 4}"), Action.START), "{b: 4}");

        assertThat(after(
                                new Reversal(Set.of("a")),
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
        assertThat(after(new Reversal(Set.of("a")), moving, Action.TAKE_BACK).tasks())
                .singleElement()
                .matches(task -> task.cluster().equals("b") && !task.keepsCopy());
    }

    @ParameterizedTest
    @CsvSource({"Secret, false, TIDY", "PersistentVolumeClaim, false, STAY", "PersistentVolumeClaim, true, TIDY"})
    void holdsADependencyForAsLongAsTheOldCopy(String kind, boolean deleteClaims, Action atTheEnd) {
        Binding dependency = new Binding(Samples.resource(
                "{metadata: {name: dep, namespace: ns}, spec: {resource: {apiVersion: v1, kind: %s}, requiredBy: [{namespace: ns, name: w, clusters: [{name: b}]}]}}"
                        .formatted(kind)));
        Binding workload = binding(DIVIDED, "{a: 4}");
        others = List.of(dependency);
        assertThat(Move.next(workload, scene(workload), DRAIN, false).holds())
                .containsExactly(new Holds.Hold("ns/dep", "a"));
        Binding held = new Binding(new Holds(scene(workload)).holding(dependency, List.of("a")));
        Binding moving = reporting(placedOn(after(DRAIN, workload, Action.START), "{b: 4}"), "{b: 4}");

        others = List.of(moving);
        assertThat(tidy(held, deleteClaims).action()).isEqualTo(Action.STAY);
        others = List.of(after(DRAIN, moving, Action.RELEASE));
        assertThat(tidy(held, deleteClaims).action()).isEqualTo(atTheEnd);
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

    private Binding after(Errand errand, Binding binding, Action expected) {
        Step step = Move.next(binding, scene(binding), errand, false);
        assertThat(step.action()).as(step.why()).isEqualTo(expected);
        return new Binding(step.binding());
    }

    private Step tidy(Binding binding, boolean deleteClaims) {
        return new Holds(scene(binding)).tidy(binding, any -> true, any -> deleteClaims);
    }

    private Scene scene(Binding binding) {
        List<Resource> clusters = Stream.of("a", "b", "c")
                .map(name -> Samples.resource(
                                "{metadata: {name: %s}, status: {apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}]}]}}"
                                        .formatted(name))
                        .withTaints(Samples.taints(taints.get(name))))
                .toList();
        return new Scene(
                Stream.concat(others.stream(), Stream.of(binding)).toList(),
                clusters,
                down,
                new Scene.Setting(KarmadaVersion.ASSUMED, TaskDialect.CURRENT, "run"),
                now);
    }

    private static Binding binding(String rules, String placed) {
        Resource resource = Samples.resource(
                "{metadata: {name: w, namespace: ns, labels: {propagationpolicy.karmada.io/permanent-id: p}}, spec: {resource: {apiVersion: apps/v1, kind: Deployment}, replicas: 4, placement: %s}}"
                        .formatted(rules));
        return placedOn(
                new Binding(resource.withAnnotation(
                        "policy.karmada.io/applied-placement", Json.compact(Samples.yaml(rules)))),
                placed);
    }

    private static Binding placedOn(Binding binding, String placed) {
        return with(binding, "spec", "clusters", each(placed, "{name: %s, replicas: %s}"));
    }

    private static Binding reporting(Binding binding, String ready) {
        return with(
                binding,
                "status",
                "aggregatedStatus",
                each(
                        ready,
                        "{clusterName: %s, applied: true, health: Healthy, status: {replicas: %s, readyReplicas: %2$s}}"));
    }

    private static String each(String placement, String format) {
        return Samples.yaml(placement)
                .propertyStream()
                .map(entry -> format.formatted(entry.getKey(), entry.getValue()))
                .collect(joining(", ", "[", "]"));
    }

    private static Binding with(Binding binding, String part, String field, String yaml) {
        return new Binding(
                binding.resource().with(Samples.yaml("value: " + yaml).get("value"), part, field));
    }
}
