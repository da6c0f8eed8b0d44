package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base of scenarios that roll three clusters with two workloads. */
abstract class RollScenario extends Scenario {
    static final String ROLL = "roll a b c --selector env=prod --reason CHG-1";

    final Template db =
            deployment("db", 1).placed(Policy.tiers("'a'", "'b', 'c'").divided());
    final Template web = deployment("web", 3).placed(Policy.DIVIDED);
    List<JsonNode> before;

    @BeforeEach
    void givenTwoWorkloads() {
        given(db);
        given(web, "a=1 b=2");
        before = specs();
    }

    /** Starts a roll, and returns while its COMMAND is held on a cluster. */
    Fedctl heldAt(Member member, String flags) {
        scripts.held.add("command " + member.name);
        Fedctl roll = start(ROLL + " " + flags);
        until(() -> !roll.isRunning() || scripts.calls.contains("command " + member.name));
        assertThat(roll.isRunning()).as(world::trace).isTrue();
        return roll;
    }

    /** Runs a roll whose COMMAND fails on a cluster, this once. */
    Fedctl stoppedAt(Member member, String flags) {
        scripts.failing.add("command " + member.name);
        Fedctl roll = run(ROLL + " " + flags);
        assertThat(roll.failed()).contains("COMMAND failed");
        scripts.failing.clear();
        return roll;
    }

    static void assertRolled(Fedctl roll) {
        roll.ok();
        assertThat(roll.results()).isEqualTo("a rolled, b rolled, c rolled");
    }

    /** As {@code fedctl verify} does. */
    void assertVerified(Fedctl roll) {
        world.settle();
        assertThat(simulation.ask(fleet -> fleet.verify(roll.report)).holds()).isTrue();
    }

    void letCommandsEnd() {
        scripts.held.clear();
    }
}
