package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.configMap;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.job;
import static io.fedctl.patch.simulator.Template.service;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Each of these once broke an invariant. Whatever a scenario asserts, the oracle judges its every write too. */
class RegressionScenariosTest extends Scenario {
    private final Template web = deployment("web", 4).placed(Policy.DIVIDED);
    private final Template db = deployment("db", 2).placed(Policy.A_THEN_B);

    @Test
    void whatAWorkloadNeedsOutlastsItsOldCopy() {
        Template config = configMap("config").following(db);
        given(db, config);
        Fedctl drain = start("drain a");
        until(() -> b.live(db).filter(copy -> copy.ready == 2).isPresent());
        world.karmada.stalled.add("dispatcher");

        pass(Duration.ofSeconds(20));
        assertThat(held(db)).isEmpty();
        assertThat(held(config)).containsExactly("a");

        world.karmada.stalled.clear();
        drain.ok();
        assertThat(a.copies).isEmpty();
    }

    @Test
    void aTakeBackWaitsForTheSchedulersPatchThatIsUnderWay() {
        given(web, "a=2 b=2");
        world.karmada.stalled.add("scheduler's patch");
        start("drain a").says("being scheduled").kill();

        Fedctl uncordon = start("uncordon a");
        pass(Duration.ofSeconds(8));
        world.karmada.stalled.clear();

        uncordon.ok();
        world.settle();
        assertThat(placement(web)).isEqualTo("a=2 b=2");
    }

    @Test
    void aSingleWriterThatHasNowhereToGoByNowIsNotStopped() {
        given(db.purgedDirectly());
        faults.before("PATCH " + db.path(), () -> edit(b, "{spec: {taints: [{key: 'full', effect: 'NoSchedule'}]}}"));

        run("drain a").failed();

        assertThat(a.live(db)).get().extracting(copy -> copy.ready).isEqualTo(2);
    }

    @Test
    void aSingleWriterThatTheSchedulerPutsBackWhileItStopsIsTakenOffAgain() {
        given(db.purgedDirectly());
        Fedctl drain = start("drain a");
        until(() -> placement(db).isEmpty());

        world.server.patch(db.path(), Raw.setting("spec", "clusters", BindingJson.targets("a=2")), Author.KARMADA);

        drain.ok();
        assertThat(placement(db)).isEqualTo("b=2");
    }

    @Test
    void aSingleWriterWaitsForThePodsThatCanBeSeenThoughOthersCannot() {
        b.reachedBy(Member.Mode.PUSH_WITHOUT_PROXY);
        Template writer = deployment("writer", 1).purgedDirectly().placed(Policy.A_AND_B_THEN_C);
        given(writer);

        Fedctl drain = start("drain a b --max-unavailable 2 --accept unverified");
        until(() -> c.live(writer).isPresent());

        assertThat(a.hasPodsOf(writer)).isFalse();
        drain.ok();
    }

    @Test
    void aCopyThatGrowsAgainAfterAScaleDownMustRunThoughItIsSmallerThanAtFirst() {
        Template api = deployment("api", 6).placed(Policy.on("a", "b").divided());
        given(api, "a=2 b=4");
        b.breakNewPods();
        start("drain a").says("b: 4 of 6 ready").kill();
        world.scale(api, 1);
        world.settle();
        world.scale(api, 2);
        world.settle();

        run("drain a --move-timeout 20s").failed();

        assertThat(a.live(api)).get().extracting(copy -> copy.ready).isNotEqualTo(0);
    }

    @Test
    void aGatewayLeavesAfterTheResidentsBehindIt() {
        Template backend = deployment("backend", 1).placed(Policy.on("a", "b"));
        Template gateway = deployment("api-gateway", 1).neededBy(backend);
        given(backend, gateway);

        run("drain a").ok();

        assertThat(a.copies).isEmpty();
    }

