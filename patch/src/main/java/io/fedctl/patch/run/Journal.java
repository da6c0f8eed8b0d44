package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.History;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's entry in the user's history and the team's. One that cannot be written costs a warning, never the change. */
public final class Journal {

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

    /**
     * Goes on with a run that other processes have worked on, as a later revision of it; or begins one, if the ID is none.
     *
     * @param revisions how many of them they have shared at most
     */
    public static Journal continuing(RunContext context, @Nullable Archive archive, String id, int revisions) {
        Optional<Instant> begun = History.timeOf(id);
        Journal journal = new Journal(context, archive, true, begun.orElseGet(context.clock()::instant));
        journal.revision = revisions;
        journal.keep(own -> journal.reserved =
                begun.isPresent() && own.ids().contains(journal.id()) ? journal.id() : own.reserve(journal.started));
        return journal;
    }

    public Instant started() {
        return started;
    }

    /** The run as an earlier process stored it; empty if no history here has it. */
    public Optional<Report> earlier() {
        try {
            return archive.map(each -> each.get(History.idAt(started)))
                    .or(() -> Optional.ofNullable(history).map(own -> own.get(History.idAt(started))));
        } catch (FedctlException unknown) {
            return Optional.empty();
        }
    }

    /** Leaves no empty entry of a run that never began. */
    public void discard() {
        keep(own -> own.release(id()));
    }

    public synchronized String id() {
        return reserved == null ? History.idAt(started) : reserved;
    }

    public synchronized boolean isRecorded() {
        return history != null && reserved != null;
    }

    /** Puts the run on disk as it stands now. */
    public synchronized void record(Supplier<Report> report) {
        keep(own -> {
            reserved = reserved == null ? own.reserve(started) : reserved;
            if (!begun) {
                archive.ifPresent(
                        each -> each.lastRun().recorded(id(), context.fleet().origin()));
            }
            own.save(report.get());
        });
        begun = true;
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

    private void keep(Consumer<History> work) {
        try {
            Optional.ofNullable(history).ifPresent(work);
        } catch (FedctlException e) {
            history = null;
            archive.ifPresent(each -> each.lastRun().unrecorded(context.fleet().origin()));
            context.listener()
                    .warning("this run is not recorded in the history, so fedctl undo will not know it: "
                            + e.getMessage());
        }
    }

    /** Stores the run as it stands in the team's history. */
    public synchronized void share(Supplier<Report> report) {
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
