package io.fedctl.patch.run.internal;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.RunContext;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's entry in the history. A history that cannot be written costs a warning, never the change. */
final class Journal {
    private final RunContext.Listener listener;
    private final Instant started;
    private @Nullable History history;
    private @Nullable String reserved;

    Journal(RunContext context, boolean real, Instant started) {
        this.listener = context.listener();
        this.history = real ? context.history() : null;
        this.started = started;
    }

    synchronized String id() {
        return reserved == null ? History.idAt(started) : reserved;
    }

    synchronized boolean isRecorded() {
        return history != null && reserved != null;
    }

    /** Puts the run on disk as it stands now. */
    synchronized void record(Supplier<Report> report) {
        if (history == null) {
            return;
        }
        try {
            if (reserved == null) {
                reserved = history.reserve(started);
            }
            history.save(report.get());
        } catch (FedctlException e) {
            history = null;
            listener.warning(
                    "this run is not recorded in the history, so fedctl undo will not know it: " + e.getMessage());
        }
    }
}
