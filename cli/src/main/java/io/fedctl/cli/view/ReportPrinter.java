package io.fedctl.cli.view;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.run.Outcome;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints what a run did: results on stdout in the chosen format, and problems on stderr.
 *
 * @param diff whether to show the changes as diffs
 * @param impact whether to show the impact, if the report has one
 */
public record ReportPrinter(Terminal terminal, Format format, boolean diff, boolean impact) {
    /** Prints a run that has just ended. */
    public void print(Outcome outcome) {
        Report report = outcome.report();
        if (format.isDocument()) {
            objects(outcome.objects());
        } else {
            results(report);
        }
        details(report);
        problems(report);
        if (terminal.ttys().err() && report.changes().size() > 1) {
            terminal.status(report.outcome() + suffix(report) + " in " + report.origin()
                    + (outcome.recorded() ? "; run " + report.id() : ""));
        }
        CopyView.pauses(report.copies()).ifPresent(terminal::status);
        probes(report).forEach(terminal::status);
    }

    /**
     * Prints an impact before the run that it is of: in full if it was asked for, and otherwise only what deserves a
     * warning. Returns the printer for the rest of that run.
     */
    public ReportPrinter printAhead(Impact ahead) {
        if (impact) {
            Page page = format == Format.TEXT ? terminal.out() : terminal.err();
            ImpactView.print(ahead, page);
            page.line("");
            terminal.flush();
        } else if (!ahead.predictions().isEmpty()) {
            terminal.status("Impact: " + ImpactView.summary(ahead));
            ahead.predictions().stream()
                    .filter(each -> !each.stranded())
                    .forEach(each -> Stream.concat(each.risks().stream().map(Risk::toString), each.shrinking().stream())
                            .forEach(why -> terminal.warning(each.workload() + ": " + why)));
        }
        return new ReportPrinter(terminal, format, diff, false);
    }

    /** Prints the drift that a dry run found: as {@link #print}, without a line for each object. */
    public void printDrift(Outcome outcome) {
        if (format != Format.TEXT) {
            print(outcome);
            return;
        }
        new ReportPrinter(terminal, format, true, impact).details(outcome.report());
        problems(outcome.report());
    }

    /** Prints that a roll was forgotten or asked to pause, in these words. */
    public void printSteering(Outcome outcome, String what) {
        Report report = outcome.report();
        if (format != Format.TEXT) {
            print(outcome);
            return;
        }
        if (!report.changes().isEmpty()) {
            terminal.out()
                    .line("roll " + Words.quote(report.reason()) + " " + what + (report.isReal() ? "" : " (dry run)"));
        }
        report.warnings().forEach(terminal::warning);
    }

    /** Prints a roll and, if it has stopped, how to go on with it: with these words, as they were typed. */
    public void printRoll(Outcome outcome, List<String> words) {
        Report report = outcome.report();
        print(outcome);
        if (report.isPaused()) {
            (format == Format.TEXT ? terminal.out() : terminal.err())
                    .line("roll " + Words.quote(report.reason()) + " paused: "
                            + requireNonNull(report.roll())
                                    .pause()
                                    .orElseThrow()
                                    .why());
            terminal.flush();
        }
        if (report.isReal() && !report.succeeded() && !outcome.wasRefused()) {
            terminal.status("To go on: fedctl " + Words.shell(words));
            terminal.status("To abort: fedctl roll --abort --reason " + Words.shell(List.of(report.reason())));
        }
    }

    /** Prints a run from the history, which has no objects: JSON and YAML give the report itself. */
    public void printStored(Report report) {
        Page out = terminal.out();
        if (format.isDocument()) {
            format.print(ReportJson.toJson(report), out);
        } else if (format == Format.TEXT) {
            HistoryView.printHead(report, out);
            report.changes()
                    .forEach(entry -> out.line(entry.ref() + " " + entry.result()
                            + (entry.error().isEmpty() ? "" : ": " + entry.error())));
            report.moves()
                    .forEach(move -> out.line(move.workload() + " " + move.outcome() + ": "
                            + move.before() + " to " + move.after().toString()
                            + (move.why().isEmpty() ? "" : " (" + move.why() + ")")));
            probes(report).forEach(out::line);
            if (HistoryView.isUnfulfilled(report)) {
                out.line(HistoryView.ONLY_PREDICTED);
            }
            details(report);
        } else {
            results(report);
        }
    }

