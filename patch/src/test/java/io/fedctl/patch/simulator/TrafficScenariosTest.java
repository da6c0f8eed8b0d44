package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Risk;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Make all, switch, then break. The oracle sees to it that no copy loses Pods before the switch has settled. */
class TrafficScenariosTest extends DrainScenario {
    @Test
    void switchesOnceEachWayThoughOneWorkloadMovesAtATime() {
        run("drain a --traffic --max-moving 1").ok();
        run("restore a --traffic --max-moving 1").ok();

        assertThat(scripts.calls).containsExactly("traffic a off", "traffic a on");
        assertThat(specs()).isEqualTo(before);
        assertThat(simulation.problems()).isEmpty();
    }

    @Test
    void aMoveThatWaitsForTheSwitchDoesNotTimeOut() {
        scripts.held.add("before-move drain web");
        Fedctl drain = start("drain a --traffic --before-move --move-timeout 30s --max-moving 1");
        pass(Duration.ofSeconds(25));
        scripts.held.clear();
        scripts.held.add("traffic");
        pass(Duration.ofSeconds(25));
        scripts.held.clear();

        drain.ok();
    }

    @Test
    void neverSwitchesWhileOneWorkloadIsNotReady() {
        b.breakNewPods();

        run("drain a --traffic --move-timeout 20s").failed();

        assertThat(scripts.calls).isEmpty();
        assertThat(placement(db)).isEqualTo("a=2");
        assertThat(placement(web)).isEqualTo("a=5 b=3");
    }

    @Test
    void deletesNothingWhileTheCommandFails() {
        scripts.failing.add("traffic");

        assertThat(run("drain a --traffic --move-timeout 20s").failed()).contains("--traffic");

        assertThat(a.live(db)).isPresent();
        assertThat(a.live(web)).isPresent();
    }

    @Test
    void switchesAClusterThatIsDownOffFirst() {
        a.stop();
        pass(Duration.ofMinutes(1));
        b.breakNewPods();

        start("drain a --traffic");
        pass(Duration.ofSeconds(5));

        assertThat(world.balancer.isOn("a")).isFalse();
    }

    @Test
    void aRestoreWithoutTheCommandIsRefused() {
        run("drain a --traffic").ok();

        assertThat(run("restore a").refused()).contains("--traffic");
    }

    @Test
    void statusNamesAClusterThatIsLeftSwitchedOff() {
        run("drain a --traffic").ok();
        run("uncordon a");

        assertThat(simulation.problems()).contains("switched off");
    }

    @Test
    void aRestoreSwitchesBackOnAfterADrainThatWasKilledAtTheSwitch() {
        Fedctl drain = start("drain a --traffic");
        until(() -> !world.balancer.isOn("a"));
        drain.kill();

        run("restore a --traffic").ok();

        assertThat(world.balancer.isOn("a")).isTrue();
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aDrainDoesNotSwitchOnForAMoveThatHasOnlyTurnedBack() {
        Fedctl drain = start("drain a --traffic");
        until(() -> !world.balancer.isOn("a"));
        drain.kill();
        given(deployment("gateway", 1).placed(Policy.EVERYWHERE.toleratingCordons()));
        Fedctl restore = start("restore a --traffic").says("to be switched on");
        restore.kill();

        run("drain a --traffic").ok();

        assertThat(scripts.calls).containsOnly("traffic a off");
    }

    @Test
    void aDrainDoesNotSwitchOnForAMoveThatIsHalfWayHome() {
        Fedctl drain = start("drain a --traffic");
        until(() -> !world.balancer.isOn("a"));
        drain.kill();
        Fedctl restore = start("restore a --traffic");
        until(() -> placement(db).equals("a=2"));
        restore.kill();
        assertThat(scripts.calls).containsOnly("traffic a off");

        run("drain a --traffic").ok();

        assertThat(scripts.calls).containsOnly("traffic a off");
        assertThat(a.live(db)).isEmpty();
    }

    @Test
    void aSwitchThatLandsAfterAColleaguesOppositeOneIsPutRight() {
        scripts.held.add("traffic a off");
        Fedctl drain = start("drain a --traffic");
        until(() -> scripts.running.contains("traffic a off"));
        drain.suspend(20 * Timeline.SECOND);
        scripts.held.clear();
        run("restore a --traffic").ok();

        drain.failed();

        assertThat(scripts.calls).containsExactly("traffic a off", "traffic a on", "traffic a on");
        assertThat(world.balancer.isOn("a")).isTrue();
    }

    @Test
    void aRestoreNeverTakesAClusterForSwitchedOff() {
        run("drain a").ok();
        start("restore a --traffic").says("db (a:").kill();

        run("drain a --traffic").ok();

        assertThat(scripts.calls).containsExactly("traffic a off");
    }

    @ParameterizedTest
    @CsvSource({"-1, true", "0, false"})
    void foreseesThatAnOwnersOrderMakesAWorkloadMissTheSwitch(int order, boolean late) {
        given(deployment("writer", 1).placed(Policy.A_THEN_B).purgedDirectly().ruled("order", order));

        assertThat(run("drain a --traffic --dry-run --impact").report.impact().predictions())
                .filteredOn(each -> each.workload().name().equals("db"))
                .extracting(each -> each.has(Risk.Type.DOWNTIME))
                .containsExactly(late);

        scripts.held.add("traffic");
        start("drain a --traffic").says("to be switched off");
        assertThat(b.live(db).isEmpty()).isEqualTo(late);
    }

    @Test
    void aSingleWriterStopsOnlyAtTheSwitch() {
        Template writer = deployment("writer", 1).placed(Policy.A_THEN_B).purgedDirectly();
        given(writer);
        scripts.held.add("traffic");
        Fedctl drain = start("drain a --traffic").says("to be switched off");
        assertThat(a.live(writer)).isPresent();
        scripts.held.clear();

        drain.ok();

        assertThat(placement(writer)).isEqualTo("b=1");
    }
}
