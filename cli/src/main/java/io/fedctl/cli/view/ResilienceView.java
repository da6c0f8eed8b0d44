package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What each outage would do, for people: a row each, and then the workloads in trouble. */
public final class ResilienceView {
    private static final int MOST_NAMES = 8;
    private static final int MOST_CAUSES = 4;

    private ResilienceView() {}

    public static void print(Resilience resilience, TextLayout layout) {
        Table table = new Table(headings(resilience), true);
        resilience
                .outages()
                .forEach(outage -> table.add(cells(outage).stream()
                        .map(text -> new Table.Cell(text, colour(outage)))
                        .toList()));
        table.fit(layout);
        layout.line("");
        for (Resilience.Outage outage : resilience.outages()) {
            List<List<Prediction>> causes = List.copyOf(troubled(outage)
                    .collect(groupingBy(each -> List.of(label(each), why(each)), LinkedHashMap::new, toList()))
                    .values());
            if (!causes.isEmpty()) {
                layout.paragraph(0, Colour.BOLD, "Without " + outage.name() + ":");
                int most = layout.isTerminal() ? MOST_CAUSES : causes.size();
                causes.stream().limit(most).forEach(alike -> print(alike, layout));
                if (causes.size() > most) {
                    layout.paragraph(
                            2,
                            Colour.DIM,
                            "and "
                                    + causes.stream()
                                            .skip(most)
                                            .mapToInt(List::size)
                                            .sum() + " more; piped, this lists them all");
                }
                layout.line("");
            }
        }
        resilience.caveats().forEach(caveat -> layout.paragraph(0, Colour.DIM, caveat));
        layout.paragraph(0, Colour.BOLD, summary(resilience));
    }

    public static void markdown(Resilience resilience, TextLayout layout) {
        MarkdownWriter markdown = new MarkdownWriter(layout);
        layout.line("## fedctl resilience by " + resilience.by());
        markdown.paragraph("**" + summary(resilience) + "**");
        markdown.table(
                MarkdownWriter.capitalised(headings(resilience)),
                resilience.outages().stream().map(ResilienceView::cells));
        for (Resilience.Outage outage : resilience.outages()) {
            if (troubled(outage).findAny().isPresent()) {
                markdown.paragraph("### Without " + MarkdownWriter.escape(outage.name()));
                markdown.table(
                        MarkdownWriter.capitalised(ImpactView.HEADINGS),
                        troubled(outage).map(ImpactView::cells));
            }
        }
        resilience.caveats().forEach(caveat -> markdown.paragraph(MarkdownWriter.escape(caveat)));
    }

    private static void print(List<Prediction> alike, TextLayout layout) {
        Prediction first = alike.get(0);
        layout.entry(
                first.stranded() ? Colour.RED : Colour.YELLOW,
                "  " + label(first),
                Names.of(
                        alike.stream().map(Prediction::workload).toList(),
                        layout.isTerminal() ? MOST_NAMES : alike.size()));
        layout.paragraph(label(first).length() + 4, Colour.PLAIN, why(first));
    }

    private static List<String> headings(Resilience resilience) {
        return List.of(
                "LOST " + resilience.by().name(), "WORKLOADS", "STRANDED", "AT RISK", "UNKNOWN", "TIGHTEST ROOM");
    }

    private static List<String> cells(Resilience.Outage outage) {
        return List.of(
                outage.name()
                        + (outage.clusters().equals(List.of(outage.name()))
                                ? ""
                                : " (" + Words.count(outage.clusters().size(), "cluster") + ")"),
                Integer.toString(outage.impact().predictions().size()),
                Integer.toString(outage.stranded().size()),
                Integer.toString(outage.atRisk().size()),
                Integer.toString(outage.unknown().size()),
                outage.tightest()
                        .map(room -> room.cluster() + " " + room.resource() + " "
                                + Bar.percent(Usage.after(room).share()) + ", " + ImpactView.left(room))
                        .orElse("nothing arrives"));
    }

    private static String summary(Resilience resilience) {
        List<Resilience.Outage> all = resilience.outages();
        List<String> findings = new ArrayList<>();
        add(findings, all, Resilience.Outage::stranded, "would strand a workload");
        add(findings, all, Resilience.Outage::atRisk, "would put a workload at risk");
        add(findings, all, Resilience.Outage::unknown, "cannot be judged in full");
        return findings.isEmpty()
                ? "Any one " + resilience.by() + " can be lost with no workload stranded or at risk."
                : "Of " + Words.count(all.size(), "outage") + ", " + String.join(", ", findings) + ".";
    }

    private static void add(
            List<String> findings,
            List<Resilience.Outage> outages,
            Function<Resilience.Outage, List<Workload.Id>> struck,
            String finding) {
        long count =
                outages.stream().filter(each -> !struck.apply(each).isEmpty()).count();
        if (count > 0) {
            findings.add(count + " " + finding);
        }
    }

    private static Stream<Prediction> troubled(Resilience.Outage outage) {
        return outage.impact().predictions().stream()
                .filter(each -> each.stranded() || !each.risks().isEmpty() || each.verdict() == Verdict.UNKNOWN);
    }

    private static String label(Prediction prediction) {
        return prediction.stranded() ? "STRANDED" : prediction.risks().isEmpty() ? "unknown " : "AT RISK ";
    }

    /** That the outage evicts it goes without saying. */
    private static String why(Prediction prediction) {
        return prediction.stranded() || prediction.risks().isEmpty()
                ? prediction.why().replaceFirst("^does not tolerate [^;]*; ", "")
                : prediction.risks().stream().map(Risk::toString).collect(joining("; "));
    }

    private static Colour colour(Resilience.Outage outage) {
        return !outage.stranded().isEmpty()
                ? Colour.RED
                : troubled(outage).findAny().isPresent() ? Colour.YELLOW : Colour.PLAIN;
    }
}
