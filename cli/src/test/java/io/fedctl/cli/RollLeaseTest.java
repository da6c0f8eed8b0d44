package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Relay;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only one process drives a roll. */
class RollLeaseTest extends OnRolledFleet {
    @ParameterizedTest
    @ValueSource(strings = {ROLL + "-- true", "roll --abort --reason CHG-1"})
    void aSecondProcessSeesARenewalAndNamesTheHolder(String second) {
        CompletableFuture<Ran> roll = heldAt("a", "");

        assertThat(elsewhere().at("2040-01-01T00:00:00Z").run(second).failed())
                .contains(
                        "is being driven by",
                        "(process " + ProcessHandle.current().pid());
        remove("hold-command-a");
        assertThat(roll.join().ok()).isEqualTo(ALL_ROLLED);
    }

    @Test
    void aDriverThatIsCutOffIsReplacedAndWritesNothingMore() {
        JsonNode before = specs();
        AtomicBoolean cut = new AtomicBoolean();
        FaultProxy proxy = proxy().always(".*", call -> {
            if (cut.get()) {
                call.replyStatus(403, "Forbidden");
            }
        });
        CompletableFuture<Ran> first = heldAt("a", "");
        cut.set(true);
        Cli other = elsewhere();
        CompletableFuture<Ran> second = other.start(ROLL + "-- true");
        other.awaitErr("watching for a renewal");
        other.advance(Duration.ofSeconds(40));
        other.awaitErr("a draining");
        int sent = proxy.calls("PATCH").size();
        cut.set(false);

        assertThat(first.join().failed()).contains("has lost the roll's lease", "now drives the roll");
        assertThat(proxy.calls("PATCH")).hasSize(sent);
        assertThat(second.join().ok()).isEqualTo(ALL_ROLLED);
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aDriverThatCannotRenewEndsItsCommand() {
        FaultProxy proxy = proxy();
        CompletableFuture<Ran> roll = heldAt("a", "");
        proxy.always("PATCH", call -> call.replyStatus(403, "Forbidden"));
        fedctl.advance(Duration.ofSeconds(25));

        assertThat(roll.join().failed()).contains("has lost the roll's lease", "could not be renewed");
        assertThat(ProcessHandle.current()
                        .descendants()
                        .map(process -> process.info().commandLine().orElse("")))
                .noneMatch(line -> line.contains(step("command")));
        assertThat(fedctl.run("status").ok()).contains("a is maintaining");
        fedctl.advance(Duration.ofMinutes(1));
        assertThat(fedctl.run("status -o prometheus").ok()).contains("fedctl_rolls_stopped 1.0");
    }

    @Test
    void aLostAnswerRepeatsNoCommand() {
        Set<String> struck = ConcurrentHashMap.newKeySet();
        proxy().always("PATCH .*/clusters/a", call -> {
            JsonNode record = Json.tryParse(
                    call.body().at("/metadata/annotations/fedctl.io~1roll").asText("{}"));
            if (record.has("phase") && struck.add(record.get("phase").asText())) {
                call.applyUnseen();
                call.drop();
            }
        });

        assertThat(fedctl.run(ROLL + command).ok()).isEqualTo(ALL_ROLLED);
        assertThat(struck).hasSize(8);
        assertThat(ran()).containsExactly("command-a", "command-b", "command-c");
    }

    @Test
    void aClaimThatFailsHalfwayLeavesNoRoll() {
        proxy().always("PATCH .*/clusters/c", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run(ROLL + command).failed()).contains("cannot store the roll's progress on cluster c");
        assertThat(home.resolve(".local/state/fedctl/history")).isEmptyDirectory();
        assertThat(Stream.of("a", "b", "c").map(OnRolledFleet::recordOn)).allMatch(JsonNode::isEmpty);
    }

    @Test
    void aRenewalThatHangsIsSentAgainOnANewConnection() throws IOException {
        try (Relay relay = Relay.withRoundTrip(plane.server().getPort(), Duration.ZERO)) {
            fedctl.with("KUBECONFIG", fedctl.file("relayed", plane.kubeconfigFor("https://" + relay.address())));
            CompletableFuture<Ran> roll = heldAt("a", "");

            relay.silence();
            long renewals = recordOn("a").at("/lease/renewals").asLong();
            Unchecked.until(
                    () -> roll.isDone() || recordOn("a").at("/lease/renewals").asLong() > renewals);
            remove("hold-command-a");

            assertThat(roll.join().ok()).isEqualTo(ALL_ROLLED);
        }
    }
}
