package io.fedctl.cli.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Runs examples/StandInKarmada.java against a server. */
public final class StandIn implements AutoCloseable {
    private final Process process;

    public StandIn(ControlPlane plane) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath(plane),
                "StandInKarmada",
                "0");
        builder.environment().put("KUBECONFIG", plane.kubeconfig().toString());
        process = Unchecked.get(builder.redirectErrorStream(true)
                .redirectOutput(plane.file("stand-in.log").toFile())::start);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** Compiling it takes longer than most tests that use it, so that is done once for each server. */
    private static synchronized String classPath(ControlPlane plane) {
        String libraries = System.getProperty("java.class.path");
        Path classes = plane.file("stand-in");
        if (!Files.exists(classes.resolve("StandInKarmada.class"))) {
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            null,
                            "-proc:none",
                            "-cp",
                            libraries,
                            "-d",
                            classes.toString(),
                            Checkout.path("examples/StandInKarmada.java"));
            if (status != 0) {
                throw new IllegalStateException("examples/StandInKarmada.java does not compile");
            }
        }
        return classes + File.pathSeparator + libraries;
    }
}
