package io.fedctl.cli.view;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.report.RollLog;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A roll's course for its ticket: who drove it and how each of them ended, and when each step and phase ran. */
final class TimelineView {
    /** A longer roll gets one bar for each step and driver, since Mermaid's diagrams are limited in size. */
    private static final int MOST_STEPS_WITH_PHASES = 15;

    private static final int MOST_BARS = 400;

    private final RollLog log;
    private final Map<Integer, List<RollLog.Span>> steps;

    TimelineView(RollLog log) {
        this.log = log;
        this.steps = log.spans().stream().collect(groupingBy(RollLog.Span::step, TreeMap::new, toList()));
    }

    void print(MarkdownWriter markdown) {
        if (log.sessions().isEmpty()) {
            return;
        }
        markdown.section("Timeline");
        markdown.code("mermaid", diagram());
        markdown.table(
                List.of("Driver", "User", "From", "To", "Ending", "Why"),
                log.sessions().stream()
                        .map(session -> List.of(
                                Integer.toString(session.term()),
                                session.user(),
                                session.began().toString(),
                                session.ended().toString(),
                                session.ending().toString(),
                                session.why())));
        if (!steps.isEmpty()) {
            markdown.table(
                    List.of("Step", "Clusters", "From", "To", "Took", "Drivers", "Cut off or failed"),
                    steps.values().stream().map(this::cells));
        }
    }

    private List<String> cells(List<RollLog.Span> step) {
        return List.of(
                Integer.toString(step.get(0).step()),
                String.join(", ", clusters(step)),
                began(step).toString(),
                ended(step).toString(),
                Durations.format(Duration.between(began(step), ended(step))),
                step.stream()
                        .map(span -> Integer.toString(span.term()))
                        .distinct()
                        .collect(joining(", ")),
                step.stream()
                        .filter(not(RollLog.Span::finished))
                        .map(span -> span.cluster() + " " + span.phase() + " at " + span.ended())
                        .collect(joining("; ")));
    }

    private List<String> diagram() {
        boolean phases = steps.size() <= MOST_STEPS_WITH_PHASES;
        boolean days = Duration.between(
                                log.sessions().get(0).began(),
                                log.sessions().get(log.sessions().size() - 1).ended())
                        .toHours()
                >= 12;
        List<String> lines = new ArrayList<>(List.of(
                "gantt",
                "  dateFormat YYYY-MM-DDTHH:mm:ss",
                "  axisFormat " + (days ? "%a %H:%M" : "%H:%M:%S"),
                "  todayMarker off",
                "  title Times in UTC",
                "  section Drivers"));
        log.sessions()
                .forEach(session -> lines.add(bar(
                        "Driver " + session.term() + " " + session.user() + " " + session.ending(),
                        Set.of(RollLog.Ending.FINISHED, RollLog.Ending.PAUSED).contains(session.ending()),
                        session.began(),
                        session.ended())));
        lines.addAll(phases ? List.of() : List.of("  section Steps"));
        for (List<RollLog.Span> step : steps.values().stream().limit(MOST_BARS).toList()) {
            String title = "Step " + step.get(0).step() + " " + Words.some(clusters(step));
            lines.addAll(phases ? List.of("  section " + plain(title)) : List.of());
            step.stream()
                    .collect(groupingBy(
                            span -> List.of(span.term(), phases ? span.phase() : title), LinkedHashMap::new, toList()))
                    .values()
                    .forEach(spans -> lines.add(bar(
                            phases ? spans.get(0).phase() : title,
                            spans.stream().allMatch(RollLog.Span::finished),
                            began(spans),
                            ended(spans))));
        }
        return lines;
    }

    /** Mermaid would shift a time with a zone to the reader's own. */
    private static String bar(String name, boolean well, Instant from, Instant to) {
        return "  " + plain(name) + " :" + (well ? "done" : "crit") + ", "
                + from.toString().replace("Z", "") + ", " + to.toString().replace("Z", "");
    }

    /** A Gantt chart has no escapes, so what might be its syntax is left out. The tables have the names in full. */
    private static String plain(String text) {
        return text.replaceAll("[^\\p{L}\\p{N},.@-]+", " ");
    }

    private static List<String> clusters(List<RollLog.Span> spans) {
        return spans.stream().map(RollLog.Span::cluster).distinct().toList();
    }

    private static Instant began(List<RollLog.Span> spans) {
        return spans.stream().map(RollLog.Span::began).min(Instant::compareTo).orElseThrow();
    }

    private static Instant ended(List<RollLog.Span> spans) {
        return spans.stream().map(RollLog.Span::ended).max(Instant::compareTo).orElseThrow();
    }
}
