package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** What each outage would do, for people: a row each, and then the workloads in trouble. */
final class ResilienceView {
    private static final int MOST_NAMES = 8;
    private static final int MOST_CAUSES = 4;

    private ResilienceView() {}

    static void print(Resilience resilience, Page page) {
        Table table = new Table(headings(resilience));
        resilience.outages().forEach(outage -> table.add(ImpactView.colour(outage.impact()), cells(outage)));
        table.fit(page);
        page.line("");
        for (Resilience.Outage outage : resilience.outages()) {
            List<List<Prediction>> causes = List.copyOf(ImpactView.troubled(outage.impact())
                    .collect(groupingBy(each -> List.of(label(each), why(each)), LinkedHashMap::new, toList()))
                    .values());
            if (!causes.isEmpty()) {
                page.paragraph(0, Colour.BOLD, "Without " + outage.name() + ":");
                int most = page.isTerminal() ? MOST_CAUSES : causes.size();
                causes.stream().limit(most).forEach(alike -> print(alike, page));
                int rest = causes.stream().skip(most).mapToInt(List::size).sum();
                if (rest > 0) {
                    page.paragraph(2, Colour.DIM, "and " + rest + " more; piped, this lists them all");
                }
                page.line("");
            }
        }
        resilience.caveats().forEach(caveat -> page.paragraph(0, Colour.DIM, caveat));
        page.paragraph(0, Colour.BOLD, summary(resilience));
    }

    static void markdown(Resilience resilience, MarkdownWriter markdown) {
        markdown.title("fedctl resilience by " + resilience.by());
        markdown.bold(summary(resilience));
        markdown.table(
                MarkdownWriter.capitalised(headings(resilience)),
                resilience.outages().stream().map(ResilienceView::cells));
        for (Resilience.Outage outage : resilience.outages()) {
            List<Prediction> troubled = ImpactView.troubled(outage.impact()).toList();
            if (!troubled.isEmpty()) {
                markdown.section("Without " + outage.name());
                ImpactView.markdown(troubled, markdown);
            }
        }
        resilience.caveats().forEach(markdown::text);
    }

    private static void print(List<Prediction> alike, Page page) {
        Prediction first = alike.get(0);
        page.entry(
                first.stranded() ? Colour.RED : Colour.YELLOW,
                "  " + label(first),
                Names.of(
                        alike.stream().map(Prediction::workload).toList(),
                        page.isTerminal() ? MOST_NAMES : alike.size()));
        page.paragraph(label(first).length() + 4, Colour.PLAIN, why(first));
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
                ImpactView.describeTightest(outage.impact()));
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

    private static String label(Prediction prediction) {
        return prediction.stranded() ? "STRANDED" : prediction.risks().isEmpty() ? "unknown " : "AT RISK ";
    }

    /** That the outage evicts it goes without saying. */
    private static String why(Prediction prediction) {
        return ImpactView.whyTroubled(prediction).replaceFirst("^does not tolerate [^;]*; ", "");
    }
}
