package io.fedctl.patch.simulator;

import static io.fedctl.api.Samples.taints;
import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.TrafficSwitch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run obeys its workloads' owners. */
class OwnersTest extends Scenario {
    private final Template db = deployment("db", 1).placed(Policy.A_THEN_B).ruled("order", -1);
    private final Template api = deployment("api", 1).placed(Policy.A_THEN_B);
    private final Template cdn = deployment("cdn", 1).placed(Policy.A_THEN_B).ruled("order", 10);

    @ParameterizedTest
    @ValueSource(strings = {"", " --max-moving 1", " --min-ready 20s"})
    void lowerOnesArriveFirstAndLeaveLast(String flags) {
        given(db, api, cdn);
        List<JsonNode> before = specs();

        assertThat(watch("drain a" + flags, a, b, db, api, cdn))
                .containsExactly(
                        "db made",
                        "db ready",
                        "api made",
                        "api ready",
                        "cdn made",
                        "cdn ready",
                        "cdn left",
                        "api left",
                        "db left");
        world.settle();
        assertThat(watch("restore a" + flags, b, a, db, api, cdn))
                .containsExactly(
                        "db made",
                        "db ready",
                        "api made",
                        "api ready",
                        "cdn made",
                        "cdn ready",
                        "cdn left",
                        "api left",
                        "db left");
        assertThat(specs()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(ints = {-5, 5})
    void aGatewayOnEveryClusterKeepsItsPlaceInTheOrder(int order) {
        Template gateway = deployment("gateway", 1).ruled("order", order);
        given(db, api, gateway);

        List<String> drain = watch("drain a --max-moving 1", a, b, db, api, gateway);
        world.settle();
        run("restore a --max-moving 1").ok();

        assertThat(drain.stream().filter(event -> event.endsWith("left")))
                .isEqualTo(
                        order < 0
                                ? List.of("api left", "db left", "gateway left")
                                : List.of("gateway left", "api left", "db left"));
        assertThat(placement(gateway)).isEqualTo("a=1 b=1 c=1");
    }

    @Test
    void aLowerOneGoesBackWithAHigherOneThatFails() {
        given(db, api.placed(Policy.tiers("'a'", "'c'")), cdn);
        List<JsonNode> before = specs();
        scripts.failing.add("before-move drain api");

        assertThat(run("drain a --before-move").failed())
                .contains("shop/api is not moved", "shop/db cannot move, and was taken back")
                .doesNotContain("timed out");

        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void noHigherOneBeginsAfterALowerOneHasFailed() {
        given(db, api);
        b.breakNewPods();

        Fedctl drain = run("drain a");

        assertThat(drain.failed()).doesNotContain("timed out");
        assertThat(drain.moves()).isEqualTo("db taken-back");
    }

    @Test
    void oneThatIsSkippedStaysAndItsClusterGetsNoEvictingTaint() {
        given(db, api.ruled("drain", "skip"));

        Fedctl drain = run("drain a");

        assertThat(drain.ok()).contains("left out, and still on cluster a: Deployment shop/api");
        assertThat(List.of(placement(db), placement(api))).containsExactly("b=1", "a=1");
        assertThat(taints(a)).isEqualTo(CORDONED);
    }

    @Test
    void aDrainWaitsForOneThatIsToEndByItself() {
        given(cdn, api.ruled("drain", "wait"));

        Fedctl drain = start("drain a").says("left to end by itself on a");
        pass(Duration.ofMinutes(10));
        assertThat(List.of(placement(api), placement(cdn))).containsExactly("a=1", "b=1");
        world.remove(api);

        drain.ok();
        assertThat(taints(a)).isEqualTo(DRAINED);
    }

    @Test
    void nothingMovesWhileTheRulesCannotBeReadAndTheyAreNotReadAtEachLook() {
        given(db, api);
        faults.always("GET namespaces", Faults.Fault.ERROR);
        assertThat(run("drain a").refused()).contains("(unverified)");

        Fedctl drain = start("drain a --accept unverified").says("its owner's rules cannot be read");
        pass(Duration.ofMinutes(1));
        assertThat(List.of(placement(db), placement(api))).containsExactly("a=1", "a=1");
        faults.clear();
        drain.ok();
        assertThat(faults.seen.stream()
                        .filter(request ->
                                request.run() == drain.run && request.line().equals("GET deployments")))
                .hasSizeLessThan(8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSwitchComesBetweenTheLastArrivalAndTheFirstDeparture(boolean lowestStopsFirst) {
        given(lowestStopsFirst ? db.purgedDirectly() : db, api, cdn);
        List<String> seen = new ArrayList<>();

        drainSwitching((cluster, on) ->
                        Stream.of(db, api, cdn).forEach(each -> seen.add(placement(each) + " " + held(each))))
                .ok();

        // One that must stop first waits for the switch, and so do those that come after it.
        assertThat(seen).hasSize(3).containsOnly(lowestStopsFirst ? "a=1 []" : "b=1 [a]");
    }

    @Test
    void aClusterIsNotSwitchedOffUnderOneThatIsSkipped() {
        given(db, api.ruled("drain", "skip"));
        List<String> switched = new ArrayList<>();

        drainSwitching((cluster, on) -> switched.add(cluster)).ok();

        assertThat(switched).isEmpty();
        assertThat(placement(db)).isEqualTo("b=1");
    }

    private Fedctl drainSwitching(TrafficSwitch traffic) {
        MoveOptions options = MoveOptions.DEFAULTS.withMaxMoving(1).withTraffic(traffic);
        return simulation.start(
                "drain a",
                process -> process.client().clusters("a").drain(options).apply());
    }

    /** Runs a command, and says in which order the workloads were made in one member, got ready there, and left another. */
    private List<String> watch(String command, Member from, Member to, Template... workloads) {
        Set<String> events = new LinkedHashSet<>();
        Fedctl process = start(command);
        until(() -> {
            for (Template each : workloads) {
                if (world.binding(each).scheduled().containsKey(to.name)) {
                    events.add(each.name + " made");
                }
                to.live(each).filter(copy -> copy.ready > 0).ifPresent(copy -> events.add(each.name + " ready"));
                if (!world.binding(each).keeps(from.name)) {
                    events.add(each.name + " left");
                }
            }
            return !process.isRunning();
        });
        process.ok();
        return List.copyOf(events);
    }
}
