package io.fedctl.cli.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Keeps the stand-in for Karmada's controllers running for a class of tests, whose workloads are db and web. */
public abstract class WithControllers extends OnRealServer {
    protected static final String BINDINGS = "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/";

    private static StandIn controllers;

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

    protected static JsonNode binding(String name) {
        return plane.get(BINDINGS + name + "-deployment");
    }

    protected static JsonNode specs() {
        return Json.array().add(binding("db").get("spec")).add(binding("web").get("spec"));
    }
}
