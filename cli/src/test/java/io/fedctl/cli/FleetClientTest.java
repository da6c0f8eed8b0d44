package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.kube.Environment;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.ChangeFailedException;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.RunContext;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The library's facade. */
class FleetClientTest extends OnRealServer {
    private FleetClient fleet;

    @BeforeEach
    void connect() {
        givenExampleFleet();
        fleet = FleetClient.of(server());
    }

    @AfterEach
    void close() {
        fleet.close();
    }

    @Test
    void taintsOnceAndThenOnlyIfToldHow() {
        ChangeRequest gpu = fleet.clusters("bar").taint("gpu=true:NoSchedule");

        assertThat(gpu.reason("CHG-1").ttl(Duration.ofHours(1)).apply().outcome())
                .isEqualTo("1 tainted");
        assertThat(gpu.idempotent().apply().outcome()).as("it loses its expiry").isEqualTo("1 modified");
        assertThat(gpu.idempotent().apply().outcome()).isEqualTo("1 unchanged");
        assertThatThrownBy(gpu::apply)
                .isInstanceOf(ChangeFailedException.class)
                .hasMessageContaining("already has gpu");
        assertThat(fedctl.run("get taints bar").ok()).contains("admin", "CHG-1");
        fleet.clusters("bar").taint("gpu=false:NoSchedule").overwrite().apply();
        assertThat(taintsOf("bar")).containsExactly("gpu=false:NoSchedule");
    }

    @Test
    void dryRunsAndGatesWriteNothing() {
        ChangeRequest evict = fleet.clusters("foo").taint("maintenance:NoExecute");
        JsonNode before = stored("foo");

        assertThat(evict.withImpact().dryRun().impact().where(Prediction::stranded))
                .map(Object::toString)
                .containsExactly("StatefulSet payments/ledger");
        assertThat(evict.serverDryRun().outcome()).isEqualTo("1 tainted");
        assertThatThrownBy(() -> evict.failOn(Gate.STRANDED).apply())
                .isInstanceOfSatisfying(
                        ChangeFailedException.class,
                        e -> assertThat(e.report().refusal()).contains("ledger"));
        assertThatThrownBy(
                        () -> fleet.clusters("foo", "missing").cordon().atomic().apply())
                .hasMessageContaining("not found");
        assertThat(stored("foo")).isEqualTo(before);
    }

    @Test
    void selectsByLabelAndOnOtherPlatforms() {
        given(Fixtures.node("n1"));

        assertThat(fleet.clustersMatching("env=prod").cordon().apply().outcome())
                .isEqualTo("3 cordoned");
        assertThat(fleet.clusters("foo").uncordon().apply().outcome()).isEqualTo("1 uncordoned");
        fleet.named(Platforms.NODES, "n1").cordon().apply();
        assertThat(storedNode("n1").at("/spec/unschedulable").asBoolean()).isTrue();
    }

    @Test
    void replaysADryRunOnlyIfItIsConfirmed() {
        Report approved =
                fleet.clusters("bar").taint("gpu:NoSchedule").withImpact().dryRun();
        ChangeRequest replay = fleet.replay(approved).approvedBy(approved, false);

        assertThat(replay.confirmedBy(planned -> false).execute(DryRun.NONE).refusal())
                .containsInstanceOf(Refusal.Declined.class);
        assertThat(taintsOf("bar")).isEmpty();
        assertThat(replay.confirmedBy(planned -> true).apply().approval().id()).isEqualTo(approved.id());
        assertThat(taintsOf("bar")).containsExactly("gpu:NoSchedule");
    }

    @Test
    void undoesItsLastRunIfItHasAHistory() {
        Environment user = new Environment(Map.of("HOME", home.toString()), home, false, line -> {}, line -> {});
        RunContext context = new RunContext(
                server(), Clock.systemUTC(), new Cancellation(), History.of(user), new RunContext.Listener() {});

        try (FleetClient recording = FleetClient.of(context, new Archive(user, null, line -> {}))) {
            Report made = recording.clusters("bar").taint("gpu:NoSchedule").apply();
            assertThat(recording.pastRun(made.id()).outcome()).isEqualTo("1 tainted");
            assertThat(recording.undo(recording.lastRun().orElseThrow()).apply().outcome())
                    .isEqualTo("1 reverted");
        }
        assertThat(taintsOf("bar")).isEmpty();
        assertThatThrownBy(fleet::lastRun).hasMessageContaining("knows no past runs");
    }

    @Test
    void answersForEachObjectByItself() {
        Targets targets = fleet.clusters("foo", "missing");

        assertThat(targets.get()).map(Found::absent).containsExactly(false, true);
        assertThat(targets.ignoreNotFound().get()).hasSize(1);
        assertThat(targets.await(Targets.Condition.READY, Duration.ZERO, Duration.ZERO))
                .map(ended -> ended.error().isEmpty())
                .containsExactly(true, false);
        assertThatThrownBy(targets::delete).hasMessageContaining("only nodes");
    }

    private static Fleet server() {
        return ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                ConnectionOptions.Flag.KUBECONFIG, plane.kubeconfig().toString()));
    }
}
