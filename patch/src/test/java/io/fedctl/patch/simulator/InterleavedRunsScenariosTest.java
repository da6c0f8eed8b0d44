package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.service;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.karmada.model.TrafficState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A run meets what another has left half done. Whatever a scenario asserts, the oracle judges its every write too. */
class InterleavedRunsScenariosTest extends Scenario {
    private final Template db = deployment("db", 2).placed(Policy.A_THEN_B);

    @Test
    void aMoveUnderWayWaitsForItsServiceToFollow() {
        Template front = service("front").placed(Policy.A_THEN_B).neededBy(db);
        given(db, front);
        run("drain a").ok();
        Fedctl restore = start("restore a");
        until(() -> world.binding(db).isMoving());
        restore.kill();
        run("drain a --skip " + db);
        assertThat(placement(front)).isEqualTo("b=0");
        world.settle();
        faults.always("PATCH resourcebindings/shop/front", Faults.Fault.THROTTLED);

        Fedctl again = start("restore a");
        again.says("Service shop/front, which it may need, has not moved yet");
        assertThat(held(db)).containsExactly("b");
        faults.clear();

        again.ok();
    }

    @Test
    void aSingleWriterIsNotStoppedBeforeItHasStarted() {
        given(db.purgedDirectly());
        Fedctl drain = start("drain a");
        until(() -> placement(db).isEmpty());
        drain.kill();
        world.settle();
        world.karmada.stalled.add("dispatcher");
        Fedctl restore = start("restore a");
        until(() -> placement(db).equals("a=2"));
        restore.kill();

        Fedctl again = start("drain a").says("a: no status yet");
        assertThat(placement(db)).isEqualTo("a=2");
        world.karmada.stalled.clear();

        again.ok();
        assertThat(placement(db)).isEqualTo("b=2");
    }

    @Test
    void staleStatusesSettleSideBySide() {
        Template web = deployment("web", 6).placed(Policy.DIVIDED);
        given(web, "a=2 b=2 c=2");
        Stream.of(b, c).forEach(member -> member.live(web).orElseThrow().autoscale(3));
        world.settle();
        long began = world.time.now();

        run("drain a").ok();

        assertThat(world.time.now() - began).isLessThan(20 * Timeline.SECOND);
    }

    @Test
    void aRunThatKnowsOfTrafficDoesNotEndAnothersMoveUnderIt() {
        Template gateway = deployment("gateway", 1);
        given(gateway);
        Fedctl other = start("drain c");
        until(() -> held(gateway).contains("c"));
        other.kill();

        assertThat(run("drain a --traffic").failed()).contains("fedctl drain c --traffic CMD");

        assertThat(c.live(gateway)).isPresent();
    }

    @Test
    void anOvertakenDrainDoesNotSwitchAnEmptyClusterOn() {
        given(db);
        run("drain a").ok();
        Fedctl drain = start("drain a --traffic").says("to follow the switch");

        run("uncordon a --as bob").ok();

        drain.failed();
        assertThat(scripts.calls).containsExactly("traffic a off");
    }

    @Test
    void aFenceThatLandsAfterItsMoveHasEndedIsRemovedByTheNextRun() {
        given(db.database(), claim("data").following(db));
        Fedctl drain = start("drain a --copy-data");
        until(() -> !world.fences.server.objects.isEmpty());
        drain.kill();
        Map<String, JsonNode> fences = Map.copyOf(world.fences.server.objects);
        run("restore a --copy-data").ok();
        fences.forEach((path, fence) -> world.fences.server.patch(path, fence, Author.KARMADA));

        run("restore a").ok();

        assertThat(world.fences.server.objects).isEmpty();
    }

    @Test
    void aDrainFailsIfSomethingReturnsToItsFirstClusterWhileTheNextHasItsTurn() {
        Template web = deployment("web", 2).placed(Policy.DIVIDED);
        given(web, "b=2");
        given(deployment("api", 1).placed(Policy.tiers("'c'", "'b'")));
        scripts.held.add("before-release drain api");
        Fedctl drain = start("drain a c --before-release").says("shop/api (--before-release is running)");
        edit(web, Raw.setting("spec", "clusters", BindingJson.targets("a=1 b=1")));
        scripts.held.clear();

        assertThat(drain.failed()).contains("Deployment shop/web came back to cluster a after its turn");
        run("drain a c --before-release").ok();
    }

    @Test
    void aClusterThatOpensInMidMoveTakesNoReplicasFromTheOthers() {
        Template web = deployment("web", 5).placed(Policy.DIVIDED);
        given(web, "b=3 c=2");
        run("cordon a --as bob").ok();
        world.karmada.stalled.add("scheduler");
        Fedctl drain = start("drain c");
        until(() -> held(web).contains("c"));

        run("uncordon a --as bob").ok();
        world.karmada.stalled.clear();

        drain.ok();
        assertThat(placement(web)).isEqualTo("b=5");
    }

    @Test
    void anOverrideIsBelievedOfACopyThatTheSchedulerBroughtHome() {
        world.denied.addAll(List.of(World.Right.WORKS, World.Right.PROXY));
        Template web = deployment("web", 3).overridden("a", 2);
        world.karmada.stalled.add("status");
        given(web);
        Fedctl drain = start("drain a");
        until(() -> world.binding(web).isMoving());
        world.karmada.stalled.clear();
        drain.ok();
        world.karmada.stalled.add("scheduler");

        Fedctl restore = start("restore a --move-timeout 30s");
        until(() -> world.binding(web).isMoving());
        world.karmada.stalled.clear();

        restore.ok();

        assertThat(placement(web)).isEqualTo("a=3 b=3 c=3");
    }

    @Test
    void aSwitchIsNotNotedOverAColleaguesLaterOne() {
        given(db);
        Fedctl restore = start("restore a --traffic");
        String off = new TrafficState(false, TrafficState.Stage.SETTLED).text();
        until(() -> scripts.calls.contains("traffic a on"));
        faults.before("PATCH clusters/a", () -> {
            world.balancer.set("a", false);
            ObjectNode patch = Raw.object();
            patch.withObject("/metadata/annotations").put(TrafficState.ANNOTATION, off);
            world.server.patch(a.path(), patch, Author.OWNER);
        });

        restore.ok();

        assertThat(world.balancer.isOn("a")).isTrue();
    }

    @Test
    void aHookThatLandsAfterAColleaguesNextOneHasThatCalledAgain() {
        Template web = deployment("web", 4).placed(Policy.DIVIDED);
        given(web, "a=2 b=1 c=1");
        scripts.held.add("before-release");
        Fedctl slow = start("drain b --before-release").says("--before-release is running");
        slow.suspend(20 * Timeline.SECOND);
        scripts.held.clear();
        Fedctl other = start("drain a --before-release");
        until(() -> world.weights.getOrDefault(web, Map.of()).keySet().equals(Set.of("c")));
        other.suspend(22 * Timeline.SECOND);

        slow.ok();
        other.ok();

        assertThat(scripts.calls)
                .endsWith(
                        "before-release drain web a>c",
                        "before-release drain web b>a,c",
                        "before-release drain web a>c");
    }

    @Test
    void aDrainTakesOnAMoveWhoseWayBackIsClosed() {
        given(db.purgedDirectly(), deployment("gateway", 1));
        b.breakNewPods();
        assertThat(run("drain a --traffic --move-timeout 20s").failed()).contains("cannot be switched on again");
        b.heal();

        run("drain a --traffic").ok();

        assertThat(placement(db)).isEqualTo("b=2");
        assertThat(scripts.calls).containsExactly("traffic a off");
    }
}
