package io.fedctl.cli.output;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.impact.internal.common.Quantities;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An impact for people: a summary, then a row a workload, the worst first. */
final class ImpactView {
    static final List<String> HEADINGS = List.of("VERDICT", "WORKLOAD", "BEFORE", "AFTER", "WHY");

    static final List<String> ROOM_HEADINGS = List.of("DESTINATION", "RESOURCE", "FREE", "NEEDED", "FITS");

    /** A longer placement shows only the clusters that change. */
    private static final int MOST_CLUSTERS = 4;

    private ImpactView() {}

    static void print(Impact impact, Page page) {
        page.line(Colour.BOLD, "Impact: " + summary(impact));
        if (!impact.predictions().isEmpty()) {
            Table table = new Table(HEADINGS, true);
            for (Prediction prediction : impact.predictions()) {
                List<Table.Cell> row =
                        cells(prediction).stream().map(Table.Cell::of).collect(toCollection(ArrayList::new));
                row.set(0, new Table.Cell(row.get(0).text(), colour(prediction)));
                table.add(row);
            }
            page.line("");
            table.print(page);
        }
        if (!impact.room().isEmpty()) {
            Table table = new Table(ROOM_HEADINGS, true);
            impact.room()
                    .forEach(room -> table.add(cells(room).stream()
                            .map(text -> new Table.Cell(text, room.isShort() ? Colour.RED : Colour.PLAIN))
                            .toList()));
            page.line("");
            table.print(page);
        }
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

    static String summary(Impact impact) {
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

    static List<String> cells(Prediction prediction) {
        Prediction.Later later = prediction.later();
        Map<String, Integer> after = prediction.finalPlacement();
        long total = Predictions.total(prediction.before());
        String when = later == null ? "" : "leaves " + Words.some(later.evictedFrom()) + " at " + later.at() + ": ";
        boolean partly = prediction.lostReplicas() > 0 && !after.isEmpty();
        String loss = partly ? "loses " + prediction.lostReplicas() + " of " + total + " replicas: " : "";
        return List.of(
                prediction.verdict()
                        + (prediction.stranded()
                                ? ",STRANDED"
                                : prediction.risks().isEmpty() ? "" : ",AT-RISK"),
                prediction.workload().toString(),
                placement(prediction.before(), after),
                prediction.verdict() == Verdict.UNKNOWN ? "?" : placement(after, prediction.before()),
                when
                        + loss
                        + prediction.why()
                        + prediction.risks().stream().map(risk -> "; " + risk).collect(joining()));
    }

    static List<String> cells(Room room) {
        return List.of(
                room.cluster(),
                room.resource(),
                Quantities.rounded(room.resource(), room.free()),
                Quantities.rounded(room.resource(), room.needed()),
                room.isShort() ? "NO" : "yes");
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

    private static String placement(Map<String, Integer> placement, Map<String, Integer> other) {
        boolean brief = Math.max(placement.size(), other.size()) > MOST_CLUSTERS;
        List<String> shown = placement.entrySet().stream()
                .filter(each -> !brief || !each.getValue().equals(other.get(each.getKey())))
                .sorted(Map.Entry.comparingByKey())
                .map(each -> each.getKey() + (each.getValue() == 0 ? "" : "=" + each.getValue()))
                .limit(MOST_CLUSTERS)
                .collect(toCollection(ArrayList::new));
        if (shown.size() < placement.size()) {
            shown.add("+" + (placement.size() - shown.size()) + " more");
        }
        return shown.isEmpty() ? "nowhere" : String.join(",", shown);
    }

    private static Colour colour(Prediction prediction) {
        if (prediction.stranded() || !prediction.risks().isEmpty() || prediction.verdict() == Verdict.EVICTED) {
            return Colour.RED;
        }
        return prediction.verdict() == Verdict.STAYS ? Colour.GREEN : Colour.YELLOW;
    }
}
