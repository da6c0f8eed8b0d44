package io.fedctl.cli.process;

import io.fedctl.api.text.Source;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.Cancellation;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** The world that one command runs in: what it reads from, writes to and is stopped by. */
public final class Invocation {
    private final InputStream in;
    private final Terminal terminal;
    private final Environment environment;
    private final Clock clock;
    private final Cancellation cancellation = new Cancellation();
    private volatile boolean changing;

    public Invocation(InputStream in, Terminal terminal, Environment environment, Clock clock) {
        this.in = in;
        this.terminal = terminal;
        this.environment = environment;
        this.clock = clock;
    }

    public InputStream in() {
        return in;
    }

    public Terminal terminal() {
        return terminal;
    }

    public Environment environment() {
        return environment;
    }

    public Clock clock() {
        return clock;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** A cancellation that follows this command's own after a delay. */
    public Cancellation cancellationAfter(Duration delay) {
        Cancellation later = new Cancellation();
        Thread follower = new Thread(
                () -> {
                    try {
                        cancellation.sleep(Duration.ofDays(36_500));
                    } catch (CancelledException interrupted) {
                        later.sleep(delay);
                        later.cancel();
                    }
                },
                "fedctl-let-go");
        follower.setDaemon(true);
        follower.start();
        return later;
    }

    /** A user's file, or standard input for {@code -}. */
    public Source read(String file) {
        return file.equals("-") ? UserFiles.read("stdin", in) : UserFiles.read(Path.of(file));
    }

    /** Whether the command has got as far as changing things, so that an interruption must wait for its report. */
    public boolean isChanging() {
        return changing;
    }

    public void beginChanging() {
        changing = true;
    }
}
