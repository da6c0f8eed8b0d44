package io.fedctl.cli.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests against a real kube-apiserver. One server serves the whole run, and is emptied for each test. */
public abstract class OnRealServer {
    protected static ControlPlane plane;
    private static boolean unavailable;

    @TempDir
    protected Path home;

    protected Cli fedctl;
    private FaultProxy proxy;

    /** Starts a server; without its programs, skips the test or, in CI, fails it. */
    public static ControlPlane startOrSkip() {
        try {
            assumeTrue(!unavailable, "no kube-apiserver");
            return ControlPlane.start();
        } catch (ControlPlane.UnavailableException e) {
            if ("true".equals(System.getenv("CI"))) {
                throw e;
            }
            unavailable = true;
            String bar = "\n" + "!".repeat(100) + "\n";
            System.err.println(bar + "SKIPPING EVERY TEST AGAINST A REAL SERVER: " + e.getMessage()
                    + ".\nPut them in KUBEBUILDER_ASSETS or on PATH, or install micromamba." + bar);
            return Assumptions.abort(e.getMessage());
        }
    }

    @BeforeAll
    static void startServer() {
        if (plane == null) {
            plane = startOrSkip();
        }
    }

    @BeforeEach
    void startAfresh() {
        plane.clear();
        fedctl = new Cli(home).with("KUBECONFIG", plane.kubeconfig()).with("PATH", plane.path());
    }

    @AfterEach
    void stopProxy() {
        if (proxy != null) {
            proxy.close();
        }
    }

    /** Sends fedctl through a proxy from now on. */
    protected FaultProxy proxy() {
        if (proxy == null) {
            proxy = new FaultProxy(plane);
            fedctl.with("KUBECONFIG", fedctl.file("proxied", plane.kubeconfigFor(proxy.url())));
        }
        return proxy;
    }

    protected static void given(JsonNode... objects) {
        Stream.of(objects).forEach(plane::create);
    }

    protected static void givenExampleFleet() {
        plane.create(Checkout.read(Checkout.ROOT.resolve("examples/fleet.yaml")));
        plane.create(Checkout.read(Checkout.ROOT.resolve("examples/nodes.yaml")));
    }

    protected static JsonNode stored(String cluster) {
        return plane.get(ControlPlane.CLUSTERS + "/" + cluster);
    }

    protected static JsonNode storedNode(String name) {
        return plane.get(ControlPlane.NODES + "/" + name);
    }

    protected static List<String> taintsOf(String cluster) {
        return Fixtures.taintsOf(stored(cluster));
    }

    /** Sets a cluster's taints, as a colleague with another tool would. */
    protected static void someoneSets(String cluster, String... taints) {
        plane.patch(ControlPlane.CLUSTERS + "/" + cluster, Fixtures.withTaints(taints));
    }
}
