package io.fedctl.cli.testkit;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A real server with the sandbox's stand-in for Karmada's controllers, three clusters and two workloads. */
public abstract class OnStandIn extends WithControllers {
    protected static final String CORDON = "cluster.karmada.io/unschedulable:NoSchedule";
    protected static final String DRAIN = "fedctl.io/drain:NoExecute";
    protected static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";
    protected static final String PRIMARY =
            "{clusterAffinities: [{affinityName: primary, clusterNames: [a]}, {affinityName: backup, clusterNames: [b]}]}";

    @BeforeEach
    void givenTwoWorkloads() {
        Stream.of("a", "b", "c")
                .forEach(name -> given(Fixtures.with(Fixtures.cluster(name), "metadata: {labels: {env: prod}}")));
        given(Fixtures.binding("db", 2, PRIMARY, "a: 2"), Fixtures.binding("web", 8, DIVIDED, "{a: 5, b: 3}"));
        fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
    }

    /** Starts a drain whose replacements on b never get ready. */
    protected CompletableFuture<Ran> stuckDrain(String command) {
        setBroken("yes");
        CompletableFuture<Ran> drain = fedctl.start(command);
        fedctl.awaitErr("shop/db (b: 0 of 2 ready)");
        return drain;
    }

    protected static void setBroken(String value) {
        plane.patch(
                ControlPlane.CLUSTERS + "/b",
                Fixtures.yaml(
                        "metadata: {labels: {stand-in/broken: " + (value == null ? "null" : "'" + value + "'") + "}}"));
    }
}
