package io.fedctl.patch.simulator;

import static io.fedctl.api.Samples.taints;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.report.RollLog;
import io.fedctl.patch.FleetClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A roll that pauses, keeps to a window, and goes on past clusters that fail. Virtual time begins on a Thursday at 00:00 UTC. */
class RollSteeringTest extends RollScenario {
    private static final String PAUSE = "pause-roll --reason CHG-1";
    private static final String STAGED = ROLL + " --stage-by wave --pause-between-stages";
    private static final String BUDGET = " --max-unavailable 2 --max-failed 1 --stage-by wave";

    @Test
    void theRecordKeepsADriverWhoseLeaseWasOnAClusterThatHasLeftTheRoll() {
        edit(b, "{metadata: {labels: {wave: '1'}}}");
        run(STAGED).failed();
        edit(a, "{metadata: {labels: {env: 'other'}}}");

        Fedctl second = run("roll b c --selector env=prod --reason CHG-1");

        second.ok();
        assertThat(second.report.roll().sessions())
                .extracting(RollLog.Session::ending)
                .containsExactly(RollLog.Ending.PAUSED, RollLog.Ending.FINISHED);
    }

    @BeforeEach
    void givenAStageForEachCluster() {
        inWaves(1, 2, 3);
    }

    @Test
    void namesRunInTheOrderGivenAndStatusKeepsIt() {
        scripts.failing.add("command c");
        run("roll c b a --reason CHG-1").failed();
        scripts.failing.clear();

        assertThat(simulation.problems()).contains("fedctl roll c b a --reason CHG-1");
        run("roll c b a --reason CHG-1").ok();
        assertThat(scripts.calls).containsExactly("command c", "command c", "command b", "command a");
    }

    @Test
    void aPauseLetsTheStepFinishAndTheSameCommandGoesOn() {
        Fedctl roll = heldAt(a, "");
        run(PAUSE).ok();
        assertThat(state()).isEqualTo(Status.RollState.PAUSING);
        letCommandsEnd();

        assertThat(roll.results()).isEqualTo("a rolled, b skipped, c skipped");
        assertThat(roll.report.isPaused()).isTrue();
        assertThat(specs()).isEqualTo(before);
        assertThat(state()).isEqualTo(Status.RollState.PAUSED);
        assertThat(run(ROLL).results()).isEqualTo("a unchanged, b rolled, c rolled");
    }

    @Test
    void aPauseInTheLastStepFinishesTheRoll() {
        Fedctl roll = heldAt(c, "");
        run(PAUSE).ok();
        letCommandsEnd();

        assertRolled(roll);
        assertThat(run(PAUSE).failed()).contains("nothing to pause");
    }

    @Test
    void eachStageButTheLastEndsInAPause() {
        inWaves(10, 9, 10);

        assertThat(run(STAGED).report.roll().pause().orElseThrow().why())
                .isEqualTo("stage 9 has ended, and stage 10 is next");
        assertThat(scripts.calls).containsExactly("command b");
        run(ROLL).ok();
        assertThat(scripts.calls).containsExactly("command b", "command a", "command c");
    }

    @Test
    void aDriverThatDiesAtTheEndOfAStageDoesNotSkipItsPause() {
        Fedctl first = start(STAGED);
        until(() -> a.cluster().roll().path("phase").asText().equals("done"));
        first.kill();

        assertThat(run(STAGED).report.isPaused()).isTrue();
        assertThat(scripts.calls).containsExactly("command a");
    }

    @Test
    void maintenanceThatChangesTheLabelDoesNotMergeTwoStages() {
        Fedctl roll = heldAt(a, "--stage-by wave --pause-between-stages");
        inWaves(2, 2, 3);
        letCommandsEnd();

        assertThat(roll.results()).isEqualTo("a rolled, b skipped, c skipped");
    }

    @Test
    void itWaitsForItsWindowAndCanBePausedMeanwhile() {
        Fedctl roll =
                start(ROLL + " --window thu 00:10-01:00").says("the window to open on Thu 2026-01-01 at 00:10 UTC");
        pass(Duration.ofMinutes(1));
        assertThat(stored().waitsUntil()).contains(Instant.parse("2026-01-01T00:10:00Z"));
        run(PAUSE).ok();
        assertThat(roll.join().report.isPaused()).isTrue();

        Fedctl next = run(ROLL);

        assertRolled(next);
        assertThat(next.report.roll().spans().get(0).began()).isBetween("2026-01-01T00:10:00Z", "2026-01-01T00:10:10Z");
    }

