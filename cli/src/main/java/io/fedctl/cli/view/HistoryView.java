package io.fedctl.cli.view;

import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.history.Archive;
import java.util.List;
import java.util.stream.Stream;

/** The runs in the history, for people. */
public final class HistoryView {
    static final String ONLY_PREDICTED =
            "The run did not finish, so its impact is only a prediction, and not what happened.";

    private static final List<String> HEADINGS =
            List.of("ID", "TIME", "USER", "CONTEXT", "OUTCOME", "REASON", "COMMAND");

    private HistoryView() {}

    /** Prints some runs in a format. For a table, each is dropped once its row is made. */
    public static void printList(Stream<Archive.Listed> runs, Format format, boolean headings, Terminal terminal) {
        Page page = terminal.out();
        if (format == Format.NAME) {
            runs.forEach(run -> page.line(run.outline().id()));
            return;
        }
        if (format.isDocument()) {
            List<Report> reports =
                    runs.flatMap(run -> run.whole().get().stream()).toList();
            Listings.printList("v1", "List", Json.lazyArray(reports, ReportJson::toJson), format, page);
            return;
        }
        List<List<String>> rows = runs.map(run -> cells(run.outline())).toList();
        if (rows.isEmpty()) {
            terminal.status("No runs found.");
            return;
        }
        Table.of(headings ? HEADINGS : List.of(), rows.stream()).print(page);
    }

    static void printHead(Report report, Page page) {
        page.line("Run:      " + report.id());
        page.line("Time:     " + report.time());
        page.line("User:     " + report.user());
        page.line("Fleet:    " + report.origin());
        page.line("Command:  fedctl " + Words.shell(report.command()));
        if (!report.reason().isEmpty()) {
            page.line("Reason:   " + report.reason());
        }
        if (report.approval() != null) {
            page.line("Approval: " + VerificationView.approvalOf(report));
        }
        page.line("Outcome:  " + report.outcome());
        page.line("");
    }

    /** Whether a run was meant to have an impact, and did not get through. */
    static boolean isUnfulfilled(Report report) {
        return report.isReal() && report.impact() != null && !report.succeeded();
    }

    private static List<String> cells(Report report) {
        return List.of(
                report.id(),
                report.time().toString(),
                report.user(),
                report.origin().offline()
                        ? report.origin().file()
                        : report.origin().context(),
                report.outcome(),
                report.reason(),
                Words.shell(report.command()));
    }
}
