package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A night's maintenance on a real server: approved, paused from another machine, finished there, and told in full. */
class RollTicketTest extends OnRolledFleet {
    @Test
    void anApprovedRollPausesAndItsTicketHasBothDrivers() {
        Path plan = fedctl.file(
                "plan.json",
                fedctl.run("roll c a --reason CHG-1 --dry-run -o report").ok());
        Path events = home.resolve("events");
        List<String> roll = Stream.of(
                        List.of("roll", "-f", plan.toString(), "--notify", "cat >>" + events + "; exit 9 # s3cret"),
                        Cli.words(command))
                .flatMap(List::stream)
                .toList();
        Cli colleague = elsewhere();
        fedctl.file("hold-command-c", "");
        CompletableFuture<Ran> first = fedctl.start(roll);
        Unchecked.until(() -> first.isDone() || ran().contains("command-c"));

        assertThat(colleague.run("roll --pause --reason CHG-1").ok()).contains("will pause after the step in hand");
        remove("hold-command-c");

        assertThat(first.join().exited(4).out()).startsWith("cluster/c rolled\nroll \"CHG-1\" paused: ");
        assertThat(first.join().err()).containsOnlyOnce("a notification failed: the command exited with status 9");
        JsonNode status = colleague.run("status -o json").json();
        assertThat(OnFiles.violations("status", status)).isEmpty();
        assertThat(status.at("/rolls/0/state").asText()).isEqualTo("paused");
        assertThat(status.at("/rolls/0/done").asInt()).isEqualTo(1);

        JsonNode report = colleague
                .run(Stream.concat(
                                Stream.of("roll", "-o", "report"), roll.stream().skip(1))
                        .toList())
                .exited(0)
                .json();

        assertThat(OnFiles.violations("report", report)).isEmpty();
        assertThat(report.toString() + recordOn("a") + recordOn("c")).doesNotContain("s3cret");
        assertThat(colleague
                        .run("history " + report.path("id").asText() + " -o markdown")
                        .ok())
                .contains("gantt", "section Step 1 c", "section Step 2 a", "| paused |", "| finished |");
        List<JsonNode> sent = Checkout.read(events).lines().map(Json::tryParse).toList();
        assertThat(sent)
                .allSatisfy(event ->
                        assertThat(OnFiles.violations("roll-event", event)).isEmpty());
        assertThat(sent.stream()
                        .map(event -> event.path("type").asText())
                        .filter(type -> !type.equals("phase") && !type.equals("waiting")))
                .containsExactly("started", "paused", "started", "finished");
    }
}
