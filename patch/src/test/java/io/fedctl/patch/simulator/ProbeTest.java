package io.fedctl.patch.simulator;

import static io.fedctl.api.Samples.taints;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.report.ProbeResult;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Source;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.move.TrafficProbe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What failed probes do to a drain, a restore and a roll. */
class ProbeTest extends RollScenario {
    private final AtomicInteger asked = new AtomicInteger();
    private Runnable shop = () -> {};

    @Test
    void asksFiveTimesASecondAndReportsIt() {
        long began = world.time.now();
        Fedctl drain = drain(options().withMinReady(Duration.ofSeconds(20)));

        drain.ok();

        long due = (world.time.now() - began) / 200;
        assertThat(drain.report.probes()).singleElement().satisfies(result -> {
            assertThat((long) result.requests()).isGreaterThan(100).isBetween(due - 10, due + 1);
            assertThat(result.failed()).isZero();
            assertThat(result.longestGap()).isLessThan(Duration.ofMillis(500));
        });
        assertThat(ReportJson.read(new Source("run.json", Json.bytes(ReportJson.toJson(drain.report))))
                        .orElseThrow()
                        .probes())
                .isEqualTo(drain.report.probes());
    }

    @Test
    void nothingIsWrittenIfAProbeFailsAtTheStart() {
        fail(Integer.MAX_VALUE);

        for (Fedctl refused : List.of(drain(options()).join(), roll().join())) {
            assertThat(refused.failed()).contains("the probe shop fails already, so nothing was changed: HTTP 500");
            assertThat(writesOf(refused)).isEmpty();
        }
    }

    @Test
    void aClusterThatIsDownIsDrainedWhileTheProbesFail() {
        a.stop();
        world.settle();
        fail(Integer.MAX_VALUE);

        Fedctl drain = drain(options().withMinReady(Duration.ofSeconds(10)));

        drain.ok();
        assertThat(drain.report.probes().get(0).failed()).isGreaterThan(2);
    }

    @Test
    void anUnfinishedDrainIsReversedWhileTheProbesFail() {
        drain(options().withMinReady(Duration.ofMinutes(2)))
                .says("moving off a")
                .kill();
        fail(Integer.MAX_VALUE);

        simulation
                .start(
                        "restore a",
                        process -> process.client()
                                .clusters("a")
                                .restore(options())
                                .apply())
                .ok();

        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void oneFailureTooManyTakesTheMovesBack() {
        Fedctl drain = drain(options().withMinReady(Duration.ofMinutes(2)));
        pass(Duration.ofSeconds(30));
        fail(2);
        pass(Duration.ofSeconds(30));
        assertThat(held(db)).containsExactly("a");

        fail(1);

        assertThat(drain.failed())
                .contains("more probes failed than the 2 that --max-failed-probes allows, last shop: HTTP 500");
        assertThat(drain.moves()).isEqualTo("db taken-back, web taken-back");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void aRequestThatHangsFailsAndHoldsNoOtherUp() {
        Fedctl drain = drain(options().withMinReady(Duration.ofSeconds(30)));
        pass(Duration.ofSeconds(5));
        shop = () -> {
            shop = () -> {};
            drain.process.sleep(Duration.ofHours(1), new Cancellation());
        };

        drain.ok();

        assertThat(drain.report.probes().get(0).failed()).isOne();
        assertThat(drain.report.probes().get(0).longestGap()).isLessThan(Duration.ofSeconds(1));
    }

    @Test
    void eachStepOfARollHasItsOwnAllowance() {
        scripts.held.addAll(List.of("command a", "command b", "command c"));
        Fedctl roll = roll();
        for (String command : List.of("command a", "command b", "command c")) {
            failDuring(command, 2);
        }

        assertRolled(roll);
        assertThat(roll.report.probes().get(0).failed()).isEqualTo(6);
    }

    @Test
    void aRollStopsOnlyOnceItsCommandHasEndedAndNeedsItsProbesAgain() {
        scripts.held.add("command a");
        Fedctl roll = roll();
        until(() -> scripts.calls.contains("command a"));
        fail(3);
        pass(Duration.ofSeconds(30));
        assertThat(roll.isRunning()).isTrue();
        letCommandsEnd();

        assertThat(roll.failed()).contains("more probes failed", "a stays out of service");
        assertThat(taints(b)).isEmpty();
        assertThat(run(ROLL).refused()).contains("was begun with --probe");
        assertRolled(roll());
        assertThat(scripts.calls).containsOnlyOnce("command a");
    }

    /** The second driver has its lease, and so its counts, on another cluster than the first. */
    @Test
    void theCountsOfARollAddUpAcrossItsDrivers() {
        scripts.held.addAll(List.of("command b", "command c"));
        scripts.failing.add("command b");
        Fedctl first = roll();
        failDuring("command b", 2);
        assertThat(first.failed()).contains("COMMAND failed on cluster b");
        scripts.failing.clear();

        Fedctl second = roll();
        failDuring("command c", 1);

        second.ok();
        assertThat(second.report.roll().sessions())
                .flatExtracting(RollLog.Session::probes)
                .extracting(ProbeResult::failed)
                .containsExactly(2, 1);
        assertThat(second.report.probes()).singleElement().satisfies(sum -> {
            assertThat(sum.requests())
                    .isEqualTo(asked.get())
                    .isGreaterThan(first.report.probes().get(0).requests());
            assertThat(sum.failed()).isEqualTo(3);
        });
    }

    private void failDuring(String heldCommand, int times) {
        until(() -> scripts.calls.contains(heldCommand));
        fail(times);
        pass(Duration.ofSeconds(5));
        scripts.held.remove(heldCommand);
    }

    private void fail(int times) {
        AtomicInteger left = new AtomicInteger(times);
        shop = () -> {
            if (left.getAndDecrement() > 0) {
                throw new IllegalStateException("HTTP 500");
            }
        };
    }

    private MoveOptions options() {
        return MoveOptions.DEFAULTS.withProbes(List.of(new TrafficProbe() {
            @Override
            public String name() {
                return "shop";
            }

            @Override
            public void ask() {
                asked.incrementAndGet();
                shop.run();
            }
        }));
    }

    private Fedctl drain(MoveOptions options) {
        return simulation.start(
                "drain a",
                process -> process.client().clusters("a").drain(options).apply());
    }

    private Fedctl roll() {
        return simulation.start(
                ROLL,
                process -> process.client()
                        .clustersMatching("env=prod")
                        .roll(
                                RollOptions.DEFAULTS.withMove(options()),
                                cluster -> scripts.command(process.process, cluster))
                        .reason("CHG-1")
                        .apply());
    }
}
