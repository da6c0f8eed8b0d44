package io.fedctl.cli;

import io.fedctl.cli.command.Fedctl;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.cli.view.Ttys;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The {@code fedctl} process. */
public final class Main {
    private static final Duration EXIT_WHILE_CHANGING = Duration.ofSeconds(20);
    private static final Duration LONGEST_DEFERRAL = Duration.ofSeconds(90);
    private static final Duration EXIT_OTHERWISE = Duration.ofMillis(500);

    private Main() {}

    public static void main(String[] args) {
        Warmup.start(List.of(args));
        StandardOutput stdout = new StandardOutput();
        Environment environment = Environment.system();
        Clock clock = Clock.systemUTC();
        Terminal terminal = new Terminal(
                stdout, new FileOutputStream(FileDescriptor.err), Ttys.detect(), environment.variables(), clock);
        Invocation invocation = new Invocation(System.in, terminal, environment, clock);
        CountDownLatch reported = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(invocation, reported)));
        int status;
        try {
            status = Fedctl.run(List.of(args), invocation);
            if (stdout.failure().isPresent()) {
                terminal.error("the output is incomplete: " + stdout.failure().get());
                status = Math.max(status, 1);
            }
        } finally {
            reported.countDown();
        }
        System.exit(status);
    }

    /** On Ctrl-C, holds the JVM back until the command has said what was and was not changed. */
    private static void interrupt(Invocation invocation, CountDownLatch reported) {
        invocation.cancellation().cancel();
        try {
            invocation.cancellation().sleep(LONGEST_DEFERRAL);
        } catch (CancelledException inEffect) {
            // That is at once, unless a stopped workload has to be started first.
        }
        Duration patience = invocation.changing().get() ? EXIT_WHILE_CHANGING : EXIT_OTHERWISE;
        try {
            var unused = reported.await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
