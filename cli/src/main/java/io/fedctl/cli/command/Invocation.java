package io.fedctl.cli.command;

import io.fedctl.api.text.Source;
import io.fedctl.cli.output.Terminal;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.UserFiles;
import io.fedctl.patch.connect.Environment;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.RunContext;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;

/** The world that one command runs in. */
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

    public Cancellation cancellation() {
        return cancellation;
    }

    /** Whether the command has got as far as changing things, so that an interruption must wait for its report. */
    public boolean isChanging() {
        return changing;
    }

    Terminal terminal() {
        return terminal;
    }

    Environment environment() {
        return environment;
    }

    Clock clock() {
        return clock;
    }

    History history() {
        return History.of(environment);
    }

    /** A user's file, or standard input for {@code -}. */
    Source read(String file) {
        return file.equals("-") ? UserFiles.read("stdin", in) : UserFiles.read(Path.of(file));
    }

    RunContext contextOf(Fleet fleet) {
        return new RunContext(fleet, clock, cancellation, history(), terminal);
    }

    void beginChanging() {
        changing = true;
    }
}
