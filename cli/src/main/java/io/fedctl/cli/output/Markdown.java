package io.fedctl.cli.output;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report for a change ticket. Text from users and servers is escaped, so it never becomes markup. */
final class Markdown {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|#~&$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final Page page;

    private Markdown(Page page) {
        this.page = page;
    }

    static void print(Report report, Page page) {
        Markdown markdown = new Markdown(page);
        markdown.head(report);
        markdown.changes(report);
        markdown.impact(report.impact());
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
        if (report.impact() != null) {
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
                                List.of("Reason", report.reason()))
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
                                    Placements.describe(move.before()),
                                    Placements.describe(move.after()),
                                    move.why())));
        }
    }

    private void impact(@Nullable Impact impact) {
        paragraph("### Impact");
        if (impact == null) {
            paragraph("Not computed. Add `--impact` to see what happens to the workloads.");
            return;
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

    private void paragraph(String markup) {
        page.line("");
        page.line(markup);
    }

    private void table(List<String> headings, Stream<List<String>> rows) {
        paragraph(row(headings));
        page.line("|" + "---|".repeat(headings.size()));
        rows.map(Markdown::row).forEach(page::line);
    }

    /** The fence is longer than any run of backticks inside it. */
    private void code(String language, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        int longest = lines.stream()
                .flatMap(line -> BACKTICKS.matcher(line).results())
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        paragraph(fence + language);
        lines.forEach(page::line);
        page.line(fence);
    }

    private static String row(List<String> cells) {
        return cells.stream().map(Markdown::escape).collect(joining(" | ", "| ", " |"));
    }

    private static String escape(String text) {
        return MARKUP.matcher(Page.printable(text)).replaceAll("\\\\$0");
    }

    private static List<String> capitalised(List<String> headings) {
        return headings.stream()
                .map(each -> each.charAt(0) + each.substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }
}
