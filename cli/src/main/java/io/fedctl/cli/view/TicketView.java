package io.fedctl.cli.view;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** A Report in Markdown, for a change ticket. */
record TicketView(Report report, MarkdownWriter markdown) {
    void print() {
        head();
        changes();
        moves();
        CopyView.pauses(report.copies()).ifPresent(pauses -> {
            markdown.section("Data");
            markdown.text(pauses + ".");
            markdown.table(MarkdownWriter.capitalised(CopyView.HEADINGS), CopyView.rows(report.copies()));
        });
        if (!report.probes().isEmpty()) {
            markdown.section("Probes");
            markdown.table(
                    List.of("URL", "Answers"),
                    report.probes().stream().map(probe -> List.of(probe.url(), probe.summary())));
        }
        if (report.roll() != null) {
            new TimelineView(report.roll()).print(markdown);
        }
        if (!report.steps().isEmpty()) {
            RollView.markdown(report.steps(), markdown);
        } else if (report.roll() == null) {
            impact();
        }
        if (!report.warnings().isEmpty()) {
            markdown.section("Warnings");
            markdown.list(report.warnings());
        }
    }

    private void head() {
        markdown.title("fedctl " + (report.isReal() ? "change " : "dry run ") + report.id());
        markdown.paragraph(
                report.isReal()
                        ? "This change was run: " + report.outcome() + "."
                        : "**Nothing was changed.** The result would be: " + report.outcome() + ".");
        if (!report.refusal().isEmpty()) {
            markdown.labelled("Refused by a gate", report.refusal() + ".");
        }
        if (HistoryView.isUnfulfilled(report)) {
            markdown.bold(HistoryView.ONLY_PREDICTED);
        } else if (report.impact() != null) {
            markdown.labelled("Impact", ImpactView.summary(report.impact()));
        }
        markdown.code("sh", List.of("fedctl " + Words.shell(report.command())));
        String mode = report.dryRun() == DryRun.NONE ? "no" : report.dryRun().toString();
        String options = report.roll() == null ? "" : Words.shell(report.roll().flags());
        Stream<List<String>> fields = Stream.of(
                List.of("Time", report.time().toString()),
                List.of("User", report.user()),
                List.of("Context", report.origin().context()),
                List.of("Server", report.origin().server()),
                List.of("Dry run", mode + (report.origin().offline() ? ", offline" : "")),
                List.of("Reason", report.reason()),
                List.of("Options", options),
                List.of("Approval", VerificationView.approvalOf(report)));
        markdown.table(
                List.of("Field", "Value"), fields.filter(row -> !row.get(1).isEmpty()));
    }

    private void changes() {
        markdown.section("Changes");
        markdown.table(
                List.of("Object", "Result", "Problem"),
                report.changes().stream()
                        .map(entry ->
                                List.of(entry.ref().toString(), entry.result().toString(), entry.error())));
        markdown.code("diff", Diff.lines(report).toList());
    }

    private void moves() {
        if (!report.moves().isEmpty()) {
            markdown.section("Moves");
            markdown.table(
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

    private void impact() {
        Impact impact = report.impact();
        boolean unfulfilled = HistoryView.isUnfulfilled(report);
        markdown.section(unfulfilled ? "Predicted impact" : "Impact");
        if (impact == null) {
            markdown.paragraph("Not computed. Add `--impact` to see what happens to the workloads.");
            return;
        }
        if (unfulfilled) {
            markdown.text("What follows was to happen if the run had finished.");
        } else {
            markdown.code("mermaid", Flows.diagram(impact));
        }
        ImpactView.markdown(impact.predictions(), markdown);
        if (!impact.room().isEmpty()) {
            markdown.table(
                    MarkdownWriter.capitalised(ImpactView.ROOM_HEADINGS),
                    impact.room().stream().map(ImpactView::cells));
        }
        List<String> remedies = ImpactView.remedies(impact);
        if (!remedies.isEmpty()) {
            markdown.text("To keep an evicted workload where it is, first run its line:");
            markdown.code("sh", remedies);
        }
        impact.caveats().forEach(markdown::text);
    }
}
