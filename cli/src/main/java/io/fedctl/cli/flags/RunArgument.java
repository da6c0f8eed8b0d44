package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.FleetClient;
import java.util.function.Function;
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

    /** Reads the file, if one is named, and returns what finds the run once there is a fleet. */
    public Function<FleetClient, Report> finder(Invocation invocation, String verb) {
        if (file == null) {
            return fleet -> id != null
                    ? fleet.pastRun(id)
                    : fleet.lastRun()
                            .orElseThrow(
                                    () -> new FedctlException("nothing to " + verb + ": your history has no write to "
                                            + fleet.origin() + "; for a colleague's run, give its ID or -f REPORT"));
        }
        if (id != null) {
            throw new FedctlException("give either an ID or -f REPORT, not both");
        }
        Report report = ReportJson.read(invocation.read(file))
                .orElseThrow(() ->
                        new FedctlException(file + " is not a Report; make one with: fedctl history ID -o report"));
        return fleet -> report;
    }
}
