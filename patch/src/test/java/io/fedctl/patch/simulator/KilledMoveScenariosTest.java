package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.configMap;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.job;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A workload that must never run twice is barred from the cluster that it leaves. A kill at any write must not make that last. */
class KilledMoveScenariosTest extends Scenario {
    private final Template ledger = deployment("ledger", 1).purgedDirectly().placed(Policy.A_THEN_B);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
    void aDrainFinishesAfterAnotherWasKilledOnItsWayBack(int write) {
        given(ledger);
        b.breakNewPods();
        killAfter(write);
        run("drain a --move-timeout 20s").join();
        b.heal();

        drainsAndRestores();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aDrainFinishesAfterARestoreWasKilled(int write) {
        given(ledger);
        run("drain a").ok();
        killAfter(write);
        run("restore a").join();

        drainsAndRestores();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aDrainFinishesAfterAnUncordonWasKilled(int write) {
        given(ledger);
        b.breakNewPods();
        start("drain a").says("b: 0 of 1 ready").kill();
        killAfter(write);
        run("uncordon a").join();
        b.heal();

        drainsAndRestores();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aDrainFinishesAfterItsSecondAttemptWasKilledToo(int write) {
        given(ledger);
        b.breakNewPods();
        start("drain a").says("b: 0 of 1 ready").kill();
        killAfter(4);
        run("uncordon a").join();
        b.heal();
        faults.clear();
        killAfter(write);
        run("drain a").join();

        drainsAndRestores();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aDividedWorkloadComesHomeToEveryClusterThatItLeft(int write) {
        Template web = deployment("web", 4).purgedDirectly().placed(Policy.DIVIDED.toleratingCordons());
        given(web, "a=2 b=1 c=1");
        start("drain b c --max-unavailable 2 --min-ready 1m")
                .says("must stay ready")
                .kill();
        killAfter(write);
        run("restore b c").join();
        faults.clear();

        run("drain b c --max-unavailable " + (1 + write % 2)).ok();
        run("restore b c").ok();

        assertThat(placement(web)).isEqualTo("a=2 b=1 c=1");
    }

    @Test
    void aHookThatHasSentTrafficHomeIsCalledAgainThoughNoClusterGains() {
        Template web = deployment("web", 6).placed(Policy.DIVIDED);
        given(web, "a=1 b=2 c=3");
        start("drain a --before-release --min-ready 1m").says("must stay ready").kill();
        faults.add(request ->
                request.isWrite() && world.weights.containsKey(web) ? Faults.Fault.KILLED_BEFORE : Faults.Fault.NONE);
        run("restore a --before-release").join();
        faults.clear();
        world.scale(web, 1);
        world.settle();

        run("drain a --before-release").ok();

        assertThat(scripts.calls).last().asString().startsWith("before-release drain");
    }

    @ParameterizedTest
    @CsvSource({"drain, 1", "restore, 1", "restore, 2"})
    void aJobThatEndsJustAsItsMoveBeginsStaysWhereItIs(String verb, int write) {
        Template report = job("report").placed(Policy.A_THEN_B);
        given(report);
        if (verb.equals("restore")) {
            run("drain a --accept restarts-work").ok();
        }
        String before = placement(report);
        killAfter(write);
        run(verb + " a --accept restarts-work").join();
        faults.clear();
        world.copiesOf(report).filter(copy -> !copy.terminating).forEach(Copy::finish);
        pass(Duration.ofSeconds(10));

        run(verb + " a --accept restarts-work").ok();

        assertThat(placement(report)).isEqualTo(before);
    }

    @Test
    void aDrainOfMoreClustersKeepsTheWayHomeOfAMoveThatWasGoingBack() {
        Template web = deployment("web", 4).placed(Policy.DIVIDED);
        given(web, "a=2 b=1 c=1");
        start("drain a --min-ready 1m").says("must stay ready").kill();
        killAfter(1);
        run("uncordon a").join();
        faults.clear();

        run("drain a c --max-unavailable 2").ok();
        run("restore a c").ok();

        assertThat(placement(web)).isEqualTo("a=2 b=1 c=1");
    }

    @Test
    void anObjectWithNowhereToGoIsNotStrandedBecauseItsWayBackWasKilled() {
        given(configMap("local").placed(Policy.on("a")));
        killAfter(2);
        run("drain a").join();
        killAfter(1);
        run("restore a").join();
        faults.clear();

        run("drain a").ok();
    }

    @Test
    void aSecondUncordonThatIsInterruptedInMidMoveHasNotSucceeded() {
        given(ledger);
        start("drain a --min-ready 1m").says("must stay ready").kill();
        killAfter(1);
        run("uncordon a").join();
        faults.clear();
        a.breakNewPods();

        assertThat(start("uncordon a").says("shop/ledger (").interrupt().failed())
                .contains("not every move was taken back");
    }

    private void killAfter(int write) {
        AtomicInteger left = new AtomicInteger(write);
        faults.add(request -> request.line().startsWith("PATCH resourcebindings") && left.decrementAndGet() == 0
                ? Faults.Fault.KILLED_AFTER
                : Faults.Fault.NONE);
    }

    private void drainsAndRestores() {
        faults.clear();
        pass(Duration.ofSeconds(20));

        run("drain a").ok();
        assertThat(placement(ledger)).isEqualTo("b=1");
        run("restore a").ok();
        assertThat(placement(ledger)).isEqualTo("a=1");
        world.oracle.endStates.requireNoTrace();
    }
}