    private void results(Report report) {
        Page out = terminal.out();
        Stream<Report.Entry> done =
                report.changes().stream().filter(entry -> entry.result().isSuccess());
        switch (format) {
            case REPORT -> Format.JSON.print(ReportJson.toJson(report), out);
            case MARKDOWN ->
                new TicketView(report.isReal() ? report.ofWholeRoll() : report, new MarkdownWriter(out)).print();
            case NAME -> done.forEach(entry -> out.line(entry.ref().toString()));
            case PATCH ->
                done.forEach(entry -> out.line(entry.patch().isMissingNode() ? "{}" : Json.compact(entry.patch())));
            default -> done.forEach(entry -> out.line(entry.ref() + " " + entry.result() + suffix(report)));
        }
    }

    /** One document after another, as kubectl's changing commands print them. */
    private void objects(List<Resource> objects) {
        for (int i = 0; i < objects.size(); i++) {
            terminal.out().verbatim(i > 0 && format == Format.YAML ? "---\n" : "");
            format.print(Listings.forPrinting(objects.get(i)), terminal.out());
        }
    }

    /** Beside output for programs, the diff and the impact go to stderr. Markdown has both already. */
    private void details(Report report) {
        if (format == Format.MARKDOWN) {
            return;
        }
        Page page = format == Format.TEXT ? terminal.out() : terminal.err();
        terminal.flush();
        if (format != Format.REPORT) {
            CopyView.print(report.copies(), page);
        }
        if (diff) {
            Diff.print(report, page);
        }
        if (!report.steps().isEmpty()
                && format != Format.REPORT
                && (impact || !report.isReal() || !report.refusal().isEmpty())) {
            RollView.print(report.steps(), impact, page);
        }
        if (report.impact() != null
                && format != Format.REPORT
                && (impact || !report.refusal().isEmpty())) {
            page.verbatim(report.refusal().isEmpty() || diff ? "\n" : "");
            ImpactView.print(report.impact(), page);
        }
    }

    private void problems(Report report) {
        report.warnings().forEach(terminal::warning);
        for (Report.Entry entry : report.changes()) {
            if (entry.result() == Result.SKIPPED
                    && report.refusal().isEmpty()
                    && report.steps().isEmpty()
                    && report.roll() == null) {
                terminal.status(entry.ref() + " skipped, not changed: " + entry.error());
            } else if (entry.result() == Result.UNKNOWN) {
                terminal.error(entry.ref() + " unknown, it may or may not have been changed: " + entry.error());
            } else if (entry.result() != Result.SKIPPED && !entry.error().isEmpty()) {
                terminal.error(entry.error() + (namesItsObject(entry) ? "" : " (" + entry.ref() + ")"));
            }
        }
    }

    private static Stream<String> probes(Report report) {
        return report.probes().stream().map(probe -> "probe " + probe.url() + ": " + probe.summary());
    }

    private static boolean namesItsObject(Report.Entry entry) {
        String name = entry.ref().name();
        return Stream.of(
                        Words.quote(name),
                        entry.ref().toString(),
                        entry.ref().type().singular() + " " + name)
                .anyMatch(entry.error()::contains);
    }

    private static String suffix(Report report) {
        return switch (report.dryRun()) {
            case CLIENT -> " (dry run)";
            case SERVER -> " (server dry run)";
            case NONE -> report.origin().offline() ? " (offline)" : "";
        };
    }

    /** Shows a planned change on stderr, and ends with the question. */
    public void ask(Report planned) {
        Page page = terminal.err();
        terminal.flush();
        Diff.print(planned, page);
        if (planned.impact() != null) {
            page.line("");
            ImpactView.print(planned.impact(), page);
        }
        if (!planned.steps().isEmpty()) {
            RollView.print(planned.steps(), false, page);
        }
        planned.warnings().forEach(terminal::warning);
        page.line("");
        page.line("In " + planned.origin() + ", the result would be: " + planned.outcome() + ".");
        page.verbatim("Go on? [y/N] ");
        terminal.flush();
    }
}
