package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.fleet.Fleet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Turns a Report into the tasks that make its change again, or take it back. */
public final class Replays {
    private Replays() {}

    /** The tasks that make exactly the reported change. They are to be run atomically. */
    public static List<Task> apply(Fleet fleet, Report report, TaintAttribution stamp, int parallel) {
        requireServerOf(report, fleet.origin());
        if (!report.steps().isEmpty()) {
            throw new FedctlException(
                    "this report is the plan of a roll, whose COMMAND is never taken from a report; run: fedctl roll -f REPORT -- COMMAND");
        }
        if (!report.succeeded()) {
            throw new FedctlException("this report is of a run that "
                    + (report.refusal().isEmpty() ? "did not succeed (" + report.outcome() + ")" : "a gate refused")
                    + ", so it approves nothing; make a new one with --dry-run -o report");
        }
        return tasks(
                fleet,
                report.changes(),
                parallel,
                (entry, platform) -> entry.result() == Result.DELETED
                        ? Edit.deletion()
                        : entry.transition().replay(platform.rules(), platform.policies(), stamp));
    }

    /** Refuses a Report that was made for another fleet. */
    public static void requireServerOf(Report report, Origin fleet) {
        if (!report.origin().server().equals(fleet.server())) {
            throw elsewhere(report, fleet);
        }
    }

    /** The tasks that revert what a run changed, or may have changed, and nothing else. */
    public static List<Task> undo(Fleet fleet, Report report, TaintAttribution stamp, int parallel) {
        if (!report.isReal()) {
            throw new FedctlException(
                    "run " + report.id() + " was a dry run or only read its file, so there is nothing to undo");
        }
        if (!canUndoOn(fleet.origin(), report)) {
            throw elsewhere(report, fleet.origin());
        }
        List<Report.Entry> changed =
                report.changes().stream().filter(Report.Entry::mayHaveChanged).toList();
        List<Ref> deleted = changed.stream()
                .filter(entry -> entry.result() == Result.DELETED)
                .map(Report.Entry::ref)
                .toList();
        if (!deleted.isEmpty()) {
            throw new FedctlException("run " + report.id() + " deleted " + Words.some(deleted)
                    + ", which cannot be undone; to undo an earlier run, give its ID from fedctl history");
        }
        return tasks(
                fleet,
                changed,
                parallel,
                (entry, platform) -> entry.transition().undo(platform.rules(), platform.policies(), stamp));
    }

    /** Whether a run wrote to this fleet. A snapshot of the server that it wrote to can show what an undo would do. */
    public static boolean canUndoOn(Origin fleet, Report report) {
        Origin written = report.origin();
        if (!written.offline()) {
            return written.server().equals(fleet.server());
        }
        return fleet.offline()
                && (fleet.keepsWrites()
                        ? written.file().equals(fleet.file())
                        : written.server().equals(fleet.server()));
    }

    private static List<Task> tasks(
            Fleet fleet, List<Report.Entry> entries, int parallel, BiFunction<Report.Entry, Platform, Edit> edits) {
        Map<Ref, Report.Entry> byRef = new LinkedHashMap<>();
        for (Report.Entry entry : entries) {
            if (byRef.put(entry.ref(), entry) != null) {
                throw new FedctlException("this report has two changes for " + entry.ref() + ", so it is damaged");
            }
        }
        return Parallel.map(
                entries,
                parallel,
                entry -> new Task(
                        Lookup.exactly(fleet, entry.ref()),
                        new SameObjectEdit(
                                entry.uid(),
                                edits.apply(entry, Platforms.owning(entry.ref().type())))));
    }

    private static FedctlException elsewhere(Report report, Origin here) {
        Origin there = report.origin();
        String fix = there.server().endsWith("/proxy")
                ? "pass the same --context and --member"
                : "choose its server with --context";
        if (there.offline() && (there.keepsWrites() || there.server().startsWith("file:"))) {
            fix = there.keepsWrites()
                    ? "pass --offline and --in-place for that file"
                    : "to approve a change offline, use a file from fedctl snapshot, which names its server";
        }
        return new FedctlException("this report is for another server: " + there + ", not " + here + "; " + fix);
    }
}
