package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.StandIn;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.ChangeFailedException;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.move.MoveOptions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drains and restores through the library's facade, with the sandbox's stand-in for Karmada's controllers. */
class LibraryMovesTest extends OnRealServer {
    private static final String BINDINGS = "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/";
    private static final String PRIMARY =
            "{clusterAffinities: [{affinityName: primary, clusterNames: [a]}, {affinityName: backup, clusterNames: [b]}]}";

    private static StandIn controllers;

    private FleetClient fleet;

    @BeforeAll
    static void startControllers() {
        controllers = new StandIn(plane);
    }

    @AfterAll
    static void stopControllers() {
        if (controllers != null) {
            controllers.close();
        }
    }

    @BeforeEach
    void givenAWorkloadOnA() {
        given(Fixtures.cluster("a"), Fixtures.cluster("b"), Fixtures.binding("db", 2, PRIMARY, "a: 2"));
        fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
        fleet = FleetClient.of(ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                ConnectionOptions.Flag.KUBECONFIG, plane.kubeconfig().toString())));
    }

    @AfterEach
    void close() {
        fleet.close();
    }

    @Test
    void drainsAndRestoresWithHooksAndEvents() {
        JsonNode before = spec();
        List<String> seen = new CopyOnWriteArrayList<>();
        MoveOptions hooked = MoveOptions.DEFAULTS.withBeforeRelease(
                call -> seen.add(call.operation() + " " + call.from() + " to " + call.to()));

        Report drain = fleet.clusters("a")
                .drain(hooked)
                .onImpact(impact -> seen.add("impact on " + impact.where(Prediction::isEvicted)))
                .onEvent(event -> seen.add(event.getClass().getSimpleName() + " "
                        + event.workload().name()))
                .apply();

        assertThat(drain.outcome()).isEqualTo("1 drained");
        assertThat(seen)
                .containsSubsequence("impact on [Deployment shop/db]", "Started db", "drain [a] to [b]", "Finished db");
        assertThat(fleet.clusters("a").status().clusters())
                .singleElement()
                .extracting(Status.Member::cordoned, Status.Member::away)
                .containsExactly(true, 1);
        assertThat(fleet.why("deploy", "shop", "db").clusters())
                .filteredOn(Explanation.Reason::placed)
                .map(Explanation.Reason::cluster)
                .containsExactly("b");

        assertThat(fleet.clusters("a").restore(hooked).apply().outcome()).isEqualTo("1 restored");
        assertThat(seen).contains("restore [b] to [a]");
        assertThat(spec()).isEqualTo(before);
    }

    @Test
    void stopsWhenCancelledAndUncordonTakesTheMoveBack() {
        JsonNode before = spec();
        ChangeRequest drain = drainThatIsCancelledWhileItWaits();

        assertThatThrownBy(drain::apply)
                .isInstanceOf(ChangeFailedException.class)
                .hasMessageContaining("interrupted");
        assertThat(spec()).isNotEqualTo(before);

        assertThat(fleet.clusters("a").uncordon().apply().moves())
                .singleElement()
                .extracting(move -> move.outcome().toString())
                .isEqualTo("taken-back");
        assertThat(spec()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void undoTakesBackTheMovesOfAProgramsDrain(boolean namesItsOperation) {
        JsonNode before = spec();
        ChangeRequest drain = drainThatIsCancelledWhileItWaits();
        Report stopped = drain.execute(DryRun.NONE).report();
        ObjectNode json = (ObjectNode) ReportJson.toJson(stopped);
        assertThat(json.get("operation").asText()).isEqualTo("drain");
        assertThat(stopped.outcome()).isEqualTo("1 not drained");

        fedctl.run("undo -f "
                        + fedctl.file("run.json", Json.compact(namesItsOperation ? json : json.without("operation"))))
                .ok();

        assertThat(spec()).isEqualTo(before);
    }

    @Test
    void holdsADrainToItsApproval() {
        Report approved =
                fleet.clusters("a").drain(MoveOptions.DEFAULTS).withImpact().dryRun();
        assertThatThrownBy(() -> fleet.drain(approved, MoveOptions.DEFAULTS.withOnly(List.of("shop"))))
                .hasMessageContaining("not approved with this --only");
        Report cordon = fleet.clusters("a").cordon().dryRun();
        assertThatThrownBy(() -> fleet.drain(cordon, MoveOptions.DEFAULTS))
                .hasMessageContaining("not the Report of a drain");

        given(Fixtures.binding("late", 1, "{clusterAffinity: {clusterNames: [a]}}", "a: 1"));
        ChangeRequest reckless = fleet.drain(approved, MoveOptions.DEFAULTS.withAllowStranded(true));
        assertThatThrownBy(reckless::apply).hasMessageContainingAll("refused", "shop/late");
        assertThat(taintsOf("a")).isEmpty();

        plane.delete(BINDINGS + "late-deployment");
        assertThat(reckless.apply().approval().user()).isEqualTo("admin");
        assertThat(spec().at("/clusters/0/name").asText()).isEqualTo("b");
    }

    @Test
    void refusesToStrandAndSaysWhichLossWould() {
        given(Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [a]}}", "a: 1"));

        assertThatThrownBy(fleet.clusters("a").drain(MoveOptions.DEFAULTS)::apply)
                .hasMessageContaining("shop/pinned would be stranded");
        assertThat(taintsOf("a")).isEmpty();
        Resilience.Outage worst =
                fleet.resilience(Resilience.Domain.CLUSTER).outages().get(0);
        assertThat(worst.name()).isEqualTo("a");
        assertThat(worst.refusal(Set.of(Gate.STRANDED), Accepted.NOTHING))
                .get()
                .asString()
                .contains("shop/pinned");
        assertThatThrownBy(fleet.clusters("a", "gone")::status).hasMessageContaining("not found");
        assertThat(fleet.clusters("a", "gone").ignoreNotFound().status().workloads())
                .isEqualTo(2);
        assertThatThrownBy(() -> fleet.named(Platforms.NODES, "n1").drain(MoveOptions.DEFAULTS))
                .hasMessageContaining("kubectl drain");
    }

    private static JsonNode spec() {
        return plane.get(BINDINGS + "db-deployment").get("spec");
    }

    /** Breaks b, so that the new copy never gets ready. */
    private ChangeRequest drainThatIsCancelledWhileItWaits() {
        plane.patch(ControlPlane.CLUSTERS + "/b", Fixtures.yaml("metadata: {labels: {stand-in/broken: 'yes'}}"));
        Cancellation stop = new Cancellation();
        return fleet.clusters("a").drain(MoveOptions.DEFAULTS).cancelledBy(stop).onEvent(event -> {
            if (event instanceof MoveEvent.Waiting waiting && waiting.reason().contains("0 of 2 ready")) {
                stop.cancel();
            }
        });
    }
}
