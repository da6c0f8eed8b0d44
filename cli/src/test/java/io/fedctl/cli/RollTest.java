package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A roll from end to end, as the command line shows it. The simulator's scenarios have its rules. */
class RollTest extends OnRolledFleet {
    @Test
    void rollsEachClusterInTurnAndEndsWhereItBegan() {
        JsonNode before = specs();
        CompletableFuture<Ran> roll = heldAt("b", "--check '" + step("check") + "' ");

        assertThat(taintsOf("b")).isEqualTo(DRAINED);
        assertThat(taintsOf("a")).isEmpty();
        assertThat(taintsOf("c")).isEmpty();
        assertThat(binding("web").at("/spec/clusters").findValuesAsText("name")).doesNotContain("b");
        assertThat(elsewhere().run("status").ok())
                .contains(
                        "rolling",
                        "roll \"CHG-1\" is at step 2 of 3 (b is maintaining), with 1 of 3 clusters done",
                        "is alive");
        assertThat(elsewhere().run("status -o prometheus").ok().lines())
                .contains("fedctl_roll_clusters 3.0", "fedctl_roll_clusters_done 1.0", "fedctl_rolls_stopped 0.0");
        remove("hold-command-b");

        assertThat(roll.join().ok()).isEqualTo(ALL_ROLLED);
        assertThat(roll.join().err().lines()).allMatch(line -> line.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z .*"));
        assertThat(roll.join().err())
                .containsSubsequence(
                        "a draining (step 1 of 3)",
                        "a maintaining",
                        "a restoring",
                        "a done",
                        "b draining (step 2 of 3)");
        assertThat(ran()).containsExactly("command-a", "check-a", "command-b", "check-b", "command-c", "check-c");
        assertThat(specs()).isEqualTo(before);
        assertThat(fedctl.run("status").ok()).contains("No problems");
        assertThat(fedctl.run("history --no-headers").ok().lines())
                .singleElement()
                .asString()
                .contains("3 rolled");

        FaultProxy proxy = proxy();
        assertThat(fedctl.run(ROLL + command).ok()).isEqualTo(ALL_ROLLED.replace("rolled", "unchanged"));
        assertThat(proxy.methods()).containsOnly("GET");
    }

    @Test
    void writesNothingIfOnlyTheLastStepIsRefused() {
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [c]}}", "c: 1"));
        FaultProxy proxy = proxy();

