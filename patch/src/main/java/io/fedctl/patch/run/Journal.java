package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.History;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's entry in the user's history and the team's. One that cannot be written costs a warning, never the change. */
final class Journal {
    private final RunContext context;
    private final Instant started;
    private final Optional<Archive> archive;
    private @Nullable History history;
    private @Nullable String reserved;
    private boolean begun;
    private int revision;

    Journal(RunContext context, @Nullable Archive archive, boolean real, Instant started) {
        this.context = context;
        this.history = real ? context.history() : null;
        this.archive = Optional.ofNullable(real ? archive : null);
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
        begun = true;
        if (history == null) {
            return;
        }
        Origin fleet = context.fleet().origin();
        try {
            if (reserved == null) {
                reserved = history.reserve(started);
                archive.ifPresent(each -> each.lastRun().recorded(id(), fleet));
            }
            history.save(report.get());
        } catch (FedctlException e) {
            history = null;
            archive.ifPresent(each -> each.lastRun().unrecorded(fleet));
            context.listener()
                    .warning("this run is not recorded in the history, so fedctl undo will not know it: "
                            + e.getMessage());
        }
    }

    /** Lets the team see a long run that is under way, and still see it if it is killed. */
    synchronized void announce(Supplier<Report> report) {
        if (revision == 0) {
            share(report);
        }
    }

    /** Records how the run ended, if it ever came to write. */
    synchronized void close(Supplier<Report> report) {
        if (begun) {
            record(report);
            share(report);
        }
    }

    private void share(Supplier<Report> report) {
        archive.map(Archive::team).ifPresent(team -> {
            try {
                revision++;
                team.store(report.get(), revision);
            } catch (FedctlException e) {
                context.listener().warning("this run is not stored in " + team + ": " + e.getMessage());
            }
        });
    }
}
