package io.fedctl.api.internal.karmada.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of the objects that workloads need. */
class HoldsTest extends OnThreeClusters {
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
        Binding held = new Binding(new Holds(scene(workload), usage).holding(dependency, List.of("a")));
        Binding moving = reporting(placedOn(after(DRAIN, workload, Action.START), "{b: 4}"), "{b: 4}");

        others = List.of(moving);
        assertThat(tidy(held, deleteClaims).action()).isEqualTo(Action.STAY);
        others = List.of(after(DRAIN, moving, Action.RELEASE));
        assertThat(tidy(held, deleteClaims).action()).isEqualTo(atTheEnd);
    }

    @ParameterizedTest
    @CsvSource({
        "ConfigMap, true, STAY",
        "ConfigMap, false, TIDY",
        "PersistentVolumeClaim, true, STAY",
        "PersistentVolumeClaim, false, TIDY",
        "Service, true, TIDY"
    })
    void keepsWhatAStayingWorkloadNames(String kind, boolean named, Action action) {
        Binding held = movedAway(kind);
        others = List.of(binding("{clusterTolerations: [{operator: Exists}]}", "{a: 4}"));
        usage = (workload, object, cluster) -> named;

        assertThat(tidy(held, true).action()).isEqualTo(action);
        assertThat(Occupancy.of("a", List.of(MemberCluster.DRAIN), List.of(held, others.get(0)), usage, now)
                        .remaining()
                        .containsKey(Occupancy.Remains.NEEDED))
                .isEqualTo(action == Action.STAY);
    }

    @Test
    void sendsAClaimBackToItsHeldCopyInOneWrite() {
        Binding away = movedAway("PersistentVolumeClaim");
        taints.clear();
        Binding home = after(RESTORE, after(RESTORE, away, Action.START), Action.RELEASE);
        assertThat(home.leaving()).containsExactly("b");
        taints.put("a", MemberCluster.CORDON.toString());

        Binding again = after(DRAIN, home, Action.START);

        assertThat(again.assigned()).containsOnlyKeys("b");
        assertThat(again.leaving()).containsExactly("a");
        assertThat(DRAIN.predict(home, scene(home)).orElseThrow().after()).isEqualTo(again.assigned());
    }

    @ParameterizedTest
    @CsvSource({"a, START", "b, STAY"})
    void uncordonBringsAClaimBackOnlyToWorkloadsThatAreThere(String workloadOn, Action action) {
        Binding away = movedAway("PersistentVolumeClaim");
        taints.clear();
        others = List.of(binding(DIVIDED, "{" + workloadOn + ": 4}"));

        after(new UncordonOperation(Set.of("a")), away, action);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # placed | copy on | cordoned | still to return to | may go
        a        | b       |          |                    | true
        c        | b       |          |                    | false
        a        | a       |          |                    | false
        a        | b       | b        |                    | false
        a        | b       |          | b                  | false
        """)
    void aRestoreDeletesNoClaimThatIsAtItsOwnHome(
            String placed, String copy, String cordoned, String home, boolean mayGo) {
        taints.clear();
        Samples.words(cordoned).forEach(name -> taints.put(name, MemberCluster.CORDON.toString()));
        Binding claim = new Binding(object("PersistentVolumeClaim")
                .resource()
                .withAnnotation(
                        MovedFrom.ANNOTATION,
                        home == null
                                ? null
                                : new MovedFrom(
                                                List.of(new MovedFrom.Departure(
                                                        Map.of(home, 0), "", Set.of(home), 0, "", "r")),
                                                false)
                                        .text()));

        assertThat(RESTORE.leavesBehind(claim, Set.of(placed), copy, scene(claim)))
                .isEqualTo(mayGo);
    }

    /** An object with a policy of its own, on its primary cluster a. */
    private static Binding object(String kind) {
        Binding own = binding(
                "{clusterAffinities: [{affinityName: p, clusterNames: [a]}, {affinityName: s, clusterNames: [b]}]}",
                "{a: 0}");
        return with(
                with(with(own, "spec", "replicas", "0"), "spec", "resource", "{apiVersion: v1, kind: " + kind + "}"),
                "metadata",
                "name",
                "own");
    }

    /** The same once it has been moved to b, with its copy on a still held. */
    private Binding movedAway(String kind) {
        return after(
                DRAIN,
                reporting(placedOn(after(DRAIN, object(kind), Action.START), "{b: 0}"), "{b: 0}"),
                Action.RELEASE);
    }

    @ParameterizedTest
    @CsvSource({"PersistentVolumeClaim, false", "Service, true"})
    void anUnboundClaimIsNoTroubleByItself(String kind, boolean trouble) {
        Binding object = with(
                object(kind), "status", "aggregatedStatus", "[{clusterName: a, applied: true, health: Unhealthy}]");

        assertThat(Readiness.trouble(object, any -> true, scene(object), true).isPresent())
                .isEqualTo(trouble);
    }
}
