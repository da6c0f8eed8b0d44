package io.fedctl.cli.view;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** A report for a change ticket. */
final class Markdown extends MarkdownWriter {
    private Markdown(Page page) {
        super(page);
    }

    static void print(Report report, Page page) {
        Markdown markdown = new Markdown(page);
        markdown.head(report);
        markdown.changes(report);
        markdown.copies(report.copies());
        if (!report.probes().isEmpty()) {
            markdown.paragraph("### Probes");
            markdown.table(
                    List.of("URL", "Answers"),
                    report.probes().stream().map(probe -> List.of(probe.url(), probe.summary())));
        }
        if (report.roll() != null) {
            new TimelineView(report.roll(), page).print();
        }
        if (report.steps().isEmpty() && report.roll() == null) {
            markdown.impact(report);
        } else if (!report.steps().isEmpty()) {
            RollView.markdown(report.steps(), page);
        }
        if (!report.warnings().isEmpty()) {
            markdown.paragraph("### Warnings");
            page.line("");
            report.warnings().forEach(warning -> page.line("- " + escape(warning)));
        }
    }

    private void head(Report report) {
        page.line("## fedctl " + (report.isReal() ? "change" : "dry run") + " " + escape(report.id()));
        paragraph(
                report.isReal()
                        ? "This change was run: " + report.outcome() + "."
                        : "**Nothing was changed.** The result would be: " + report.outcome() + ".");
        if (!report.refusal().isEmpty()) {
            paragraph("**Refused by a gate:** " + escape(report.refusal()) + ".");
        }
        if (HistoryView.isUnfulfilled(report)) {
            paragraph("**" + HistoryView.ONLY_PREDICTED + "**");
        } else if (report.impact() != null) {
            paragraph("**Impact:** " + ImpactView.summary(report.impact()));
        }
        code("sh", List.of("fedctl " + Words.shell(report.command())));
        String mode = report.dryRun() == DryRun.NONE ? "no" : report.dryRun().toString();
        table(
                List.of("Field", "Value"),
                Stream.of(
                                List.of("Time", report.time().toString()),
                                List.of("User", report.user()),
                                List.of("Context", report.origin().context()),
                                List.of("Server", report.origin().server()),
                                List.of("Dry run", mode + (report.origin().offline() ? ", offline" : "")),
                                List.of("Reason", report.reason()),
                                List.of(
                                        "Options",
                                        report.roll() == null
                                                ? ""
                                                : Words.shell(report.roll().flags())),
                                List.of("Approval", VerificationView.approvalOf(report)))
                        .filter(row -> !row.get(1).isEmpty()));
    }

    private void changes(Report report) {
        paragraph("### Changes");
        table(
                List.of("Object", "Result", "Problem"),
                report.changes().stream()
                        .map(entry ->
                                List.of(entry.ref().toString(), entry.result().toString(), entry.error())));
        code("diff", Diff.lines(report).toList());
        if (!report.moves().isEmpty()) {
            paragraph("### Moves");
            table(
                    List.of("Workload", "Outcome", "Before", "After", "Why"),
                    report.moves().stream()
                            .map(move -> List.of(
                                    move.workload().toString(),
                                    move.outcome().toString(),
                                    move.before().toString(),
                                    move.after().toString(),
                                    move.why())));
        }
    }

    private void copies(List<DataCopy> copies) {
        CopyView.pauses(copies).ifPresent(pauses -> {
            paragraph("### Data");
            paragraph(escape(pauses) + ".");
            table(capitalised(CopyView.HEADINGS), CopyView.rows(copies));
        });
    }

    private void impact(Report report) {
        Impact impact = report.impact();
        boolean unfulfilled = HistoryView.isUnfulfilled(report);
        paragraph(unfulfilled ? "### Predicted impact" : "### Impact");
        if (impact == null) {
            paragraph("Not computed. Add `--impact` to see what happens to the workloads.");
            return;
        }
        if (unfulfilled) {
            paragraph("What follows was to happen if the run had finished.");
        } else {
            code("mermaid", Flows.diagram(impact));
        }
        if (impact.predictions().isEmpty()) {
            paragraph("No workload is affected.");
        } else {
            table(
                    capitalised(ImpactView.HEADINGS),
                    impact.predictions().stream().map(ImpactView::cells));
        }
        if (!impact.room().isEmpty()) {
            table(capitalised(ImpactView.ROOM_HEADINGS), impact.room().stream().map(ImpactView::cells));
        }
        List<String> remedies = ImpactView.remedies(impact);
        if (!remedies.isEmpty()) {
            paragraph("To keep an evicted workload where it is, first run its line:");
            code("sh", remedies);
        }
        impact.caveats().forEach(caveat -> paragraph(escape(caveat)));
    }
}
