package io.fedctl.cli.view;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** An impact on a terminal. What is printed last stays in sight, so it ends with the trouble and then the summary. */
final class ImpactScreen {
    private static final int MOST_CALM_FATES = 10;
    private static final int MOST_CALM_NAMES = 16;
    private static final int MOST_TROUBLED_NAMES = 40;
    private static final int MOST_REMEDIES = 3;
    private static final int MOST_DESTINATIONS = 6;

    private final Impact impact;
    private final Page page;
    private final String understood;
    private final Map<ImpactGroup, List<Prediction>> fates;
    private final int labelWidth;

    ImpactScreen(Impact impact, Page page) {
        this.impact = impact;
        this.page = page;
        this.understood = ImpactGroup.commonReason(impact);
        this.fates = ImpactGroup.group(impact, understood);
        this.labelWidth = fates.keySet().stream()
                .mapToInt(fate -> fate.label().length())
                .max()
                .orElse(0);
    }

    void print() {
        List<ImpactGroup> calm =
                fates.keySet().stream().filter(fate -> !fate.trouble()).toList();
        List<ImpactGroup> trouble =
                fates.keySet().stream().filter(ImpactGroup::trouble).toList();
        if (!impact.caveats().isEmpty()) {
            impact.caveats().forEach(caveat -> page.paragraph(0, Colour.DIM, caveat));
            page.line("");
        }
        if (!understood.isEmpty()) {
            page.paragraph(0, Colour.PLAIN, "What is evicted " + understood + ", unless it follows a workload.");
            page.line("");
        }
        if (!calm.isEmpty()) {
            calm(calm);
            page.line("");
        }
        if (!impact.room().isEmpty()) {
            room();
            page.line("");
        }
        for (int i = trouble.size() - 1; i >= 0; i--) {
            print(trouble.get(i));
            page.line("");
        }
        Colour colour = trouble.stream().anyMatch(fate -> fate.colour() == Colour.RED) ? Colour.BOLD_RED : Colour.BOLD;
        String summary = "Impact: " + ImpactView.summary(impact);
        int lastSentence = summary.length() > page.width() ? summary.lastIndexOf(". ") : -1;
        if (lastSentence > 0) {
            page.paragraph(0, colour, summary.substring(0, lastSentence + 1));
        }
        page.paragraph(0, colour, summary.substring(lastSentence + 1).strip());
    }

    /** Of many fates, those of the most workloads. */
    private void calm(List<ImpactGroup> all) {
        Set<ImpactGroup> shown = all.stream()
                .sorted(comparing(fate -> -workloads(fate).size()))
                .limit(MOST_CALM_FATES)
                .collect(toSet());
        for (int i = all.size() - 1; i >= 0; i--) {
            if (shown.contains(all.get(i))) {
                print(all.get(i));
            }
        }
        int rest = all.stream()
                .filter(fate -> !shown.contains(fate))
                .mapToInt(fate -> workloads(fate).size())
                .sum();
        if (rest > 0) {
            page.paragraph(labelWidth + 2, Colour.PLAIN, "and " + rest + " more, of which none is stranded or at risk");
        }
        if (rest > 0
                || shown.stream()
                        .flatMap(fate -> workloads(fate).stream())
                        .anyMatch(each -> !each.remedy().isEmpty())) {
            page.paragraph(
                    0,
                    Colour.DIM,
                    "Pipe this output to get a row for each workload, with the command that keeps it in place.");
        }
    }

    private void print(ImpactGroup fate) {
        List<Prediction> workloads = workloads(fate);
        int indent = labelWidth + 2;
        String names = Names.of(
                workloads.stream().map(Prediction::workload).toList(),
                fate.trouble() ? MOST_TROUBLED_NAMES : MOST_CALM_NAMES);
        String label = fate.label() + " ".repeat(labelWidth - fate.label().length());
        String subject = workloads.size() == 1 ? names : Words.count(workloads.size(), "workload");
        page.entry(fate.colour(), label, subject + (fate.route().isEmpty() ? "" : ": " + fate.route()));
        if (workloads.size() > 1) {
            page.paragraph(indent, Colour.PLAIN, names);
        }
        if (!fate.why().isEmpty()) {
            page.paragraph(indent, fate.trouble() ? Colour.PLAIN : Colour.DIM, fate.why());
        }
        fate.risks().forEach(risk -> page.paragraph(indent, Colour.RED, risk.toString()));
        List<List<String>> remedies = workloads.stream()
                .map(Prediction::remedy)
                .filter(remedy -> fate.trouble() && !remedy.isEmpty())
                .distinct()
                .toList();
        if (!remedies.isEmpty() && remedies.size() <= MOST_REMEDIES) {
            page.paragraph(
                    indent,
                    Colour.PLAIN,
                    "To keep " + (workloads.size() == 1 ? "it" : "them") + " in place, first run:");
            remedies.forEach(remedy -> page.command(indent, "fedctl " + Words.shell(remedy)));
        }
    }

    /** Of many destinations, the fullest, and every one that is short. */
    private void room() {
        Map<String, Double> fullest = impact.room().stream()
                .collect(toMap(Room::cluster, room -> Usage.after(room).share(), Math::max, TreeMap::new));
        long shortOfRoom = fullest.values().stream().filter(share -> share > 1).count();
        Set<String> shown = fullest.entrySet().stream()
                .sorted(comparing(each -> -each.getValue()))
                .limit(Math.max(MOST_DESTINATIONS, shortOfRoom))
                .map(Map.Entry::getKey)
                .collect(toSet());
        int cells = page.width() < 100 ? 12 : 20;
        Table table = new Table(List.of("DESTINATION", "RESOURCE", "█ NOW ▒ NEW", "IN USE", "ROOM"));
        for (Room room : impact.room()) {
            if (shown.contains(room.cluster())) {
                double before = Usage.before(room).share();
                double after = Usage.after(room).share();
                String bar = Bar.of(before, after, cells);
                String inUse = Bar.percent(before) + " → " + Bar.percent(after);
                table.add(
                        Bar.colour(after), List.of(room.cluster(), room.resource(), bar, inUse, ImpactView.left(room)));
            }
        }
        table.fit(page);
        if (shown.size() < fullest.size()) {
            page.paragraph(
                    0,
                    Colour.DIM,
                    "and " + Words.count(fullest.size() - shown.size(), "destination") + " with more room");
        }
    }

    private List<Prediction> workloads(ImpactGroup fate) {
        return fates.getOrDefault(fate, List.of());
    }
}
