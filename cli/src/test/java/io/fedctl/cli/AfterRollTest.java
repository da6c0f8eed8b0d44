package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What other commands make of a roll that has ended or stopped. */
class AfterRollTest extends OnRolledFleet {
    @Test
    void verifyExpectsEveryWorkloadToBeHomeAgain() {
        given(Fixtures.binding("cache", 1, "{}", "{a: 1, b: 1, c: 1}"));
        fedctl.run("wait clusters --all --for=healthy").ok();

        assertThat(fedctl.run("roll a b --reason X -o report -- true")
                        .exited(0)
                        .json()
                        .has("moves"))
                .isFalse();
        assertThat(fedctl.run("verify").ok()).contains("0 of 3 workloads differ");

        elsewhere().run("drain b").ok();
        assertThat(fedctl.run("verify").exited(1).out()).containsPattern("DIFFERS +Deployment shop/cache");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{version: 1, reason: OLD, driver: x, operator: bob, phase: done}", "own", "none"})
    void aClusterThatIsCreatedAgainStopsTheRollAndIsRolledAnew(String record) {
        CompletableFuture<Ran> roll = heldAt("b", "");
        ObjectNode copy = (ObjectNode) stored("b");
        copy.withObject("/metadata").remove(List.of("uid", "resourceVersion", "managedFields"));
        if (record.equals("none")) {
            copy.withObject("/metadata/annotations").remove("fedctl.io/roll");
        } else if (!record.equals("own")) {
            copy.withObject("/metadata/annotations")
                    .put("fedctl.io/roll", Fixtures.yaml(record).toString());
        }
        plane.delete(ControlPlane.CLUSTERS + "/b");
        given(copy);
        remove("hold-command-b");

        assertThat(roll.join().failed()).contains("cluster b was replaced").doesNotContain("now drives", "0 of 0");
        assertThat(fedctl.run("status").ok()).contains("left-drained  Cluster b");
        assertThat(fedctl.run(ROLL + command).ok()).isEqualTo(ALL_ROLLED.replace("a rolled", "a unchanged"));
        assertThat(ran()).containsExactly("command-a", "command-b", "command-b", "command-c");
    }

    @Test
    void undoTakesBackTheMovesOfARollThatStoppedInMidDrain() {
        JsonNode before = specs();
        patchCluster("b", "metadata: {labels: {stand-in/broken: 'yes'}}");
        CompletableFuture<Ran> roll = fedctl.start(ROLL + command);
        fedctl.awaitErr("(b: ");
        fedctl.interrupt();
        roll.join().exited(130);

        fedctl.run("undo").ok();

        assertThat(binding("db").get("spec")).isEqualTo(before.get(0));
    }
}
