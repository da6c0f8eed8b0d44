package io.fedctl.cli.view;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An impact for people: a summary, then a row a workload, the worst first. A terminal gets {@link ImpactScreen}. */
public final class ImpactView {
    public static final List<String> HEADINGS = List.of("VERDICT", "WORKLOAD", "BEFORE", "AFTER", "WHY");

    public static final List<String> ROOM_HEADINGS = List.of("DESTINATION", "RESOURCE", "FREE", "NEEDED", "FITS");

    /** A longer placement shows only the clusters that change. */
    private static final int MOST_CLUSTERS = 4;

    private ImpactView() {}

    public static void print(Impact impact, TextLayout layout) {
        if (layout.isTerminal()) {
            new ImpactScreen(impact, layout).print();
            return;
        }
        layout.line("Impact: " + summary(impact));
        if (!impact.predictions().isEmpty()) {
            Table table = new Table(HEADINGS, true);
            impact.predictions()
                    .forEach(each ->
                            table.add(cells(each).stream().map(Table.Cell::of).toList()));
            layout.line("");
            table.print(layout);
        }
        if (!impact.room().isEmpty()) {
            Table table = new Table(ROOM_HEADINGS, true);
            impact.room()
                    .forEach(room ->
                            table.add(cells(room).stream().map(Table.Cell::of).toList()));
            layout.line("");
            table.print(layout);
        }
        List<String> remedies = remedies(impact);
        if (!remedies.isEmpty()) {
            layout.line("");
            layout.line("To keep an evicted workload where it is, first run its line:");
            remedies.forEach(remedy -> layout.line("  " + remedy));
        }
        if (!impact.caveats().isEmpty()) {
            layout.line("");
            impact.caveats().forEach(layout::line);
        }
    }

    public static String summary(Impact impact) {
        List<Prediction> all = impact.predictions();
        if (all.isEmpty()) {
            return "no workload is affected.";
        }
        String verdicts =
                all.stream().collect(groupingBy(Prediction::verdict, TreeMap::new, counting())).entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "));
        int stranded = impact.where(Prediction::stranded).size();
        int atRisk = impact.where(each -> !each.stranded() && !each.risks().isEmpty())
                .size();
        int shrinking = impact.where(each -> !each.stranded()
                        && each.lostReplicas() > 0
                        && !each.finalPlacement().isEmpty())
                .size();
        return (stranded > 0 ? Words.count(stranded, "workload") + " STRANDED. " : "")
                + (atRisk > 0 ? Words.count(atRisk, "workload") + " AT RISK. " : "")
                + (shrinking > 0 ? Words.count(shrinking, "workload") + " with fewer replicas. " : "")
                + Words.count(all.size(), "workload") + " in all: " + verdicts + ".";
    }

    public static List<String> cells(Prediction prediction) {
        Placement after = prediction.finalPlacement();
        return List.of(
                prediction.verdict()
                        + (prediction.stranded()
                                ? ",STRANDED"
                                : prediction.risks().isEmpty() ? "" : ",AT-RISK"),
                prediction.workload().toString(),
                placement(prediction.before(), after),
                prediction.verdict() == Verdict.UNKNOWN || isOpen(prediction)
                        ? "?"
                        : placement(after, prediction.before()),
                consequences(prediction).stream().map(each -> each + ": ").collect(joining())
                        + prediction.why()
                        + prediction.risks().stream().map(risk -> "; " + risk).collect(joining()));
    }

    public static List<String> cells(Room room) {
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
            consequences.add("loses " + prediction.lostReplicas() + " of " + prediction.before().total()
                    + " replicas");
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

    /** What is free once everything has arrived, or by how much that falls short. */
    static String left(Room room) {
        return Quantities.rounded(
                        room.resource(), room.free().subtract(room.needed()).abs())
                + (room.isShort() ? " short" : " left");
    }

    /** One command a policy, each with the workloads that it would keep. */
    public static List<String> remedies(Impact impact) {
        Map<List<String>, List<Workload.Id>> kept = new LinkedHashMap<>();
        impact.predictions().stream()
                .filter(prediction -> !prediction.remedy().isEmpty())
                .forEach(prediction -> kept.computeIfAbsent(prediction.remedy(), command -> new ArrayList<>())
                        .add(prediction.workload()));
        return kept.entrySet().stream()
                .map(each -> "fedctl " + Words.shell(each.getKey()) + "  # " + Words.some(each.getValue()))
                .toList();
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
