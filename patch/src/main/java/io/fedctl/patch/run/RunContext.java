package io.fedctl.patch.run;

import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.history.History;
import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.write.FleetWriter;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run works with.
 *
 * @param history null to record nothing
 */
public record RunContext(
        Fleet fleet,
        Clock clock,
        Cancellation cancellation,
        @Nullable History history,
        Listener listener,
        TaskScheduler scheduler) {
    /** Hears how a run is going. It may be called from several threads. */
    public interface Listener {
        /** Another of a run's writes is through. */
        default void progress(int done, int total) {}

        /** A step of a long wait, in words. */
        default void status(String message) {}

        default void warning(String message) {}

        /** All that a long wait is waiting for now, a line each. It replaces the previous list. */
        default void waiting(List<String> lines) {}

        /** A workload's move has begun, waits for something else, or has ended. */
        default void move(MoveEvent event) {}

        /** Whether a roll's lease has just been renewed. If not, another driver may soon take over. */
        default void leaseRenewal(boolean succeeded) {}

        /** How far the copy of a claim is, about once a second. */
        default void copying(CopyProgress progress) {}
    }

    /** A context that runs in real time. */
    public RunContext(
            Fleet fleet, Clock clock, Cancellation cancellation, @Nullable History history, Listener listener) {
        this(fleet, clock, cancellation, history, listener, TaskScheduler.system());
    }

    /** The same, with its progress told to another listener. */
    public RunContext telling(Listener other) {
        return new RunContext(fleet, clock, cancellation, history, other, scheduler);
    }

    public RunContext cancelledBy(Cancellation other) {
        return new RunContext(fleet, clock, other, history, listener, scheduler);
    }

    public FleetWriter writer() {
        return new FleetWriter(fleet, cancellation, scheduler, () -> {});
    }

    /** A context with the system clock, no history and no messages. */
    public static RunContext of(Fleet fleet) {
        return new RunContext(fleet, Clock.systemUTC(), new Cancellation(), null, new Listener() {});
    }
}
