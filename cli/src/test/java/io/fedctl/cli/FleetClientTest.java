package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.platform.Platforms;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.patch.ChangeFailedException;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The library's facade. */
class FleetClientTest extends OnRealServer {
    private FleetClient fleet;

    @BeforeEach
    void connect() {
        givenExampleFleet();
        fleet = FleetClient.of(ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                ConnectionOptions.Flag.KUBECONFIG, plane.kubeconfig().toString())));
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
}
