package io.fedctl.cli.view;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** An impact for people: a summary, then a row a workload, the worst first. A terminal gets {@link ImpactScreen}. */
final class ImpactView {
    static final List<String> HEADINGS = List.of("VERDICT", "WORKLOAD", "BEFORE", "AFTER", "WHY");

    static final List<String> ROOM_HEADINGS = List.of("DESTINATION", "RESOURCE", "FREE", "NEEDED", "FITS");

    /** A longer placement shows only the clusters that change. */
    private static final int MOST_CLUSTERS = 4;

    private ImpactView() {}

    static void print(Impact impact, Page page) {
        if (page.isTerminal()) {
            new ImpactScreen(impact, page).print();
            return;
        }
        page.line("Impact: " + summary(impact));
        printTable(HEADINGS, impact.predictions(), ImpactView::cells, page);
        printTable(ROOM_HEADINGS, impact.room(), ImpactView::cells, page);
        List<String> remedies = remedies(impact);
        if (!remedies.isEmpty()) {
            page.line("");
            page.line("To keep an evicted workload where it is, first run its line:");
            remedies.forEach(remedy -> page.line("  " + remedy));
        }
        if (!impact.caveats().isEmpty()) {
            page.line("");
            impact.caveats().forEach(page::line);
        }
    }

    static void markdown(List<Prediction> predictions, MarkdownWriter markdown) {
        if (predictions.isEmpty()) {
            markdown.text("No workload is affected.");
        } else {
            markdown.table(
                    MarkdownWriter.capitalised(HEADINGS), predictions.stream().map(ImpactView::cells));
        }
    }

    static String summary(Impact impact) {
        List<Prediction> all = impact.predictions();
        if (all.isEmpty()) {
            return "no workload is affected.";
        }
        String verdicts =
                all.stream().collect(groupingBy(Prediction::verdict, TreeMap::new, counting())).entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "));
        int stranded = stranded(impact);
        int atRisk = atRisk(impact);
        int shrinking = impact.where(each -> !each.stranded()
                        && each.lostReplicas() > 0
                        && !each.finalPlacement().isEmpty())
                .size();
        return (stranded > 0 ? Words.count(stranded, "workload") + " STRANDED. " : "")
                + (atRisk > 0 ? Words.count(atRisk, "workload") + " AT RISK. " : "")
                + (shrinking > 0 ? Words.count(shrinking, "workload") + " with fewer replicas. " : "")
                + Words.count(all.size(), "workload") + " in all: " + verdicts + ".";
    }

    static List<String> cells(Prediction prediction) {
        Placement after = prediction.finalPlacement();
        return List.of(
                prediction.verdict() + danger(prediction),
                prediction.workload().toString(),
                placement(prediction.before(), after),
                prediction.verdict() == Verdict.UNKNOWN || isOpen(prediction)
                        ? "?"
                        : placement(after, prediction.before()),
                consequences(prediction).stream().map(each -> each + ": ").collect(joining())
                        + prediction.why()
                        + Stream.concat(prediction.rules().stream(), prediction.risks().stream())
                                .map(each -> "; " + each)
                                .collect(joining()));
    }

    /** What follows a verdict or a placement in its cell; empty if all is well. */
    static String danger(Prediction prediction) {
        return prediction.stranded() ? ",STRANDED" : prediction.risks().isEmpty() ? "" : ",AT-RISK";
    }

    static List<String> cells(Room room) {
        return List.of(
                room.cluster(),
                room.resource(),
                Quantities.rounded(room.resource(), room.free()),
                Quantities.rounded(room.resource(), room.needed()),
                room.isShort() ? "NO" : "yes");
    }

