package io.fedctl.patch.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Source;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.move.MoveOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a program gets from the facade: events, approvals, and the undo of its own Reports. */
class LibraryScenariosTest extends DrainScenario {
    @Test
    void drainsAndRestoresWithHooksAndEvents() {
        List<String> seen = new ArrayList<>();
        world.remove(web);
        before = specs();
        MoveOptions hooked = MoveOptions.DEFAULTS.withBeforeRelease(
                call -> seen.add(call.operation() + " " + call.from() + " to " + call.to()));

        Report drain = simulation.ask(fleet -> fleet.clusters("a")
                .drain(hooked)
                .onImpact(impact -> seen.add("impact on " + impact.where(Prediction::isEvicted)))
                .onEvent(event -> seen.add(event.getClass().getSimpleName() + " "
                        + event.workload().name()))
                .apply());

        assertThat(drain.outcome()).isEqualTo("1 drained");
        assertThat(seen)
                .containsSubsequence("impact on [Deployment shop/db]", "Started db", "drain [a] to [b]", "Finished db");
        assertThat(simulation.ask(fleet -> fleet.clusters("a").status()).clusters())
                .singleElement()
                .extracting(Status.Member::cordoned, Status.Member::away)
                .containsExactly(true, 1);
        assertThat(simulation.ask(fleet -> fleet.why("deploy", "shop", "db")).clusters())
                .filteredOn(Explanation.Reason::placed)
                .map(Explanation.Reason::cluster)
                .containsExactly("b");
        assertThat(simulation
                        .ask(fleet -> fleet.clusters("a").restore(hooked).apply())
                        .outcome())
                .isEqualTo("1 restored");
        assertThat(seen).contains("restore [b] to [a]");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aRequestStopsWhenItsOwnCancellationIsCancelled() {
        b.breakNewPods();
        Cancellation stop = new Cancellation();

        Fedctl drain = simulation.start(
                "drain a",
                process -> process.client()
                        .clusters("a")
                        .drain(MoveOptions.DEFAULTS)
                        .cancelledBy(stop)
                        .onEvent(event -> {
                            if (event instanceof MoveEvent.Waiting waiting
                                    && waiting.reason().contains("0 of 2 ready")) {
                                stop.cancel();
                            }
                        })
                        .apply());

        assertThat(drain.failed()).contains("interrupted");
        assertThat(drain.report.outcome()).isEqualTo("1 not drained");
        assertThat(specs()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void undoTakesBackTheMovesOfAStoppedDrain(boolean namesItsOperation) {
        Fedctl drain = stuckDrain("drain a").interrupt().join();
        ObjectNode stored = (ObjectNode) ReportJson.toJson(drain.report);
        assertThat(stored.get("operation").asText()).isEqualTo("drain");
        drain.report = ReportJson.read(
                        new Source("run.json", Json.bytes(namesItsOperation ? stored : stored.without("operation"))))
                .orElseThrow();

        assertThat(run("undo").ok()).contains("shop/db: taken back to a=2");

        assertThat(specs()).isEqualTo(before);
        assertThat(taints(a)).isEmpty();
    }

    @Test
    void undoTakesBackTheMovesOfARollThatStoppedInMidDrain() {
        stuckDrain("roll a --reason CHG-1").interrupt().failed();

        run("undo").ok();

        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void undoKeepsBothCopiesOnceTheHookHasRun() {
        scripts.failing.add("before-release");
        start("drain a --only " + db + " --before-release")
                .says("--before-release failed")
                .interrupt()
                .failed();

        assertThat(run("undo").failed()).contains("both copies stay", "fedctl restore a --before-release CMD");

        assertThat(placement(db)).isEqualTo("b=2");
        assertThat(held(db)).containsExactly("a");
    }

    @Test
    void expireTakesAMoveBackWhenItsCordonHasExpired() {
        stuckDrain("drain a --ttl 1h").interrupt().failed();
        run("expire a").ok();
        assertThat(taints(a)).isEqualTo(CORDONED);
        pass(Duration.ofHours(1));

        run("expire a").ok();

        assertThat(taints(a)).isEmpty();
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void holdsADrainToItsApproval() {
        Report approved = run("drain a --impact --dry-run").report;
        Report cordon = run("cordon a --dry-run").report;
        MoveOptions reckless = MoveOptions.DEFAULTS.withAllowStranded(true);

        assertThat(drainBy(approved, MoveOptions.DEFAULTS.withOnly(List.of("shop")))
                        .failed())
                .contains("not approved with this --only");
        assertThat(drainBy(cordon, MoveOptions.DEFAULTS).failed()).contains("not the Report of a drain");
        given(pinned);
        assertThat(drainBy(approved, reckless).refused()).contains("refused", "shop/pinned");
        assertThat(taints(a)).isEmpty();

        world.remove(pinned);
        Fedctl drain = drainBy(approved, reckless);
        drain.ok();
        assertThat(drain.report.approval().user()).isEqualTo("alice");
        assertThat(placement(db)).isEqualTo("b=2");
    }

    @Test
    void refusesToStrandAndSaysWhichLossWould() {
        given(pinned);

        assertThat(run("drain a").refused()).contains("shop/pinned would be stranded");
        assertThat(taints(a)).isEmpty();
        Resilience.Outage worst = simulation
                .ask(fleet -> fleet.resilience(Resilience.Domain.CLUSTER))
                .outages()
                .get(0);
        assertThat(worst.name()).isEqualTo("a");
        assertThat(worst.refusal(Set.of(Gate.STRANDED), Accepted.NOTHING))
                .get()
                .asString()
                .contains("shop/pinned");
    }

    @Test
    void namesWhatItCannotSelect() {
        simulation.ask(fleet -> {
            assertThatThrownBy(fleet.clusters("a", "gone")::status).hasMessageContaining("not found");
            assertThat(fleet.clusters("a", "gone").ignoreNotFound().status().workloads())
                    .isEqualTo(2);
            return assertThatThrownBy(() -> fleet.named(Platforms.NODES, "n1").drain(MoveOptions.DEFAULTS))
                    .hasMessageContaining("kubectl drain");
        });
    }

    private Fedctl drainBy(Report approved, MoveOptions options) {
        return simulation.start(
                "drain a", process -> process.client().drain(approved, options).apply());
    }
}