    @Test
    void aStepInHandOutlastsTheWindow() {
        Fedctl roll = heldAt(a, "--window 00:00-00:05");
        pass(Duration.ofMinutes(6));
        letCommandsEnd();

        assertThat(roll.failed()).contains("which no window has room for");
        assertThat(roll.results()).isEqualTo("a rolled, b failed, c skipped");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aSecondDriverKnowsThatAStepWouldOverrun() {
        run(STAGED + " --soak 6m --window 00:00-00:10");

        start(STAGED).says("on Fri 2026-01-02 at 00:00 UTC, because the longest step so far took 6m");
        assertThat(taints(b)).isEmpty();
    }

    @Test
    void aStepThatHungDoesNotCountAsTheLongest() {
        Fedctl first = heldAt(a, "--window 00:00-00:10");
        pass(Duration.ofMinutes(6));
        first.interrupt().join();
        letCommandsEnd();

        assertRolled(run(ROLL));
        assertThat(world.time.now()).isLessThan(10 * Timeline.MINUTE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | command a           | a drained, b rolled, c rolled
            1 | check b             | a rolled, b drained, c rolled
            1 | command b,check c   | a rolled, b drained, c drained
            1 | command a,command c | a drained, b rolled, c drained
            0 | command b           | a rolled, b drained, c skipped
            """)
    void itGoesOnPastAsManyFailuresAsItsBudgetAllows(int budget, String failing, String results) {
        String roll = ROLL + " --check --stage-by wave --max-unavailable 2 --max-failed " + budget;
        scripts.failing.addAll(List.of(failing.split(",")));

        Fedctl first = run(roll);

        assertThat(first.failed()).contains("failed on cluster");
        assertThat(first.results()).isEqualTo(results);
        scripts.failing.clear();
        run(roll).ok();
        assertThat(List.of(a, b, c)).flatMap(this::taints).isEmpty();
    }

    @Test
    void theFailureBeyondTheBudgetStopsIt() {
        scripts.failing.addAll(List.of("command a", "command b"));

        assertThat(run(ROLL + BUDGET).results()).isEqualTo("a drained, b drained, c skipped");
        assertThat(run(ROLL).results()).isEqualTo("a drained, b drained, c skipped");
    }

    @Test
    void aFailedClusterTakesRoomInLaterSteps() {
        inWaves(1, 2, 2);
        scripts.failing.add("command a");

        Fedctl roll = run(ROLL + BUDGET);

        assertThat(roll.results()).isEqualTo("a drained, b rolled, c rolled");
        assertThat(stored().members()).extracting(Status.RollMember::step).containsExactly(1, 2, 3);
        assertThat(stored().members().get(0).failure()).isEqualTo("COMMAND failed on cluster a: it broke");
    }

    @Test
    void aClusterWhoseCheckFailedIsCheckedAgainWithoutItsCommand() {
        scripts.failing.add("check a");
        run(ROLL + BUDGET + " --check").failed();
        scripts.failing.clear();
        scripts.calls.clear();

        assertThat(run(ROLL + " --check").results()).isEqualTo("a rolled, b unchanged, c unchanged");
        assertThat(scripts.calls).containsExactly("check a");
    }

    @Test
    void aFailedClusterIsTriedAgainOnlyInTheWindow() {
        scripts.failing.add("command a");
        run(ROLL + BUDGET).failed();
        scripts.calls.clear();

        start(ROLL + " --window 12:00-13:00").says("a failed (step 1 of 3) the window to open");
        assertThat(scripts.calls).isEmpty();
    }

    private void inWaves(int... waves) {
        for (int index = 0; index < waves.length; index++) {
            edit(List.of(a, b, c).get(index), "{metadata: {labels: {wave: '" + waves[index] + "'}}}");
        }
    }

    private Status.RollState state() {
        return stored().state();
    }

    private Status.Roll stored() {
        return simulation.ask(FleetClient::status).rolls().get(0);
    }
}
