package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.report.DataCopy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database moves with its data. */
class CopyScenariosTest extends CopyScenario {
    @ParameterizedTest
    @EnumSource(names = {"KEPT", "DELETED"})
    void movesAStatefulSetThereAndBack(Template.Storage storage) {
        db.storage = storage;
        given(db);

        run("drain a --copy-data").ok();
        assertRunsOn(b);
        assertThat(a.claims).containsKey(db);
        assertThat(scripts.calls).containsExactly("warm data-db-0 a>b", "warm data-db-0 a>b", "final data-db-0 a>b");

        run("restore a --copy-data").ok();
        assertRunsOn(a);
        world.oracle.endStates.requireNoTrace();
    }

    @Test
    void movesAClaimThatKarmadaPropagates() {
        Template files = deployment("files", 1).database().placed(Policy.A_THEN_B);
        given(files, claim("disk").following(files));

        run("drain a --copy-data").ok();
        assertThat(placement(files)).isEqualTo("b=1");
        run("restore a --copy-data").ok();

        assertThat(placement(files)).isEqualTo("a=1");
        assertThat(scripts.calls).contains("final disk a>b", "final disk b>a");
    }

    @Test
    void startsTheOldCopyAgainWhenThePauseIsTooLong() {
        given(db);
        scripts.held.add("final");

        assertThat(run("drain a --copy-data --max-pause 30s").failed()).contains("--max-pause");

        assertRunsOn(a);
    }

    @Test
    void neverStopsAWorkloadWhosePauseWouldBeTooLong() {
        given(db);

        assertThat(run("drain a --copy-data --max-pause 5s").failed()).contains("--max-pause");

        assertThat(scripts.calls).noneMatch(call -> call.startsWith("final"));
        assertRunsOn(a);
    }

    @Test
    void aLongWarmCopyOutlastsEveryTimeout() {
        given(db);
        scripts.held.add("warm");
        Fedctl drain = start("drain a --copy-data --timeout 1m --move-timeout 20s");
        pass(Duration.ofMinutes(20));
        scripts.held.clear();

        drain.ok();

        assertRunsOn(b);
    }

    @Test
    void copiesBackWhatATargetThatNeverGetsReadyWasGiven() {
        given(db);
        b.breakNewPods();

        run("drain a --copy-data --move-timeout 20s").failed();

        assertThat(scripts.calls).contains("final data-db-0 b>a");
        assertRunsOn(a);
    }

    @Test
    void ofTwoProcessesInTheFinalPassOnlyOneCommits() {
        given(db);
        Fedctl first = start("drain a --copy-data");
        until(() -> scripts.running.contains("final data-db-0 a>b"));
        first.suspend(20 * Timeline.SECOND);
        scripts.held.add("final");
        Fedctl second = start("drain a --copy-data");
        until(() -> scripts.running.size() == 2);
        scripts.held.clear();

        second.ok();

        first.join();
        assertRunsOn(b);
    }

    @Test
    void removesTheMoversOfAMemberThatHasComeBack() {
        given(db);
        scripts.held.add("warm");
        Fedctl drain = start("drain a --copy-data --move-timeout 20s");
        until(() -> !a.movers.isEmpty());
        a.stop();
        scripts.held.clear();
        drain.failed();
        a.start();
        world.settle();

        run("restore a").ok();

        assertRunsOn(a);
    }

    @Test
    void givesUpAWarmCopyThatNeverEnds() {
        given(db);
        scripts.failing.add("warm");

        assertThat(run("drain a --copy-data --move-timeout 0s --timeout 0s").failed())
                .contains("it broke");
        assertRunsOn(a);
    }

    @Test
    void suggestsARestoreThatIsNotRefused() {
        given(db);
        run("drain a --copy-data --traffic").ok();

        assertThat(run("uncordon a").ok()).contains("fedctl restore a --copy-data --traffic CMD");
    }

    @Test
    void refusesATargetWithOtherData() {
        given(db);
        b.claim(db);
        b.volumes.put(db, 1);

        Fedctl drain = run("drain a --copy-data");

        drain.refused();
        assertThat(drain.report.impact().predictions().get(0).risks().toString())
                .contains("data-db-0", "other data");
    }

    @Test
    void noAcceptedRiskStartsAWorkloadOnHalfACopy() {
        given(db);
        Fedctl drain = start("drain a --copy-data");
        until(() -> !b.movers.isEmpty());
        drain.kill();
        run("uncordon a").ok();

        assertThat(run("drain a --accept data-left-behind").refused()).contains("stranded");
    }

