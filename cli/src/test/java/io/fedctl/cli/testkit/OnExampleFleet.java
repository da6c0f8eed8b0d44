package io.fedctl.cli.testkit;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that type commands in the checkout, with the built fedctl and the example fleet. */
public abstract class OnExampleFleet extends OnRealServer {
    @BeforeEach
    void givenTheExample() {
        givenExampleFleet();
        fedctl.with("PATH", Checkout.ROOT + ":" + plane.path());
        shell("fedctl version").ok();
    }

    /** The example's cluster that is down would count against a roll's limit. */
    protected static void givenARollableExample() {
        plane.delete(ControlPlane.CLUSTERS + "/qux");
    }

    protected Ran shell(String script) {
        return Ran.process(fedctl.process(List.of("bash", "-c", script)).directory(Checkout.ROOT.toFile()));
    }
}
