package io.fedctl.patch.controller;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.RollLog;
import io.fedctl.karmada.roll.RollSummary;
import io.fedctl.karmada.roll.RollTimeline;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Makes the Reports of one process's part in a roll.
 *
 * @param flags the roll's options, as it stores them
 */
record RollReports(RunContext context, RunOptions options, String user, List<String> flags) {
    /**
     * What a Report has besides the summary's own.
     *
     * @param earlier the steps that other drivers took, as far as a history here knows their impact
     * @param session empty for a process that has not driven the roll
     */
    record Details(
            List<String> warnings,
            List<Report.Move> moves,
            List<DataCopy> copies,
            List<Report.Step> earlier,
            Optional<RollLog.Session> session) {}

    static RollReports of(RunContext context, RunOptions options, List<String> flags) {
        return new RollReports(context, options, options.oversight().userOn(context.fleet()), flags);
    }

    /** That of an abort or a pause. */
    Report withoutSteps(String id, List<Report.Entry> entries, List<String> warnings) {
        return new Report(
                id,
                context.clock().instant().truncatedTo(ChronoUnit.SECONDS),
                user,
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                entries,
                null,
                warnings,
                "",
                List.of(),
                null,
                RecordedOptions.NONE,
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    /** That of a process which does not drive the roll: what it would do if planned, and otherwise that it has done nothing. */
    Outcome undriven(RollSummary summary, boolean planned, Instant time) {
        Details details = new Details(summary.warnings(planned), List.of(), List.of(), List.of(), Optional.empty());
        return new Outcome(
                report(History.idAt(time), time, summary, planned ? summary.planned() : summary.done(), details),
                summary.steps().refusal().isPresent() ? List.of() : summary.clusters(!planned),
                false,
                summary.steps().refusal());
    }

    Report report(String id, Instant time, RollSummary summary, List<Report.Entry> entries, Details details) {
        RollTimeline timeline = summary.timeline();
        RollLog log = timeline.log(flags, details.session());
        // The forecast of a step that was taken up halfway has only what was left of it.
        Map<Integer, Report.Step> steps = new TreeMap<>(summary.steps().steps());
        details.earlier()
                .forEach(whole -> steps.merge(
                        whole.number(), whole, (rest, same) -> rest.refusal().isEmpty() ? whole : rest));
        return new Report(
                id,
                time.truncatedTo(ChronoUnit.SECONDS),
                user,
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                entries,
                null,
                details.warnings().stream().distinct().toList(),
                summary.steps().refusal().map(Refusal::message).orElse(""),
                details.moves(),
                options.oversight().approval(),
                options.terms(),
                List.copyOf(steps.values()),
                timeline.copiesWith(details.copies()),
                log.probes(),
                log);
    }
}
