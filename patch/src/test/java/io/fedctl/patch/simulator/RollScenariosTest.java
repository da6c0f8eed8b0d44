package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A roll's steps, its failures, and what it leaves to colleagues. */
class RollScenariosTest extends RollScenario {
    @Test
    void writesNothingIfOnlyTheLastStepIsRefused() {
        Template pinned = deployment("pinned", 1).placed(Policy.on("c"));
        given(pinned);

        Fedctl refused = run(ROLL);
        assertThat(refused.refused()).contains("at step 3 (c), Deployment shop/pinned would be stranded");
        assertThat(writesOf(refused)).isEmpty();

        assertRolled(run(ROLL + " --skip " + pinned));
        assertThat(placement(pinned)).isEqualTo("c=1");
    }

    @Test
    void judgesEachStepAgain() {
        Fedctl roll = heldAt(a, "");
        world.add(deployment("pinned", 1).placed(Policy.on("b")));
        pass(Duration.ofSeconds(10));
        letCommandsEnd();

        assertThat(roll.failed()).contains("at step 2 (b), Deployment shop/pinned would be stranded");
        assertThat(taints(b)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"command, COMMAND, maintaining, 2", "check, the check, checking, 1"})
    void aFailureLeavesTheClusterDrainedAndAnyoneGoesOn(String script, String words, String phase, int commandsOnB) {
        scripts.failing.add(script + " b");

        Fedctl first = run(ROLL + " --check");

        assertThat(first.failed())
                .contains(
                        words + " failed on cluster b: it broke. The roll stopped at step 2 of 3 (b is " + phase + ")");
        assertThat(first.results()).startsWith("a rolled, b drained");
        assertThat(taints(b)).isEqualTo(DRAINED);
        assertThat(taints(c)).isEmpty();
        assertThat(simulation.problems())
                .contains("nobody drives it", "fedctl roll b c --reason CHG-1 --parallel 1 --check CMD -- COMMAND");
        assertThat(run("roll a --reason CHG-2").failed())
                .contains("roll \"CHG-1\" has a, and is unfinished", "--abort --reason CHG-1");
        assertThat(run("roll c --reason CHG-1").failed())
                .contains("is unfinished on b, which this command does not select");

        scripts.failing.clear();
        Fedctl second = run(ROLL + " --check --as bob");
        second.ok();
        assertThat(second.results()).isEqualTo("a unchanged, b rolled, c rolled");
        assertThat(scripts.calls)
                .containsOnlyOnce("command a", "command c")
                .filteredOn("command b"::equals)
                .hasSize(commandsOnB);
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void givesTheMembersAMinuteToReportBeforeItRefusesAStep() {
        Fedctl roll = heldAt(a, "--fail-on at-risk");
        edit(a, "{status: {resourceSummary: {allocated: {pods: '998'}}}}");
        edit(c, "{status: {resourceSummary: {allocated: {pods: '1000'}}}}");
        letCommandsEnd();

        roll.says("the members to report");
        edit(c, "{status: {resourceSummary: {allocated: null}}}");

        assertRolled(roll);
    }

    @Test
    void stoppedInMidDrainItIsCalledNeitherDrainedNorRunning() {
        b.breakNewPods();

        assertThat(start(ROLL).says("(b: ").interrupt().failed()).doesNotContain("run the drain again");
        assertThat(simulation.problems()).contains("nobody drives it").doesNotContain("is running");
        assertThat(run("abort-roll --reason CHG-1").ok())
                .contains("may still run on a")
                .doesNotContain("drained");
    }

    @ParameterizedTest
    @CsvSource({"true, ''", "true, --reason CHG-1", "false, ''", "false, --reason INC-9", "false, --reason CHG-1"})
    void aColleaguesCordonStays(boolean beforeTheRoll, String reason) {
        if (beforeTheRoll) {
            run("cordon a " + reason).ok();
        }
        Fedctl roll = heldAt(a, "");
        if (!beforeTheRoll) {
            assertThat(run("cordon a " + reason).results())
                    .isEqualTo(reason.contains("INC") ? "a cordoned" : "a unchanged");
        }
        letCommandsEnd();

        assertRolled(roll);
        assertThat(roll.output()).contains("cluster a is maintained but stays cordoned", "fedctl restore a");
        assertThat(taints(a)).isEqualTo(DRAINED);
        assertThat(placement(db) + placement(web)).doesNotContain("a");
        assertThat(simulation.problems()).contains("type=left-drained, subject=Cluster a", "has cordoned it too");
        assertVerified(roll);
    }

    @Test
    void aCordonInMidRestoreStaysAndNothingIsLeftInMidMove() {
        Fedctl roll = heldAt(a, "");
        a.breakNewPods();
        letCommandsEnd();
        roll.says("a: 0 of 1 ready");

        run("cordon a").ok();

        assertRolled(roll);
        assertThat(roll.output()).contains("cluster a is maintained but stays cordoned");
        assertThat(placement(db) + placement(web)).doesNotContain("a");
        assertThat(specs().toString()).doesNotContain("gracefulEvictionTasks");
    }

    @Test
    void aRestoreThatFailsStopsTheRollAndItsCordonIsTheRollsOwn() {
        Fedctl roll = heldAt(a, "--move-timeout 1m");
        a.breakNewPods();
        letCommandsEnd();

        assertThat(roll.failed())
                .contains("a: 0 of 1 ready", "the restore of cluster a failed", "a is restoring")
                .doesNotContain("fedctl restore");

        a.heal();
        assertRolled(run(ROLL));
        assertThat(scripts.calls).containsOnlyOnce("command a");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void waitsForReadyAndFailsASoakThatDoesNotHold() {
        Fedctl roll = heldAt(a, "--soak 10m");
        goesDown(a);
        letCommandsEnd();
        roll.says("cluster a is not Ready");
        assertThat(taints(a)).containsAll(DRAINED);

        a.start();
        roll.says("b soaking (step 2 of 3) the soak to end");
        pass(Duration.ofMinutes(1));
        b.copies.get(web).sicken();

        assertThat(roll.failed()).contains("cluster b did not stay healthy: Deployment shop/web (b: 0 of 2 ready)");
        assertThat(scripts.calls).doesNotContain("command c");
    }

    @Test
    void theTimeoutLimitsAWaitButNotTheCommand() {
        Fedctl roll = heldAt(a, "");
        pass(Duration.ofMinutes(20));
        goesDown(a);
        letCommandsEnd();

        assertThat(roll.failed())
                .contains("timed out after 15m on cluster a: cluster a is not Ready", "a stays out of service");
    }

    @Test
    void waitsWhileAnotherClusterIsDown() {
        Fedctl roll = heldAt(a, "");
        goesDown(c);
        letCommandsEnd();

        roll.says("c to be back in service");
        pass(Duration.ofMinutes(1));
        assertThat(taints(b)).isEmpty();

        c.start();
        assertRolled(roll);
    }

    @Test
    void aLabelTakesOnlyAClusterThatIsNotBegunOutOfTheRoll() {
        Fedctl roll = heldAt(a, "");
        Stream.of(a, b).forEach(member -> edit(member, "{metadata: {labels: {env: 'other'}}}"));
        roll.interrupt().failed();
        letCommandsEnd();

        Fedctl resumed = run("roll a c --selector env=prod --reason CHG-1");

        assertThat(resumed.ok())
                .contains("cluster b no longer matches the selector")
                .doesNotContain("watching for a renewal");
        assertThat(resumed.results()).isEqualTo("a rolled, c rolled");
        assertThat(b.cluster().roll()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{version: 1, reason: 'OLD', driver: 'x', operator: 'bob', phase: 'done'}", "own", "none"})
    void aClusterThatIsCreatedAgainStopsTheRollAndIsRolledAnew(String record) {
        Fedctl roll = heldAt(b, "");
        ObjectNode copy = b.cluster().json().deepCopy();
        if (record.equals("none")) {
            copy.withObject("/metadata/annotations").remove("fedctl.io/roll");
        } else if (!record.equals("own")) {
            copy.withObject("/metadata/annotations")
                    .put("fedctl.io/roll", json(record).toString());
        }
        world.server.delete(b.path(), Author.OWNER);
        world.server.patch(b.path(), copy, Author.OWNER);
        letCommandsEnd();

        assertThat(roll.failed()).contains("cluster b was replaced").doesNotContain("now drives", "0 of 0");
        assertThat(simulation.problems()).contains("type=left-drained, subject=Cluster b");
        assertThat(run(ROLL).results()).isEqualTo("a unchanged, b rolled, c rolled");
        assertThat(scripts.calls).containsExactly("command a", "command b", "command b", "command c");
    }

    private void goesDown(Member member) {
        member.stop();
        until(() -> !member.cluster().isReady());
    }
}