    @Test
    void aBarOfAnEarlierMoveDoesNotKeepAWorkloadFromItsOnlyPlace() {
        Template tolerant =
                deployment("tolerant", 2).placed(Policy.on("a", "b").divided().toleratingCordons());
        given(tolerant, "a=1 b=1");
        Fedctl first = start("drain a");
        until(() -> !world.binding(tolerant).isMoving() && placement(tolerant).equals("b=2"));
        first.kill();
        edit(a, "{spec: {taints: null}}");

        run("drain b --allow-stranded").ok();

        assertThat(placement(tolerant)).isEqualTo("a=2");
    }

    @Test
    void noReplicaGoesToAClusterThatIsBeingDrainedThoughItToleratesTheCordon() {
        Template tolerant = deployment("tolerant", 6).placed(Policy.DIVIDED.toleratingCordons());
        given(tolerant, "a=3 c=3");
        given(deployment("slow", 1).placed(Policy.on("b", "c").divided()), "b=1");
        scripts.held.add("before-move");
        start("drain b --before-move").says("--before-move is running");

        run("drain a").ok();

        assertThat(placement(tolerant)).isEqualTo("c=6");
    }

    @Test
    void noReplicaGoesToAClusterThatAnEarlierTurnHasPartlyDrained() {
        Template tolerant = deployment("tolerant", 4).placed(Policy.DIVIDED.toleratingCordons());
        given(tolerant, "b=1 c=3");
        given(db);

        run("drain a c --only " + tolerant).ok();

        assertThat(placement(tolerant)).isEqualTo("b=4");
        assertThat(simulation.problems()).doesNotContain("unfinished");
        assertThat(Raw.annotation(a.cluster().json(), "fedctl.io/turn")).isEmpty();
    }

    @Test
    void aCopyThatIsHeldOnAClusterWhichIsStillCordonedIsNotTakenUpAgain() {
        Template tolerant = deployment("tolerant", 4).placed(Policy.DIVIDED.toleratingCordons());
        given(tolerant, "a=2 b=2");
        c.breakNewPods();
        start("drain a").says("(c: 0 of").kill();
        c.heal();
        world.settle();
        run("drain b").ok();

        assertThat(placement(tolerant)).isEqualTo("c=4");
    }

    @Test
    void replicasThatAnOverrideAddsAreNoAutoscalers() {
        given(db.overridden("a", 3));

        run("drain a").ok();

        assertThat(placement(db)).isEqualTo("b=2");
    }

    @Test
    void replicasThatAHeldCopyKeepsAfterAScaleDownAreNoAutoscalers() {
        given(db);
        b.breakNewPods();
        Fedctl drain = start("drain a").says("b: 0 of 2 ready");
        world.scale(db, 1);
        b.heal();

        drain.ok();

        assertThat(placement(db)).isEqualTo("b=1");
    }

    @Test
    void aServiceStaysWhileTheSchedulerMayYetSendAWorkloadToIt() {
        Template front = service("front").neededBy(web);
        given(web, "b=2 c=2");
        given(front);
        world.karmada.stalled.add("scheduler's patch");
        world.scale(web, 9);
        pass(Duration.ofSeconds(5));
        Fedctl drain = start("drain a");
        until(() -> !held(front).isEmpty());

        pass(Duration.ofSeconds(5));
        world.karmada.stalled.clear();

        drain.ok();
        assertThat(a.copies).isEmpty();
    }

    @Test
    void theWayHomeIsKeptUntilItIsReached() {
        given(web, "a=3 b=1");
        run("drain a").ok();
        a.breakNewPods();
        run("restore a --move-timeout 30s").failed();
        a.heal();

        run("restore a").ok();

        assertThat(placement(web)).isEqualTo("a=3 b=1");
    }

    @Test
    void finishedWorkStaysWhenKarmadaDropsItsPin() {
        Template report = job("report").placed(Policy.A_THEN_B);
        world.karmada.evicts = true;
        given(report, db);
        a.copies.get(report).finish();
        world.settle();

        run("drain a").ok();
        world.karmada.restart();
        world.settle();
        run("drain a").ok();

        assertThat(taints(a)).isEqualTo(CORDONED);
        assertThat(b.copies).doesNotContainKey(report);
    }

