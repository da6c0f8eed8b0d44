package io.fedctl.cli.view;

import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** The runs in the history, for people. */
public final class HistoryView {
    static final String ONLY_PREDICTED =
            "The run did not finish, so its impact is only a prediction, and not what happened.";

    private HistoryView() {}

    /** Prints a row a run, and says how many there were. Each report is dropped once its row is made. */
    public static int printList(Stream<Report> reports, boolean headings, Page page) {
        Table table = new Table(List.of("ID", "TIME", "USER", "CONTEXT", "OUTCOME", "REASON", "COMMAND"), headings);
        List<List<Table.Cell>> rows = reports.map(report -> Stream.of(
                                report.id(),
                                report.time().toString(),
                                report.user(),
                                place(report),
                                report.outcome(),
                                report.reason(),
                                Words.shell(report.command()))
                        .map(Table.Cell::of)
                        .toList())
                .toList();
        if (!rows.isEmpty()) {
            rows.forEach(table::add);
            table.print(page.layout());
        }
        return rows.size();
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

    private static String place(Report report) {
        return report.origin().offline()
                ? report.origin().file()
                : report.origin().context();
    }
}
