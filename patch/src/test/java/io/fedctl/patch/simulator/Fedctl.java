package io.fedctl.patch.simulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.patch.ChangeFailedException;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.run.RunContext;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One run of the real product, through its public facade. */
final class Fedctl implements RunContext.Listener {
    /** How it has ended. */
    enum Exit {
        RUNNING,
        OK,
        FAILED,
        /** A gate has refused it, and it has written nothing. */
        REFUSED,
        KILLED
    }

    /** The watchdog ends a process's commands once it has been suspended, or has failed to renew its lease, for this long. */
    private static final long WATCHDOG = 25 * Timeline.SECOND;

    private static final long PATIENCE = 120 * Timeline.MINUTE;

    final VirtualProcess process;
    final Run run;
    final List<MoveEvent> events = new ArrayList<>();
    Exit exit = Exit.RUNNING;

    /** Null if it has ended without one. */
    Report report;

    private final Simulation simulation;
    private final World world;
    private final Set<String> said = new LinkedHashSet<>();
    private List<String> waiting = List.of();
    private long unrenewedSince = Timeline.NEVER;

    Fedctl(Simulation simulation, Run run, Function<Fedctl, Report> work) {
        this.simulation = simulation;
        this.world = simulation.world;
        this.run = run;
        this.process = new VirtualProcess(world, run);
        world.log(() -> run.name + " starts " + run.command);
        process.start("main", () -> main(work));
    }

    FleetClient client() {
        InstantSource time = world.time::instant;
        return FleetClient.of(new RunContext(
                new Connection(simulation, process, ""),
                Clock.offset(time.withZone(ZoneOffset.UTC), simulation.clockSkew),
                process.cancellation,
                simulation.history,
                this,
                process));
    }

    /** Does what its command line says. */
    Report obey() {
        ChangeRequest request =
                new Requests(run.command, process, simulation.scripts).on(client(), simulation::lastReport, this::tell);
        return run.command.has("dry-run") ? request.dryRun() : request.apply();
    }

    @Override
    public void status(String message) {
        said.add(message);
    }

    @Override
    public void warning(String message) {
        said.add(message);
    }

    @Override
    public void waiting(List<String> lines) {
        if (!lines.equals(waiting) && !lines.isEmpty()) {
            world.log(() -> run.name + " waits for " + lines);
        }
        waiting = lines;
        said.addAll(lines);
    }

    @Override
    public void leaseRenewal(boolean succeeded) {
        unrenewedSince = succeeded ? Timeline.NEVER : Math.min(unrenewedSince, world.time.now());
    }

    @Override
    public void move(MoveEvent event) {
        events.add(event);
    }

    void tell(RollEvent event) {
        said.add(event.cluster() + " " + event.phase() + " (step " + event.step() + " of " + event.steps() + ") "
                + event.waitingFor());
    }

    boolean isRunning() {
        return exit == Exit.RUNNING;
    }

    /** Ctrl-C. */
    Fedctl interrupt() {
        world.log(() -> run.name + " is interrupted");
        process.cancellation.cancel();
        return this;
    }

    /** {@code kill -9}. */
    void kill() {
        process.kill();
        end(Exit.KILLED, "");
    }

    void suspend(long millis) {
        if (!process.isSuspended()) {
            world.log(() -> run.name + " is suspended for " + millis + " ms");
            process.suspend(millis);
            long left = Math.max(0, WATCHDOG - Math.max(0, world.time.now() - unrenewedSince));
            if (millis > left) {
                world.time.after(left, () -> world.oracle.rolls.commandsEnd(run));
            }
        }
    }

    Fedctl join() {
        if (!world.await(PATIENCE, () -> !isRunning())) {
            world.fail("invariant 5: " + run.command + " never ends");
            world.check();
        }
        return this;
    }

    /** Waits until it has told of something. */
    Fedctl says(String text) {
        world.await(PATIENCE, () -> !isRunning() || said.stream().anyMatch(line -> line.contains(text)));
        assertThat(output()).as(world::trace).contains(text);
        return this;
    }

    /** Waits for exit 0, and returns all that it has said. */
    String ok() {
        return ended(Exit.OK);
    }

    String failed() {
        return ended(Exit.FAILED);
    }

    String refused() {
        return ended(Exit.REFUSED);
    }

    /** As {@code a rolled, b drained}. */
    String results() {
        return join().report.changes().stream()
                .map(entry -> entry.ref().name() + " " + entry.result())
                .collect(joining(", "));
    }

    /** As {@code db moved, web held}. */
    String moves() {
        return join().report.moves().stream()
                .map(move -> move.workload().name() + " " + move.outcome())
                .sorted()
                .collect(joining(", "));
    }

    String output() {
        return String.join("\n", said);
    }

    private String ended(Exit expected) {
        assertThat(join().exit).as(() -> output() + "\n" + world.trace()).isEqualTo(expected);
        return output();
    }

    private void main(Function<Fedctl, Report> work) {
        try {
            report = work.apply(this);
            process.requireAlive();
            world.oracle.succeeded(run);
            end(Exit.OK, "");
        } catch (ChangeFailedException e) {
            report = e.report();
            end(report.refusal().isEmpty() || run.hasWritten ? Exit.FAILED : Exit.REFUSED, e.getMessage());
        } catch (FedctlException e) {
            end(Exit.FAILED, e.getMessage());
        } finally {
            kill();
        }
    }

    private void end(Exit how, String error) {
        if (isRunning()) {
            exit = how;
            if (report != null) {
                said.addAll(report.warnings());
                report.changes().forEach(entry -> said.add(entry.error()));
            }
            said.add(error);
            world.oracle.rolls.commandsEnd(run);
            world.log(() -> run.name + " ends " + how + " " + error);
        }
    }
}
