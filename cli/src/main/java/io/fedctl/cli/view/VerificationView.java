package io.fedctl.cli.view;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import io.fedctl.patch.history.Verification;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A past run's workloads for people: as approved, as predicted and as they are. */
final class VerificationView {
    private static final List<String> HEADINGS =
            List.of("RESULT", "WORKLOAD", "APPROVED", "PREDICTED", "ACTUAL", "WHY");

    private VerificationView() {}

    /** Which approval a run carried out, and whose; empty if none. */
    static String approvalOf(Report report) {
        Report.Approval approval = report.approval();
        return approval == null
                ? ""
                : approval.id() + " by " + approval.user()
                        + (approval.acceptNewImpact() ? ", with --accept-new-impact" : "");
    }

    static void print(Verification verification, Page page) {
        facts(verification).forEach(fact -> page.line("%-10s%s".formatted(fact.get(0) + ":", fact.get(1))));
        page.line("");
        if (!verification.rows().isEmpty()) {
            Table table = new Table(HEADINGS);
            for (Verification.Row row : verification.rows()) {
                table.add(row.differs() ? Colour.RED : Colour.PLAIN, cells(verification, row));
            }
            table.fit(page);
            page.line("");
        }
        page.line(verification.holds() ? Colour.GREEN : Colour.BOLD, summary(verification));
    }

    static void markdown(Verification verification, MarkdownWriter markdown) {
        markdown.title("fedctl verification of " + verification.report().id());
        markdown.bold(summary(verification));
        markdown.table(List.of("Field", "Value"), facts(verification));
        if (!verification.rows().isEmpty()) {
            markdown.table(
                    MarkdownWriter.capitalised(HEADINGS),
                    verification.rows().stream().map(row -> cells(verification, row)));
        }
    }

    private static String summary(Verification verification) {
        List<Verification.Row> rows = verification.rows();
        long differing = rows.stream().filter(Verification.Row::differs).count();
        long down = rows.stream()
                .filter(row -> !row.differs() && !row.trouble().isEmpty())
                .count();
        return (verification.holds() ? "Verified: " : "Not verified: ")
                + (verification.report().succeeded() ? "" : "the run did not succeed, and ")
                + differing + " of " + Words.count(rows.size(), "workload")
                + (differing == 1 ? " differs." : " differ.")
                + (down == 0 ? "" : " Stranded, as predicted: " + down + ".");
    }

    private static List<String> cells(Verification verification, Verification.Row row) {
        String absent = verification.reopened().isEmpty() ? "gone" : "-";
        return List.of(
                row.differs() ? "DIFFERS" : "ok",
                row.workload().toString(),
                cell(row.approved()),
                cell(row.predicted()),
                row.actual() == null ? absent : placement(row.actual()),
                Stream.concat(row.differences().stream(), Stream.of(row.trouble()))
                        .filter(each -> !each.isEmpty())
                        .collect(joining("; ")));
    }

    private static String cell(@Nullable Prediction prediction) {
        if (prediction == null) {
            return "-";
        }
        return (prediction.verdict() == Verdict.UNKNOWN ? "?" : placement(prediction.finalPlacement()))
                + (prediction.later() == null ? "" : ",LATER")
                + ImpactView.danger(prediction);
    }

    private static String placement(Placement placement) {
        return placement.toString().replace(", ", ",");
    }

    private static Stream<List<String>> facts(Verification verification) {
        Report report = verification.report();
        return Stream.of(
                        List.of("Run", report.id() + " by " + report.user()),
                        List.of("Fleet", report.origin().toString()),
                        List.of("Command", "fedctl " + Words.shell(report.command())),
                        List.of("Reason", report.reason()),
                        List.of("Approval", approvalOf(report)),
                        List.of("Outcome", report.outcome() + (report.isReal() ? "" : " (dry run)")),
                        List.of(
                                "Checked",
                                verification.time()
                                        + (verification.reopened().isEmpty()
                                                ? ""
                                                : ", by what the run recorded; open again: "
                                                        + Words.some(verification.reopened()))))
                .filter(row -> !row.get(1).isEmpty());
    }
}
