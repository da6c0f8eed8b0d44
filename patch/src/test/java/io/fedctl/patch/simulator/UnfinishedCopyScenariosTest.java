package io.fedctl.patch.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run is killed, interrupted or overtaken while it copies. */
class UnfinishedCopyScenariosTest extends CopyScenario {
    @ParameterizedTest
    @CsvSource({
        "warming, drain a --copy-data, b",
        "stopped, drain a --copy-data, b",
        "committed, drain a --copy-data, b",
        "inspecting, restore a --copy-data, a",
        "warming, restore a, a",
        "stopped, restore a --copy-data, a",
        "committed, restore a --copy-data, a",
        "warming, uncordon a, a",
        "stopped, uncordon a, a",
        "committed, uncordon a, b"
    })
    void anyCommandEndsACopyThatWasKilled(String stage, String next, String runsOn) {
        given(db);
        Fedctl first = start("drain a --copy-data");
        until(() -> stage().equals(stage));
        first.kill();
        pass(Duration.ofSeconds(20));

        run(next).ok();

        assertRunsOn(world.members.get(runsOn));
    }

    @ParameterizedTest
    @CsvSource({
        "stopped, drain a, drain a, b",
        "stopped, drain a, uncordon a, a",
        "committed, drain a, drain a, b",
        "committed, drain a --traffic, restore a --traffic, a",
        "committed, roll a --reason CHG-1, roll a --reason CHG-1, a"
    })
    void startsTheWorkloadAgainBeforeAnInterruptionEndsTheRun(String stage, String first, String next, String runsOn) {
        given(db);
        Fedctl interrupted = start(first + " --copy-data");
        until(() -> stage().equals(stage) && a.copies.get(db).ready == 0);

        assertThat(interrupted.interrupt().failed()).doesNotContain("STOPPED");
        world.settle();
        assertThat(a.copies.get(db).ready).as(world::trace).isOne();
        assertThat(a.movers).isEmpty();
        assertThat(b.movers).isEmpty();

        run(next + (next.startsWith("uncordon") ? "" : " --copy-data")).ok();
        assertRunsOn(world.members.get(runsOn));
    }

    @Test
    void startsTheWorkloadAgainBeforeATimeoutEndsTheRun() {
        given(db);
        scripts.held.add("final");
        Fedctl drain = start("drain a --copy-data --timeout 1m");
        until(() -> scripts.running.contains("final data-db-0 a>b"));
        b.stop();

        assertThat(drain.failed()).contains("timed out").doesNotContain("STOPPED");
        world.settle();
        assertThat(a.copies.get(db).ready).isOne();
    }

    @Test
    void startsTheWorkloadAgainWhenACordonEndsItsRestore() {
        given(db);
        run("drain a --copy-data").ok();
        scripts.held.add("final");
        Fedctl restore = start("restore a --copy-data");
        until(() -> scripts.running.contains("final data-db-0 b>a"));

        run("cordon a --as bob").ok();

        assertThat(restore.failed()).doesNotContain("STOPPED");
        world.settle();
        assertThat(b.copies.get(db).ready).isOne();
    }

    @Test
    void saysThatAnInterruptionLeavesAWorkloadAheadOfItsTraffic() {
        given(db);
        scripts.held.add("traffic");
        Fedctl drain = start("drain a --copy-data --traffic").says("to be switched off");

        assertThat(drain.interrupt().failed()).contains("users and traffic may not have followed");
    }

    @Test
    void statusNamesAWorkloadWhoseFenceHasYetToOpen() {
        given(db);
        Fedctl drain = start("drain a --copy-data");
        until(() -> stage().equals("committed"));
        faults.always("PUT overridepolicies", Faults.Fault.KILLED_BEFORE);
        drain.join();
        world.settle();

        assertThat(stage()).isEqualTo("running");
        assertThat(simulation.problems()).contains("stopped-for-copy");
    }

    @Test
    void bringsHomeAWorkloadThatWasScaledDownAfterItsCommit() {
        given(db);
        world.scale(db, 2);
        world.settle();
        Fedctl drain = start("drain a --copy-data");
        until(() -> stage().equals("committed"));
        drain.kill();
        world.scale(db, 1);
        pass(Duration.ofSeconds(10));

        run("restore a --copy-data").ok();

        assertRunsOn(a);
    }

    @Test
    void saysWhatAnInterruptionCannotStartAgain() {
        given(db);
        scripts.held.add("final");
        Fedctl drain = start("drain a --copy-data");
        until(() -> scripts.running.contains("final data-db-0 a>b"));
        faults.add(request -> request.isWrite() ? Faults.Fault.ERROR : Faults.Fault.NONE);

        assertThat(drain.interrupt().failed())
                .contains("left STOPPED for a copy")
                .doesNotContain("both the old copy");
    }
}
