package io.fedctl.patch.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.patch.FleetClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only one process drives a roll. */
class LeaseScenariosTest extends RollScenario {
    @Test
    void theCommandOfADriverThatIsCutOffAndThenSuspendedEndsBeforeTheTakeover() {
        Fedctl first = heldAt(a, "");
        faults.add(request -> request.run() == first.run ? Faults.Fault.ERROR : Faults.Fault.NONE);
        Fedctl second = start(ROLL);
        pass(Duration.ofSeconds(22));
        first.suspend(Timeline.MINUTE);

        until(() -> scripts.calls.size() == 2);
        letCommandsEnd();

        assertRolled(second);
    }

    @Test
    void aDriverThatWakesWithoutTheLeaseStartsNoCommandThatWasDue() {
        String roll = "roll a c --reason CHG-1 --max-unavailable 2";
        scripts.held.add("command");
        Fedctl first = start(roll);
        until(() -> !scripts.calls.isEmpty());
        first.suspend(Timeline.MINUTE);

        Fedctl second = start(roll);
        first.failed();
        letCommandsEnd();

        second.ok();
        assertThat(scripts.calls).containsExactly("command a", "command a", "command c");
    }

    @ParameterizedTest
    @ValueSource(strings = {ROLL, "abort-roll --reason CHG-1"})
    void aSecondProcessSeesARenewalAndNamesTheHolder(String second) {
        Fedctl roll = heldAt(a, "");
        simulation.clockSkew = Duration.ofDays(5000);

        assertThat(run(second + " --as bob").failed())
                .contains(
                        "is being driven by alice",
                        "(process " + ProcessHandle.current().pid());

        letCommandsEnd();
        assertRolled(roll);
    }

    @Test
    void aDriverThatIsCutOffIsReplacedAndWritesNothingMore() {
        Fedctl first = heldAt(a, "");
        AtomicBoolean cut = new AtomicBoolean(true);
        faults.add(request -> request.run() == first.run && cut.get() ? Faults.Fault.FORBIDDEN : Faults.Fault.NONE);

        Fedctl second = start(ROLL).says("watching for a renewal").says("a maintaining");
        int sent = writesOf(first).size();
        cut.set(false);
        letCommandsEnd();

        assertThat(first.failed()).contains("has lost the roll's lease");
        assertThat(writesOf(first)).hasSize(sent);
        assertRolled(second);
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aDriverThatWakesFromASuspensionFindsItselfReplaced() {
        Fedctl first = heldAt(a, "");
        first.suspend(2 * Timeline.MINUTE);
        int sent = writesOf(first).size();

        Fedctl second = start(ROLL).says("watching for a renewal").says("a maintaining");

        assertThat(first.failed()).contains("has lost the roll's lease", "now drives the roll");
        assertThat(writesOf(first)).hasSize(sent);
        letCommandsEnd();
        assertRolled(second);
    }

    @Test
    void aDriverThatCannotRenewEndsItsCommand() {
        Fedctl roll = heldAt(a, "");
        faults.always("PATCH", Faults.Fault.FORBIDDEN);

        pass(Duration.ofSeconds(35));

        assertThat(scripts.running).isEmpty();
        assertThat(roll.failed()).contains("has lost the roll's lease", "could not be renewed");
        assertThat(simulation.problems()).contains("a is maintaining");
        pass(Duration.ofMinutes(1));
        assertThat(simulation.ask(FleetClient::status).rolls())
                .extracting(Status.Roll::driven)
                .containsExactly(false);
    }

    @Test
    void aLostAnswerRepeatsNoCommand() {
        Set<String> struck = new HashSet<>();
        faults.add(request -> {
            JsonNode phase = new ClusterJson(request.body()).roll().path("phase");
            return request.line().equals("PATCH clusters/a") && phase.isTextual() && struck.add(phase.asText())
                    ? Faults.Fault.ANSWER_LOST
                    : Faults.Fault.NONE;
        });

        assertRolled(run(ROLL));

        assertThat(struck).hasSize(8);
        assertThat(scripts.calls).containsExactly("command a", "command b", "command c");
    }

    @Test
    void aClaimThatFailsHalfwayLeavesNoRoll(@TempDir Path home) {
        simulation.keepHistoryIn(home);
        faults.always("PATCH clusters/c", Faults.Fault.FORBIDDEN);

        assertThat(run(ROLL).failed()).contains("cannot store the roll's progress on cluster c");

        assertThat(simulation.history.ids()).isEmpty();
        assertThat(Stream.of(a, b, c).map(member -> member.cluster().roll())).allMatch(JsonNode::isEmpty);
    }

    @Test
    void aRenewalThatHangsIsSentAgainOnANewConnection() {
        Fedctl roll = heldAt(a, "");
        faults.add(request -> request.connection() == 0 ? Faults.Fault.SILENCE : Faults.Fault.NONE);

        pass(Duration.ofMinutes(1));
        letCommandsEnd();

        assertRolled(roll);
        assertThat(scripts.calls).containsOnlyOnce("command a");
    }
}