    /** When it leaves, if not at once, and how many replicas it loses, if not all. */
    static List<String> consequences(Prediction prediction) {
        List<String> consequences = new ArrayList<>();
        Prediction.Later later = prediction.later();
        if (later != null) {
            consequences.add("leaves " + Words.some(later.evictedFrom()) + " at " + later.at());
        }
        if (prediction.lostReplicas() > 0 && !prediction.finalPlacement().isEmpty()) {
            consequences.add("loses " + prediction.lostReplicas() + " of "
                    + prediction.before().total() + " replicas");
        }
        return consequences;
    }

    /** A Placement that names no cluster and is not stranded gets one that cannot be told yet. */
    static boolean isOpen(Prediction prediction) {
        return prediction.workload().kind().equals("Placement")
                && prediction.verdict() != Verdict.STAYS
                && prediction.finalPlacement().isEmpty()
                && !prediction.stranded();
    }

    static int stranded(Impact impact) {
        return impact.where(Prediction::stranded).size();
    }

    static int atRisk(Impact impact) {
        return impact.where(each -> !each.stranded() && !each.risks().isEmpty()).size();
    }

    /** What is stranded, at risk or cannot be judged. */
    static Stream<Prediction> troubled(Impact impact) {
        return impact.predictions().stream()
                .filter(each -> each.stranded() || !each.risks().isEmpty() || each.verdict() == Verdict.UNKNOWN);
    }

    static String whyTroubled(Prediction prediction) {
        return prediction.stranded() || prediction.risks().isEmpty()
                ? prediction.why()
                : prediction.risks().stream().map(Risk::toString).collect(joining("; "));
    }

    static Colour colour(Impact impact) {
        return stranded(impact) > 0
                ? Colour.RED
                : troubled(impact).findAny().isPresent() ? Colour.YELLOW : Colour.PLAIN;
    }

    /** The resource of a destination that ends up fullest; empty if nothing arrives anywhere. */
    static Optional<Room> tightest(Impact impact) {
        return impact.room().stream()
                .max(comparingDouble(room -> Usage.after(room).share()));
    }

    /** As {@code bar cpu 85%, 1.2 left}. */
    static String describeTightest(Impact impact) {
        return tightest(impact)
                .map(room -> room.cluster() + " " + room.resource() + " "
                        + Bar.percent(Usage.after(room).share()) + ", " + left(room))
                .orElse("nothing arrives");
    }

    /** What is free once everything has arrived, or by how much that falls short. */
    static String left(Room room) {
        return Quantities.rounded(
                        room.resource(), room.free().subtract(room.needed()).abs())
                + (room.isShort() ? " short" : " left");
    }

    /** One command a policy, each with the workloads that it would keep. */
    static List<String> remedies(Impact impact) {
        Map<List<String>, List<Workload.Id>> kept = new LinkedHashMap<>();
        impact.predictions().stream()
                .filter(prediction -> !prediction.remedy().isEmpty())
                .forEach(prediction -> kept.computeIfAbsent(prediction.remedy(), command -> new ArrayList<>())
                        .add(prediction.workload()));
        return kept.entrySet().stream()
                .map(each -> "fedctl " + Words.shell(each.getKey()) + "  # " + Words.some(each.getValue()))
                .toList();
    }

    private static <T> void printTable(
            List<String> headings, List<T> rows, Function<T, List<String>> cells, Page page) {
        if (!rows.isEmpty()) {
            page.line("");
            Table.of(headings, rows.stream().map(cells)).print(page);
        }
    }

    private static String placement(Placement placement, Placement other) {
        boolean brief = Math.max(placement.size(), other.size()) > MOST_CLUSTERS;
        List<String> shown = placement.clusters().stream()
                .filter(cluster -> !brief || !other.has(cluster) || placement.on(cluster) != other.on(cluster))
                .map(placement::describe)
                .limit(MOST_CLUSTERS)
                .collect(toCollection(ArrayList::new));
        if (shown.size() < placement.size()) {
            shown.add("+" + (placement.size() - shown.size()) + " more");
        }
        return shown.isEmpty() ? "nowhere" : String.join(",", shown);
    }
}