    @Test
    void theUndoOfARestoreEvictsNothing() {
        Template report = job("report").placed(Policy.A_THEN_B);
        world.karmada.evicts = true;
        given(db, claim("data").following(db));
        run("drain a --accept data-left-behind").ok();
        run("restore a --accept data-left-behind").ok();
        given(report);
        a.copies.get(report).finish();
        world.settle();

        Fedctl undo = run("undo");
        world.settle();

        assertThat(undo.ok()).contains("only its cordon");
        assertThat(taints(a)).isEqualTo(CORDONED);
        assertThat(placement(db)).isEqualTo("a=2");
    }

    @Test
    void aRestoreRemembersTheClusterThatItCouldNotFill() {
        Template front = service("front");
        given(front);
        run("drain b c --max-unavailable 2").ok();
        edit(b, "{spec: {taints: [{key: 'repair', effect: 'NoSchedule'}]}}");

        assertThat(run("restore b c").failed()).contains("b has the taint repair");

        assertThat(placement(front)).isEqualTo("a=0 c=0");
        assertThat(world.binding(front).record("moved-from").path("left").toString())
                .isEqualTo("[\"b\"]");
    }

    @Test
    void aDrainFailsIfItsFirstClusterIsOpenedWhileTheNextHasItsTurn() {
        given(db, deployment("api", 1).placed(Policy.tiers("'c'", "'b'")));
        scripts.held.add("before-release drain api");
        Fedctl drain = start("drain a c --before-release").says("shop/api (--before-release is running)");
        run("uncordon a").ok();
        scripts.held.clear();

        assertThat(drain.failed()).contains("someone has uncordoned cluster a");
    }

    @Test
    void aCopyThatAnOverrideKeepsSmallIsGoneBackToWhereWorksCannotBeRead() {
        Template cache = deployment("cache", 2).overridden("a", 1);
        world.denied.add(World.Right.WORKS);
        given(cache);
        run("drain b").ok();
        Fedctl restore = start("restore b");
        until(() -> world.binding(cache).isMoving());
        restore.kill();
        world.settle();

        run("drain b").ok();

        assertThat(placement(cache)).isEqualTo("a=2 c=2");
    }

    @Test
    void aShortMoveTimeoutLeavesAStatusItsTimeToSettle() {
        given(web, "a=2 b=1 c=1");
        world.karmada.stalled.add("dispatcher");
        start("drain a").says("1 of 2 ready").kill();

        run("restore a --move-timeout 5s").ok();

        assertThat(placement(web)).isEqualTo("a=2 b=1 c=1");
    }

    @Test
    void aHookThatSucceededForAnEarlierAttemptIsCalledAgain() {
        given(db);
        Fedctl first = start("drain a --before-release");
        until(() -> world.weights.containsKey(db));
        pass(Duration.ofMillis(40));
        faults.add(request ->
                request.run() == first.run && request.isWrite() ? Faults.Fault.THROTTLED : Faults.Fault.NONE);
        pass(Duration.ofSeconds(1));
        first.suspend(20 * Timeline.SECOND);

        Fedctl restore = start("restore a --before-release");
        until(() -> world.weights.get(db).containsKey("a"));
        restore.kill();
        scripts.held.add("before-release");
        start("drain a --before-release").says("--before-release is running").kill();
        scripts.held.clear();
        faults.clear();

        first.ok();
        assertThat(scripts.calls).endsWith("before-release drain db a>b");
    }

    @Test
    void theTrafficOfASingleWriterFollowsItBack() {
        given(db.purgedDirectly());
        Fedctl drain = start("drain a --before-release");
        until(() -> world.weights.containsKey(db));
        drain.kill();

        run("restore a --before-release").ok();

        assertThat(scripts.calls).endsWith("before-release rollback db b>a");
    }

    @Test
    void aQueuedCommandDoesNotRunOnAClusterThatWasOpenedMeanwhile() {
        given(web, "a=2 b=2");
        scripts.held.add("command a");
        Fedctl roll = start("roll a b --reason CHG-1 --max-unavailable 2");
        until(() -> scripts.calls.contains("command a"));
        run("restore b --as bob").ok();
        scripts.held.clear();

        assertThat(roll.failed()).contains("someone has uncordoned cluster b");
        assertThat(scripts.calls).containsExactly("command a");
    }
}