        assertThat(fedctl.run(ROLL + command).exited(3).err())
                .contains(
                        "at step 3 (c), Deployment shop/pinned would be stranded. Nothing was written",
                        "--skip shop/deployment/pinned",
                        "--allow-stranded");
        assertThat(proxy.methods()).containsOnly("GET");
    }

    @Test
    void judgesEachStepAgain() {
        CompletableFuture<Ran> roll = heldAt("a", "");
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [b]}}", "b: 1"));
        remove("hold-command-a");

        assertThat(roll.join().failed())
                .contains("at step 2 (b), Deployment shop/pinned would be stranded. No more was written", "To go on:");
        assertThat(taintsOf("b")).isEmpty();
    }

    @Test
    void aFailureLeavesTheClusterDrainedAndAnyoneGoesOn() {
        JsonNode before = specs();
        String namespace = "history-roll";
        plane.kubectl("create namespace " + namespace).ok();
        String line = ROLL + "--history-namespace " + namespace + " --check '" + step("check") + "' " + command;
        fedctl.file("fail-command-b", "");

        Ran failed = fedctl.run(line);
        assertThat(failed.failed())
                .contains(
                        "COMMAND failed on cluster b: the command exited with status 7. The roll stopped at step 2 of 3 (b is maintaining)",
                        "[b] it broke",
                        "To go on: fedctl " + line,
                        "To abort: fedctl roll --abort --reason CHG-1");
        assertThat(failed.out()).isEqualTo("cluster/a rolled\ncluster/b drained\n");
        assertThat(taintsOf("b")).isEqualTo(DRAINED);
        assertThat(taintsOf("c")).isEmpty();
        assertThat(fedctl.run("status").ok())
                .contains("nobody drives it", "fedctl roll b c --reason CHG-1 --check CMD -- COMMAND");
        assertThat(fedctl.run("roll a --reason CHG-2 " + command).failed())
                .contains("roll \"CHG-1\" has a, and is unfinished", "--abort --reason CHG-1");
        assertThat(fedctl.run("roll c --reason CHG-1 " + command).failed())
                .contains("is unfinished on b, which this command does not select");

        remove("fail-command-b");
        assertThat(elsewhere().run(line).ok()).isEqualTo(ALL_ROLLED.replace("a rolled", "a unchanged"));
        assertThat(ran())
                .containsOnlyOnce("command-a", "command-c")
                .filteredOn("command-b"::equals)
                .hasSize(2);
        assertThat(specs()).isEqualTo(before);
        assertThat(elsewhere()
                        .run("history --no-headers --history-namespace " + namespace)
                        .ok()
                        .lines())
                .singleElement()
                .asString()
                .contains("3 rolled");
        String history = "history --history-namespace " + namespace;
        String id = fedctl.run(history + " -o name").ok().strip();
        assertThat(fedctl.run(history).ok()).contains("3 rolled");
        assertThat(fedctl.run(history + " " + id + " -o report").ok()).doesNotContain("it broke");
    }

    @Test
    void theDryRunOfAStoppedRollJudgesTheRestWithItsStepFinished() {
        given(Fixtures.binding(
                "pair",
                2,
                "{clusterAffinity: {clusterNames: [b, c]}, replicaScheduling: {replicaSchedulingType: Divided}}",
                "{b: 1, c: 1}"));
        fedctl.file("fail-command-b", "");
        fedctl.run(ROLL + command).failed();
        fedctl.run("drain c --dry-run").exited(3);

        Ran plan = fedctl.run(ROLL + "--dry-run=server -o report").exited(0);
        assertThat(plan.json().at("/steps/1/impact"))
                .anySatisfy(each -> assertThat(each.get("after")).isEqualTo(Fixtures.yaml("b: 2")));
        assertThat(fedctl.run("apply -f " + fedctl.file("plan.json", plan.out()))
                        .failed())
                .contains("the plan of a roll");
        assertThat(taintsOf("c")).isEmpty();
    }

    @Test
    void abortForgetsTheRollAndRestoresNothing() {
        JsonNode before = specs();
        fedctl.file("fail-command-b", "");
        fedctl.run(ROLL + command).failed();

        Ran abort = fedctl.run("roll --abort --reason CHG-1");
        assertThat(abort.ok()).isEqualTo("roll \"CHG-1\" aborted\n");
        assertThat(abort.err()).contains("fedctl restore b\n");
        assertThat(taintsOf("b")).isEqualTo(DRAINED);
        assertThat(Stream.of("a", "b", "c").map(OnRolledFleet::recordOn)).allMatch(JsonNode::isEmpty);
        assertThat(fedctl.run("roll --abort --reason CHG-1").exited(0).err()).contains("nothing to abort");
        assertThat(fedctl.run("status").ok()).contains("left-drained  Cluster b", "\n  fedctl restore b\n");
        fedctl.run("restore b").ok();
        // The copy that has just been shrunk is unhealthy until it reports again.
        Unchecked.until(() -> fedctl.run("status").ok().contains("No problems"));
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aRollThatStopsInMidDrainIsCalledNeitherDrainedNorRunning() {
        patchCluster("b", "metadata: {labels: {stand-in/broken: 'yes'}}");
        CompletableFuture<Ran> roll = fedctl.start(ROLL + command);
        fedctl.awaitErr("(b: ");
        fedctl.interrupt();
        assertThat(roll.join().exited(130).err()).doesNotContain("run the drain again");

        assertThat(fedctl.run("status").ok()).contains("nobody drives it").doesNotContain("is running");
        assertThat(fedctl.run("roll --abort --reason CHG-1").exited(0).err())
                .contains("may still run on a")
                .doesNotContain("drained");
    }

    @ParameterizedTest
    @CsvSource({"--reason CHG-1, bob asked for cluster.karmada.io/unschedulable:NoSchedule too", "'', is now one by bob"
    })
    void undoLeavesACordonThatAnotherUserHasAskedForToo(String reason, String conflict) {
        plane.kubectl("create clusterrolebinding roll-bob-" + reason.length()
                        + " --clusterrole cluster-admin --user bob")
                .ok();
        Cli bob = elsewhere();
        Unchecked.until(() -> bob.run("get clusters --as bob").status() == 0);
        String run = fedctl.run("cordon c -o report " + reason).json().get("id").asText();
        JsonNode cordoned = stored("c");
        fedctl.run("cordon c").ok();
        assertThat(stored("c")).isEqualTo(cordoned);

        assertThat(bob.run("cordon c --as bob").ok()).isEqualTo("cluster/c unchanged\n");
        assertThat(fedctl.run("undo " + run).failed()).contains(conflict);
        assertThat(taintsOf("c")).hasSize(1);
        bob.run("undo --as bob").ok();
        fedctl.run("undo " + run).ok();
        assertThat(taintsOf("c")).isEmpty();
    }

    @Test
    void runsTheCommandsOfAStepSideBySideAndShowsABoard() {
        fedctl.onTerminal().with("COLUMNS", 60);
        fedctl.file("hold-command-a", "");
        CompletableFuture<Ran> roll = heldAt("b", "--max-unavailable 2 --skip shop/deployment/db ");
        Unchecked.until(() -> ran().contains("command-a"));
        fedctl.awaitErr("0 of 3 clusters done");
        remove("hold-command-a");
        remove("hold-command-b");

        assertThat(roll.join().ok()).isEqualTo(ALL_ROLLED);
        assertThat(roll.join().err())
                .containsPattern("CLUSTER +STEP +PHASE +TIME +WAITING FOR")
                .containsPattern("b +1/2 +maintaining")
                .containsPattern("c +2/2 +pending")
                .containsPattern("a +1/2 +draining.{20,}\\.\\.\\.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            roll a -- true                                 | a roll needs --reason
            roll a --reason R                              | after two dashes
            roll --reason R -- true                        | at least one resource name
            roll -l env=prdo --reason R -- true            | no cluster to roll
            roll a nope --reason R -- true                 | not found
            roll a --reason R -- ./nope.sh                 | no such executable file
            roll a --reason R --check '' -- true           | --check is empty
            roll a --reason R --check CMD -- true          | is a placeholder
            roll a --reason R --chec true -- true          | unknown flag --chec
            roll a --reason R --by rack -- true            | invalid --by value
            roll a --reason R --by zone -- true            | no selected cluster names its zone
            roll a --reason R --soak soon -- true          | --soak
            roll a --reason R --permanent -- true          | unknown flag --permanent
            roll a --reason R --skip nope -- true          | nope
            roll node/a --reason R -- true                 | roll is for
            roll a --reason R --abort                      | takes no clusters
            """)
    void refusesBadInputBeforeAnyWrite(String line, String error) {
        FaultProxy proxy = proxy();

        assertThat(fedctl.run(line).failed()).contains(error);
        assertThat(proxy.calls("PATCH")).isEmpty();
    }
}
