package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A roll's steps for people: their order, what each does to the workloads, and how tight it gets. */
final class RollView {
    private static final List<String> HEADINGS =
            List.of("STEP", "CLUSTERS", "WORKLOADS", "STRANDED", "AT RISK", "TIGHTEST ROOM");
    private static final String HOME = "On the way home";

    private static final int MOST_NAMES = 8;
    private static final int MOST_CAUSES = 4;
    /** A longer chain is drawn in rows of this many. */
    private static final int STEPS_A_ROW = 5;

    private RollView() {}

    /** Prints a row a step, and then the workloads in trouble or, if asked for, each step's whole impact. */
    static void print(List<Report.Step> steps, boolean whole, Page page) {
        Table table = new Table(HEADINGS);
        steps.forEach(step -> table.add(colour(step), cells(step)));
        page.line("");
        table.fit(page);
        page.line("");
        for (Report.Step step : steps) {
            if (whole || colour(step) != Colour.PLAIN) {
                page.paragraph(
                        0,
                        Colour.BOLD,
                        title(step) + (step.refusal().isEmpty() ? ":" : " is refused: " + step.refusal()));
                if (whole) {
                    ImpactView.print(step.impact(), page);
                } else {
                    printTrouble(step.impact(), "", page);
                }
                if (whole && !step.restore().predictions().isEmpty()) {
                    page.line("");
                    page.paragraph(0, Colour.BOLD, HOME + ":");
                    ImpactView.print(step.restore(), page);
                } else {
                    printTrouble(step.restore(), "on the way home, ", page);
                }
                page.line("");
            }
        }
        if (!whole) {
            caveats(steps).forEach(caveat -> page.paragraph(0, Colour.DIM, caveat));
        }
        page.paragraph(0, Colour.BOLD, summary(steps));
    }

    static void markdown(List<Report.Step> steps, MarkdownWriter markdown) {
        markdown.section("Steps");
        markdown.bold(summary(steps));
        markdown.code("mermaid", diagram(steps));
        markdown.table(MarkdownWriter.capitalised(HEADINGS), steps.stream().map(RollView::cells));
        for (Report.Step step : steps) {
            markdown.section(title(step));
            if (!step.refusal().isEmpty()) {
                markdown.labelled("Refused", step.refusal() + ".");
            }
            ImpactView.markdown(step.impact().predictions(), markdown);
            if (!step.restore().predictions().isEmpty()) {
                markdown.text(HOME + ":");
                ImpactView.markdown(step.restore().predictions(), markdown);
            }
        }
        caveats(steps).forEach(markdown::text);
    }

    private static List<String> diagram(List<Report.Step> steps) {
        List<String> lines = new ArrayList<>(List.of("flowchart TB"));
        for (int start = 0; start < steps.size(); start += STEPS_A_ROW) {
            List<Report.Step> row = steps.subList(start, Math.min(start + STEPS_A_ROW, steps.size()));
            lines.add("  subgraph row" + start + " [\" \"]");
            lines.add("    direction LR");
            row.forEach(step -> lines.add("    step" + step.number()
                    + Flows.node(title(step) + ", "
                            + Words.count(step.impact().predictions().size(), "workload"))));
            IntStream.range(1, row.size())
                    .forEach(index -> lines.add("    step" + row.get(index - 1).number() + " --> step"
                            + row.get(index).number()));
            lines.add("  end");
            if (start > 0) {
                lines.add("  row" + (start - STEPS_A_ROW) + " --> row" + start);
            }
        }
        steps.stream()
                .filter(step -> colour(step) != Colour.PLAIN)
                .forEach(step -> lines.add("  style step" + step.number() + " stroke:"
                        + (colour(step) == Colour.RED ? "#d00" : "#e90") + ",stroke-width:2px"));
        return lines;
    }

    private static void printTrouble(Impact impact, String when, Page page) {
        Map<String, List<Workload.Id>> causes = ImpactView.troubled(impact)
                .collect(groupingBy(
                        ImpactView::whyTroubled, LinkedHashMap::new, mapping(Prediction::workload, toList())));
        causes.entrySet().stream()
                .limit(MOST_CAUSES)
                .forEach(cause -> page.paragraph(
                        2, Colour.PLAIN, when + Names.of(cause.getValue(), MOST_NAMES) + ": " + cause.getKey()));
        if (causes.size() > MOST_CAUSES) {
            page.paragraph(2, Colour.DIM, "and more; --impact lists them all");
        }
    }

    private static List<String> cells(Report.Step step) {
        Impact impact = step.impact();
        return List.of(
                Integer.toString(step.number()),
                clusters(step),
                Integer.toString(impact.predictions().size()),
                Integer.toString(ImpactView.stranded(impact)),
                Integer.toString(ImpactView.atRisk(impact)),
                ImpactView.describeTightest(impact));
    }

    private static String summary(List<Report.Step> steps) {
        long refused = steps.stream().filter(step -> !step.refusal().isEmpty()).count();
        int clusters = steps.stream().mapToInt(step -> step.clusters().size()).sum();
        String tightest = steps.stream()
                .filter(step -> !step.impact().room().isEmpty())
                .max(Comparator.comparingDouble(RollView::fullestShare))
                .map(step -> " Room is tightest in step " + step.number() + ": "
                        + ImpactView.describeTightest(step.impact()) + ".")
                .orElse("");
        return Words.count(clusters, "cluster") + " in " + Words.count(steps.size(), "step")
                + (refused == 0 ? "." : ", " + refused + " of them refused.") + tightest + restarts(steps);
    }

    /** A workload restarts each time that it starts on a cluster, and again on its way home. */
    private static String restarts(List<Report.Step> steps) {
        List<Prediction> moves = steps.stream()
                .flatMap(step -> Stream.of(step.impact(), step.restore()))
                .flatMap(impact -> impact.predictions().stream())
                .filter(each -> each.arrivals().total() > 0)
                .toList();
        long pauses = moves.stream().filter(each -> each.has(Risk.Type.PAUSE)).count();
        return moves.isEmpty()
                ? ""
                : " With the way home, workloads start new Pods " + Words.count(moves.size(), "time")
                        + (pauses == 0 ? "." : ", and pause " + Words.count(pauses, "time") + ".");
    }

    private static double fullestShare(Report.Step step) {
        return Usage.after(ImpactView.tightest(step.impact()).orElseThrow()).share();
    }

    private static String title(Report.Step step) {
        return "Step " + step.number() + " (" + clusters(step) + ")";
    }

    private static String clusters(Report.Step step) {
        return (step.stage().isEmpty() ? "" : "stage " + step.stage() + ": ")
                + (step.domain().isEmpty() ? "" : step.domain() + ": ")
                + String.join(", ", step.clusters());
    }

    private static Stream<String> caveats(List<Report.Step> steps) {
        return steps.stream().flatMap(step -> step.impact().caveats().stream()).distinct();
    }

    private static Colour colour(Report.Step step) {
        return step.refusal().isEmpty() ? ImpactView.colour(step.impact()) : Colour.RED;
    }
}
