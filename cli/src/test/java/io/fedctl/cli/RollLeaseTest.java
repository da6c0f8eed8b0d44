package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Relay;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a roll's lease needs of real processes and connections. The simulator's scenarios have its rules. */
class RollLeaseTest extends OnRolledFleet {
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
