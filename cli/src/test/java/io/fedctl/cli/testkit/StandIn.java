package io.fedctl.cli.testkit;

import java.nio.file.Path;

/** Runs examples/StandInKarmada.java against a server. */
public final class StandIn implements AutoCloseable {
    private final Process process;

    public StandIn(ControlPlane plane) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Checkout.path("examples/StandInKarmada.java"),
                "100");
        builder.environment().put("KUBECONFIG", plane.kubeconfig().toString());
        process = Unchecked.get(builder.redirectErrorStream(true)
                .redirectOutput(plane.file("stand-in.log").toFile())::start);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
