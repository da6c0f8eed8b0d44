package io.fedctl.patch.controller.roll;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A roll's entry in the user's history and the team's. Each driver stores a later revision of the same run. One that cannot
 * be written costs a warning, never the roll.
 */
final class RollJournal {
    private static final Pattern ID = Pattern.compile("([0-9]{8}T[0-9]{6}Z)-([0-9a-f]{4})");
    private static final DateTimeFormatter SECOND = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX");
    private static final long TICKS_A_SECOND = 0x10000;

    private final RunContext context;
    private final Optional<Archive> archive;
    private final Instant started;
    private final String earlierId;
    private String id;
    private @Nullable History history;
    private int revision;

    /** Goes on with the run that a roll's records name, or begins one. */
    RollJournal(RunContext context, RunOptions options, Optional<RollRecord.Header> earlier) {
        this.context = context;
        this.archive = Optional.ofNullable(options.oversight().archive());
        Optional<Instant> begun = earlier.flatMap(header -> timeOf(header.run()));
        this.started = begun.orElseGet(context.clock()::instant);
        this.earlierId = History.idAt(started);
        this.id = earlierId;
        this.revision = 2 * earlier.map(RollRecord.Header::term).orElse(0);
        this.history = context.history();
        keep(own -> {
            if (begun.isEmpty() || !own.ids().contains(id)) {
                id = own.reserve(started);
            }
        });
    }

    String id() {
        return id;
    }

    Instant started() {
        return started;
    }

    boolean isRecorded() {
        return history != null;
    }

    /** The run as an earlier driver stored it; empty if no history here has it. */
    Optional<Report> earlier() {
        try {
            return archive.map(each -> each.get(earlierId))
                    .or(() -> Optional.ofNullable(history).map(own -> own.get(earlierId)));
        } catch (FedctlException unknown) {
            return Optional.empty();
        }
    }

    /** Leaves no empty entry of a run that never began. */
    void discard() {
        keep(own -> own.release(id));
    }

    /** Stores the run as it stands. A driver does so twice at most: when it begins, and when it ends. */
    void store(Report report, boolean shared) {
        keep(own -> {
            own.save(report);
            archive.ifPresent(each -> each.lastRun().recorded(id, report.origin()));
        });
        archive.map(Archive::team).filter(team -> shared).ifPresent(team -> {
            try {
                revision++;
                team.store(report, revision);
            } catch (FedctlException e) {
                context.listener().warning("this run is not stored in " + team + ": " + e.getMessage());
            }
        });
    }

    private void keep(Consumer<History> work) {
        try {
            Optional.ofNullable(history).ifPresent(work);
        } catch (FedctlException e) {
            history = null;
            archive.ifPresent(each -> each.lastRun().unrecorded(context.fleet().origin()));
            context.listener().warning("this run is not recorded in the history: " + e.getMessage());
        }
    }

    /** The first moment that has this ID. Anyone may have edited it, so it never reaches a file name as it is. */
    private static Optional<Instant> timeOf(String id) {
        Matcher parts = ID.matcher(id);
        try {
            return parts.matches()
                    ? Optional.of(SECOND.parse(parts.group(1), Instant::from)
                            .plusNanos(Long.parseLong(parts.group(2), 16) * 1_000_000_000 / TICKS_A_SECOND + 1))
                    : Optional.empty();
        } catch (DateTimeParseException damaged) {
            return Optional.empty();
        }
    }
}