    @Test
    void refusesToBringAWorkloadHomeToItsOldData() {
        given(db);
        run("drain a --copy-data").ok();

        assertThat(run("restore a").refused()).contains("data-left-behind");
    }

    @Test
    void stopsTheWritersTogetherAndSwitchesWithinTheirPause() {
        Template files =
                statefulSet("files", 1, Template.Storage.KEPT).database().placed(Policy.A_THEN_B);
        given(db, files, deployment("web", 2).placed(Policy.A_THEN_B));
        scripts.held.add("warm data-files");
        Fedctl drain = start("drain a --copy-data --traffic --max-moving 1");
        pass(Duration.ofSeconds(30));
        assertThat(a.copies.get(db).ready).isOne();
        scripts.held.clear();

        drain.ok();

        assertThat(scripts.calls).last().isEqualTo("traffic a off");
        assertThat(drain.report.copies()).hasSize(2);
    }

    @Test
    void reportsOnePauseWithNoGapForAsLongAsTheTrafficFindsNoDatabase() {
        given(db);
        Fedctl drain = start("drain a --copy-data --traffic");
        until(() -> stage().equals("committed"));
        drain.kill();
        Fedctl restore = start("restore a --copy-data --traffic");
        until(() -> a.copies.get(db).ready > 0);
        Instant running = world.time.instant();

        restore.ok();

        List<DataCopy> pauses = restore.report.copies();
        assertThat(pauses).hasSize(2);
        assertThat(pauses.get(0).resumed()).isEqualTo(pauses.get(1).stopped());
        assertThat(pauses.get(1).resumed()).isAfter(running.plusMillis(LoadBalancer.LINGERS));
    }

    @Test
    void rollsADatabaseThroughEveryCluster() {
        db.placed(Policy.tiers("'a'", "'b', 'c'").onAtMost(1));
        given(db);

        run("roll a b c --selector env=prod --reason CHG-1 --copy-data --traffic")
                .ok();

        assertRunsOn(a);
        assertThat(List.of("a", "b", "c")).allMatch(world.balancer::isOn);
        world.oracle.endStates.requireNoTrace();
    }

    @Test
    void namesTheMoveThatCouldNotBeginWhenItCallsTheOthersOff() {
        given(db, deployment("web", 2).placed(Policy.A_THEN_B));
        Fedctl first = start("drain a --copy-data");
        until(() -> stage().equals("stopped"));
        first.kill();
        run("restore a --copy-data").ok();
        // The gate does not see the claim.
        Volume halfCopied = b.claims.remove(db);
        faults.before("PATCH resourcebindings/.*", () -> b.claims.put(db, halfCopied));

        assertThat(run("drain a --traffic --accept data-left-behind").failed())
                .contains("on b has a copy that was never finished");
    }

    @Test
    void startsTheOldCopyAgainWhenTheTargetDiesAtTheCommit() {
        given(db);
        Fedctl drain = start("drain a --copy-data");
        until(() -> stage().equals("committed"));
        b.stop();

        assertThat(drain.failed())
                .contains("fedctl.io/mover=" + b.movers.iterator().next());

        assertThat(a.copies.get(db).ready).isOne();
        assertThat(placement(db)).isEqualTo("a=1");
    }

    @Test
    void theUsersMoverMayHaveAPodOnTheTargetUntilTheCommit() {
        given(db);
        Fedctl drain = start("drain a --copy-data");
        until(() -> !b.movers.isEmpty());
        b.mountedByOthers.add(db);
        pass(Duration.ofSeconds(30));
        assertThat(stage()).isEqualTo("stopped");
        b.mountedByOthers.clear();

        drain.ok();

        assertRunsOn(b);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --accept data-left-behind"})
    void neverGoesBackToOldDataByItself(String consent) {
        given(db);
        Fedctl drain = start("drain a --copy-data --min-ready 2m" + consent);
        until(() -> b.live(db).filter(copy -> copy.ready > 0).isPresent());
        b.stop();

        drain.failed();
        run("drain a --copy-data" + consent).join();

        assertThat(a.copies.get(db).size).isZero();
        assertThat(drain.report.changes().get(0).error()).containsOnlyOnce("is not taken back");
    }

    @Test
    void anAcceptedRiskDoesNotCancelACopyThatCanBeMended() {
        given(db);
        run("drain a --copy-data").ok();
        b.mountedByOthers.add(db);

        run("restore a --copy-data --accept data-left-behind").refused();
    }
}
