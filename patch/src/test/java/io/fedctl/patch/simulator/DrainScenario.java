package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base of scenarios with two workloads: db is on a and falls back to b, and web is divided. */
abstract class DrainScenario extends Scenario {
    final Template db = deployment("db", 2).placed(Policy.A_THEN_B);
    final Template web = deployment("web", 8).placed(Policy.DIVIDED);
    final Template pinned = deployment("pinned", 1).placed(Policy.on("a"));
    List<JsonNode> before;

    @BeforeEach
    void givenTwoWorkloads() {
        given(db);
        given(web, "a=5 b=3");
        before = specs();
    }

    /** Starts a drain whose replacements on b never get ready. */
    Fedctl stuckDrain(String command) {
        b.breakNewPods();
        return start(command).says("shop/db (b: 0 of 2 ready)");
    }
}
