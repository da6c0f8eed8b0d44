package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A roll's steps for people: their order, what each does to the workloads, and how tight it gets. */
public final class RollView {
    private static final List<String> HEADINGS =
            List.of("STEP", "CLUSTERS", "WORKLOADS", "STRANDED", "AT RISK", "TIGHTEST ROOM");
    private static final int MOST_NAMES = 8;
    private static final int MOST_CAUSES = 4;
    /** A longer chain is drawn in rows of this many. */
    private static final int STEPS_A_ROW = 5;

    private RollView() {}

    /** Prints a row a step, and then the workloads in trouble or, if asked for, each step's whole impact. */
    public static void print(List<Report.Step> steps, boolean whole, TextLayout layout) {
        Table table = new Table(HEADINGS, true);
        steps.forEach(step -> table.add(cells(step).stream()
                .map(text -> new Table.Cell(text, colour(step)))
                .toList()));
        layout.line("");
        table.fit(layout);
        layout.line("");
        for (Report.Step step : steps) {
            if (whole || colour(step) != Colour.PLAIN) {
                layout.paragraph(
                        0,
                        Colour.BOLD,
                        title(step) + (step.refusal().isEmpty() ? ":" : " is refused: " + step.refusal()));
                if (whole) {
                    ImpactView.print(step.impact(), layout);
                } else {
                    printTrouble(step, layout);
                }
                layout.line("");
            }
        }
        if (!whole) {
            caveats(steps).forEach(caveat -> layout.paragraph(0, Colour.DIM, caveat));
        }
        layout.paragraph(0, Colour.BOLD, summary(steps));
    }

    public static void markdown(List<Report.Step> steps, TextLayout layout) {
        MarkdownWriter markdown = new MarkdownWriter(layout);
        markdown.paragraph("### Steps");
        markdown.paragraph("**" + MarkdownWriter.escape(summary(steps)) + "**");
        markdown.code("mermaid", diagram(steps));
        markdown.table(MarkdownWriter.capitalised(HEADINGS), steps.stream().map(RollView::cells));
        for (Report.Step step : steps) {
            markdown.paragraph("### " + MarkdownWriter.escape(title(step)));
            if (!step.refusal().isEmpty()) {
                markdown.paragraph("**Refused:** " + MarkdownWriter.escape(step.refusal()) + ".");
            }
            if (step.impact().predictions().isEmpty()) {
                markdown.paragraph("No workload is affected.");
            } else {
                markdown.table(
                        MarkdownWriter.capitalised(ImpactView.HEADINGS),
                        step.impact().predictions().stream().map(ImpactView::cells));
            }
        }
        caveats(steps).forEach(caveat -> markdown.paragraph(MarkdownWriter.escape(caveat)));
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

    private static void printTrouble(Report.Step step, TextLayout layout) {
        Map<String, List<Workload.Id>> causes = troubled(step)
                .collect(groupingBy(
                        each -> each.stranded() || each.risks().isEmpty()
                                ? each.why()
                                : each.risks().stream().map(Risk::toString).collect(joining("; ")),
                        LinkedHashMap::new,
                        mapping(Prediction::workload, toList())));
        causes.entrySet().stream()
                .limit(MOST_CAUSES)
                .forEach(cause -> layout.paragraph(
                        2, Colour.PLAIN, Names.of(cause.getValue(), MOST_NAMES) + ": " + cause.getKey()));
        if (causes.size() > MOST_CAUSES) {
            layout.paragraph(2, Colour.DIM, "and more; --impact lists them all");
        }
    }

    private static List<String> cells(Report.Step step) {
        Impact impact = step.impact();
        return List.of(
                Integer.toString(step.number()),
                clusters(step),
                Integer.toString(impact.predictions().size()),
                Integer.toString(impact.where(Prediction::stranded).size()),
                Integer.toString(
                        impact.where(each -> !each.stranded() && !each.risks().isEmpty())
                                .size()),
                tightest(step).map(RollView::describe).orElse("nothing arrives"));
    }

    private static String summary(List<Report.Step> steps) {
        long refused = steps.stream().filter(step -> !step.refusal().isEmpty()).count();
        return Words.count(
                        steps.stream().mapToInt(step -> step.clusters().size()).sum(), "cluster") + " in "
                + Words.count(steps.size(), "step")
                + (refused == 0 ? "." : ", " + refused + " of them refused.")
                + steps.stream()
                        .flatMap(step -> tightest(step).stream().map(room -> Map.entry(step, room)))
                        .max(Comparator.comparingDouble(
                                each -> Usage.after(each.getValue()).share()))
                        .map(each -> " Room is tightest in step "
                                + each.getKey().number() + ": " + describe(each.getValue()) + ".")
                        .orElse("");
    }

    private static Optional<Room> tightest(Report.Step step) {
        return step.impact().room().stream()
                .max(Comparator.comparingDouble(room -> Usage.after(room).share()));
    }

    private static String describe(Room room) {
        return room.cluster() + " " + room.resource() + " "
                + Bar.percent(Usage.after(room).share()) + ", " + ImpactView.left(room);
    }

    private static String title(Report.Step step) {
        return "Step " + step.number() + " (" + clusters(step) + ")";
    }

    private static String clusters(Report.Step step) {
        return (step.domain().isEmpty() ? "" : step.domain() + ": ") + String.join(", ", step.clusters());
    }

    private static Stream<String> caveats(List<Report.Step> steps) {
        return steps.stream().flatMap(step -> step.impact().caveats().stream()).distinct();
    }

    private static Stream<Prediction> troubled(Report.Step step) {
        return step.impact().predictions().stream()
                .filter(each -> each.stranded() || !each.risks().isEmpty() || each.verdict() == Verdict.UNKNOWN);
    }

    private static Colour colour(Report.Step step) {
        return !step.refusal().isEmpty()
                        || !step.impact().where(Prediction::stranded).isEmpty()
                ? Colour.RED
                : troubled(step).findAny().isPresent() ? Colour.YELLOW : Colour.PLAIN;
    }
}
