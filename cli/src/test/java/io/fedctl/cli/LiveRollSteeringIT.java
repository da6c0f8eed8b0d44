package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.OnLiveFederation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A roll that is steered while it runs, judged by the Pods that are ready in the members. */
class LiveRollSteeringIT extends OnLiveFederation {
    private static final Map<String, Integer> RUNNING = Map.of("web", 2, "even", 6);

    private Map<String, String> before;
    private String reason;

    @BeforeEach
    void givenWorkloadsThatCanSpareTwoMembers() {
        givenRunning(
                RUNNING,
                yaml.deployment("web", 2, "", ""),
                yaml.policy(
                        "clusterAffinities: [{affinityName: primary, clusterNames: [member1]}, {affinityName: backup, clusterNames: [member2]}, {affinityName: last, clusterNames: [member3]}]",
                        "",
                        "Deployment/web"),
                yaml.deployment("even", 6, "", ""),
                yaml.policy(EVEN, "", "Deployment/even"));
        before = placements();
        reason = " --reason " + namespace;
    }

    @Test
    void takesTheNamesInOrderPausesForAColleagueAndTellsTheWholeRoll() {
        Path upgrade = script("upgrade.sh", "echo $FEDCTL_CLUSTER >>done; until [ -e go ]; do sleep 0.2; done");
        String roll = "roll member2 member1" + reason + " --notify 'cat >>events' %s -- sh " + upgrade;

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            Process first = launch(roll.formatted(""));
            until(() -> Files.exists(home.resolve("done")));
            fedctl("roll --pause" + reason).ok();
            assertThat(rollStatus().path("state").asText()).isEqualTo("pausing");
            script("go", "");

            assertThat(end(first).exited(4).out()).contains("cluster/member2 rolled", "paused");
            assertThat(rollStatus().path("done").asInt()).isOne();
            assertThat(fedctl(roll.formatted("-o markdown")).ok())
                    .contains("2 rolled", "gantt", "| paused", "| finished")
                    .doesNotContain("unchanged");
        });

        assertThat(fewest).isEqualTo(RUNNING);
        assertThat(home.resolve("done")).hasContent("member2\nmember1");
        assertThat(Checkout.read(home.resolve("events")).lines().map(Json::tryParse))
                .extracting(event -> Json.text(event, "type"))
                .containsSubsequence("started", "phase", "paused", "started", "phase", "finished");
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void goesOnPastAClusterThatFailsAndTriesItAgainLater() {
        Path upgrade = script("upgrade.sh", "[ $FEDCTL_CLUSTER != member1 ] || [ -e mended ]");
        String roll = "roll member1 member2" + reason + " --max-failed 1 --stage-by name --max-unavailable %d -- sh "
                + upgrade;
        kubectl("karmada", "label cluster member1 name=1");
        try {
            assertThat(fedctl(roll.formatted(1)).exited(3).err()).contains("--max-unavailable");

            Map<String, Integer> fewest = fewestReadyDuring(() -> {
                assertThat(fedctl(roll.formatted(2)).exited(1).out())
                        .isEqualTo("cluster/member1 drained\ncluster/member2 rolled\n");
                assertThat(running(List.of("member1"))).isEmpty();
                script("mended", "");
                fedctl(roll.formatted(2)).ok();
            });

            assertThat(fewest).isEqualTo(RUNNING);
        } finally {
            kubectl("karmada", "label cluster member1 name-");
        }
        assertThat(placements()).containsEntry("web-deployment", before.get("web-deployment"));
        assertThat(running(List.of("member1"))).isEqualTo(Map.of("web", 2, "even", 2));
    }

    @Test
    void waitsForItsWindow() {
        ZonedDateTime opens =
                ZonedDateTime.now(ZoneOffset.ofHours(9)).plusSeconds(90).truncatedTo(ChronoUnit.MINUTES);
        Process roll = launch("roll member1%s --window %tR-%tR --time-zone Asia/Tokyo -- true"
                .formatted(reason, opens, opens.plusHours(1)));

        eventually(() -> assertThat(Json.time(rollStatus().path("waitsUntil"))).contains(opens.toInstant()));

        until(() -> !effects("member1").isEmpty());

        assertThat(Instant.now()).isAfter(opens.toInstant());
        assertThat(end(roll).ok()).isEqualTo("cluster/member1 rolled\n");
    }

    private JsonNode rollStatus() {
        return fedctl("status -o json").json().at("/rolls/0");
    }

    private Path script(String name, String text) {
        return new Cli(home).file(name, text);
    }
}
