package io.fedctl.cli.command;

import io.fedctl.cli.flags.ProcessIo;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.Environment;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.RunContext;
import java.io.InputStream;
import java.time.Clock;

/** The world that one command runs in. */
public final class Invocation {
    private final ProcessIo io;
    private final Clock clock;
    private volatile boolean changing;

    public Invocation(InputStream in, Terminal terminal, Environment environment, Clock clock) {
        this.io = new ProcessIo(in, terminal, environment, new Cancellation());
        this.clock = clock;
    }

    public Cancellation cancellation() {
        return io.cancellation();
    }

    /** Whether the command has got as far as changing things, so that an interruption must wait for its report. */
    public boolean isChanging() {
        return changing;
    }

    Terminal terminal() {
        return io.terminal();
    }

    ProcessIo io() {
        return io;
    }

    Clock clock() {
        return clock;
    }

    History history() {
        return io.history();
    }

    RunContext contextOf(Fleet fleet) {
        return new RunContext(fleet, clock, cancellation(), history(), terminal());
    }

    void beginChanging() {
        changing = true;
    }
}
