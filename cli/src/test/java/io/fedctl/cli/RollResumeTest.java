package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever goes on with a roll does what the first driver would have done. */
class RollResumeTest extends OnRolledFleet {
    @Test
    void everyStoredOptionAppliesUnlessItIsGivenAgain() {
        String flags = "--max-unavailable 2 --soak 37800s --skip shop/deployment/db --min-ready 1ms --wait-for-jobs 1m"
                + " --timeout 1h --move-timeout 0s --max-moving 3 --parallel 1 --ttl 1d --allow-stranded --delete-claims"
                + " --fail-on at-risk --accept no-room";
        fedctl.file("fail-command-a", "");
        fedctl.run(ROLL + flags + " " + command).failed();

        assertThat(elsewhere().run(ROLL + command).failed()).contains("stored: " + flags + "\n");
        assertThat(flagsOn("c")).isEqualTo(flags);

        elsewhere()
                .run(ROLL + "--soak 0 --max-moving 4 --accept downtime " + command)
                .failed();
        assertThat(flagsOn("c"))
                .isEqualTo(flags.replace("--soak 37800s ", "").replace("moving 3", "moving 4") + " --accept downtime");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--check", "--before-move", "--before-release"})
    void aMissingCommandIsRefused(String flag) {
        fedctl.file("fail-command-a", "");
        fedctl.run(ROLL + flag + " true " + command).failed();
        FaultProxy proxy = proxy();

        assertThat(fedctl.run(ROLL + command).exited(3).err()).contains("was begun with " + flag + ";");
        fedctl.run(ROLL + "--dry-run").exited(3);
        assertThat(fedctl.run(ROLL + flag + " true").exited(3).err()).contains("was begun with a COMMAND");
        assertThat(proxy.calls("PATCH")).isEmpty();
    }

    @Test
    void aStoredSkipWhoseWorkloadIsGoneHoldsNothingUp() {
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [c]}}", "c: 1"));
        fedctl.file("fail-command-a", "");
        fedctl.run(ROLL + "--skip shop/deployment/pinned " + command).failed();
        plane.delete(BINDINGS + "pinned-deployment");

        assertThat(fedctl.run(ROLL + "-- true").ok()).isEqualTo(ALL_ROLLED);
    }

    @Test
    void aRollOfTheFirstReleaseFinishesWithItsSoak() {
        givenARollOfTheFirstRelease();

        CompletableFuture<Ran> roll = fedctl.start(ROLL + command);
        fedctl.awaitErr("watching for a renewal");
        fedctl.advance(Duration.ofMinutes(1));
        for (String step : List.of("b soaking (step 2 of 3)", "c soaking (step 3 of 3)")) {
            fedctl.awaitErr(step + ": waiting for the soak to end");
            fedctl.advance(Duration.ofMinutes(10));
        }

        assertThat(roll.join().ok()).isEqualTo(ALL_ROLLED.replace("a rolled", "a unchanged"));
        assertThat(ran()).containsExactly("command-c");
    }

    @Test
    void aRollOfTheFirstReleaseIsAborted() {
        givenARollOfTheFirstRelease();

        CompletableFuture<Ran> abort = fedctl.start("roll --abort --reason CHG-1");
        fedctl.awaitErr("watching for a renewal");
        fedctl.advance(Duration.ofMinutes(1));

        assertThat(abort.join().ok()).contains("aborted");
        assertThat(fedctl.run("status").ok())
                .contains("left-drained  Cluster b")
                .doesNotContain("rolling");
    }

    @ParameterizedTest
    @ValueSource(strings = {"resumed elsewhere", "aborted and restored elsewhere", "begun by the first release"})
    void whatKarmadaEvictedComesHome(String how) {
        plane.delete(BINDINGS + "db-deployment");
        if (how.startsWith("begun")) {
            // That release kept no digest of the policy, so only the policy's own division can come back.
            plane.patch(
                    BINDINGS + "web-deployment",
                    Fixtures.yaml(
                            "spec: {clusters: [{name: a, replicas: 1}, {name: b, replicas: 1}, {name: c, replicas: 1}]}"));
        }
        JsonNode before = binding("web").get("spec");
        fedctl.file("fail-command-a", "");
        CompletableFuture<Ran> roll = fedctl.start("roll a --reason CHG-1 --method taint " + command);
        Unchecked.until(() -> roll.isDone() || taintsOf("a").size() == 2);
        plane.patch(BINDINGS + "web-deployment", Fixtures.yaml("spec: {clusters: [{name: b, replicas: 3}]}"));
        assertThat(roll.join().failed()).contains("COMMAND failed");

        if (how.startsWith("aborted")) {
            fedctl.run("roll --abort --reason CHG-1").ok();
            elsewhere().run("restore a").ok();
        } else if (how.startsWith("resumed")) {
            Cli other = elsewhere();
            other.run("roll a --reason CHG-1 -- true").ok();
            other.run("verify").ok();
            assertThat(stored("a").at("/metadata/annotations").has("fedctl.io/evicted"))
                    .isFalse();
        } else {
            patchCluster("a", "metadata: {annotations: {fedctl.io/evicted: null}}");
            fedctl.run("roll a --reason CHG-1 --method taint -- true").ok();
        }

        assertThat(binding("web").get("spec")).isEqualTo(before);
    }

    private static void givenARollOfTheFirstRelease() {
        Fixtures.objects(Checkout.read(Checkout.resource("formats/roll-v1.yaml"))).stream()
                .filter(object -> object.get("kind").asText().equals("Cluster"))
                .forEach(cluster -> plane.patch(
                        ControlPlane.CLUSTERS + "/"
                                + cluster.at("/metadata/name").asText(),
                        cluster));
    }

    private static String flagsOn(String cluster) {
        return String.join(" ", Json.strings(recordOn(cluster).get("flags")));
    }
}
