package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.patch.history.Archive;
import io.fedctl.patch.run.Replays;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a past run: an ID, a file, or neither for the user's own last. */
public final class RunArgument {
    @Parameters(hidden = true, arity = "0..1")
    public @Nullable String id;

    @Option(
            names = {"-f", "--filename"},
            order = 1,
            paramLabel = "REPORT",
            description = "A run in a file, from fedctl history ID -o report.")
    @Nullable
    String file;

    /** The run in the file, if one is named. */
    public Optional<Report> read(ProcessIo io) {
        if (file == null) {
            return Optional.empty();
        }
        if (id != null) {
            throw new FedctlException("give either an ID or -f REPORT, not both");
        }
        return Optional.of(ReportJson.read(io.read(file))
                .orElseThrow(() ->
                        new FedctlException(file + " is not a Report; make one with: fedctl history ID -o report")));
    }

    /** The run with the ID, or else the user's own last write to this fleet. */
    public Report find(Archive archive, Origin fleet, Instant now, String verb) {
        if (id != null) {
            return archive.getAsMadeHere(id);
        }
        return archive.lastRun()
                .find(
                        fleet,
                        report -> report.mayHaveChanged()
                                && Replays.canUndoOn(fleet, report)
                                && (!fleet.keepsWrites() || report.origin().offline() == fleet.offline()),
                        now)
                .orElseThrow(() -> new FedctlException("nothing to " + verb + ": your history has no write to " + fleet
                        + "; for a colleague's run, give its ID or -f REPORT"));
    }
}
