package io.fedctl.cli.view;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A fleet's status for people: a row a cluster, then the problems, the worst first. */
final class StatusView {
    /** What problems that are told as one have in common. */
    private record Cause(String why, String fix) {}

    private static final int MOST_CAUSES_OF_A_TYPE = 4;
    private static final int MOST_NAMES = 8;

    private StatusView() {}

    static void print(Status status, Page page) {
        int cells = page.width() < 100 ? 5 : 10;
        Table table = new Table(List.of("CLUSTER", "READY", "CORDONED", "WORKLOADS", "CPU", "MEMORY", "TAINTS"));
        for (Status.Member member : status.clusters()) {
            List<Table.Cell> row = new ArrayList<>(List.of(
                    Table.Cell.of(member.name()),
                    new Table.Cell(ready(member), member.ready() ? Colour.GREEN : Colour.RED),
                    new Table.Cell(cordoned(member), member.cordoned() ? Colour.YELLOW : Colour.PLAIN),
                    Table.Cell.of(workloads(member))));
            Status.RESOURCES.forEach(resource -> row.add(new Table.Cell(
                    usage(member, resource, cells),
                    Bar.colour(share(member, resource).orElse(0.0)))));
            row.add(Table.Cell.of(taints(member)));
            table.add(row);
        }
        table.fit(page);
        page.line("");
        Map<Problem.Type, List<Problem>> byType =
                status.problems().stream().collect(groupingBy(Problem::type, TreeMap::new, toList()));
        byType.forEach((type, problems) -> print(type, problems, page));
        Stream.concat(staying(status), status.caveats().stream())
                .forEach(caveat -> page.paragraph(0, Colour.DIM, caveat));
        page.paragraph(0, status.problems().isEmpty() ? Colour.GREEN : Colour.BOLD, summary(status));
    }

    static void markdown(Status status, MarkdownWriter markdown) {
        markdown.title("fedctl status");
        markdown.text(summary(status));
        markdown.table(
                List.of("Cluster", "Ready", "Cordoned", "Workloads", "CPU", "Memory", "Taints"),
                status.clusters().stream()
                        .map(member -> Stream.of(
                                        Stream.of(member.name(), ready(member), cordoned(member), workloads(member)),
                                        Status.RESOURCES.stream().map(resource -> usage(member, resource, 10)),
                                        Stream.of(taints(member)))
                                .flatMap(cells -> cells)
                                .toList()));
        if (!status.problems().isEmpty()) {
            markdown.section("Problems");
            markdown.table(
                    List.of("Problem", "Of", "Why", "Fix"),
                    status.problems().stream()
                            .map(each -> List.of(
                                    each.type().toString(), each.subject().toString(), each.why(), each.fix())));
        }
        Stream.concat(staying(status), status.caveats().stream()).forEach(markdown::text);
    }

    /** A terminal gets the first few causes of each type, so that one type cannot push the others off the screen. */
    private static void print(Problem.Type type, List<Problem> problems, Page page) {
        Map<Cause, List<Workload.Id>> causes = problems.stream()
                .collect(groupingBy(
                        each -> new Cause(each.why(), each.fix()),
                        LinkedHashMap::new,
                        mapping(Problem::subject, toList())));
        int shown = 0;
        for (Map.Entry<Cause, List<Workload.Id>> cause : causes.entrySet().stream()
                .limit(page.isTerminal() ? MOST_CAUSES_OF_A_TYPE : Long.MAX_VALUE)
                .toList()) {
            List<Workload.Id> subjects = cause.getValue();
            page.entry(
                    type.isOutage() ? Colour.RED : Colour.YELLOW,
                    type.toString(),
                    Names.of(subjects, page.isTerminal() ? MOST_NAMES : subjects.size()));
            page.paragraph(
                    2,
                    Colour.PLAIN,
                    (subjects.size() > 1 ? "each: " : "") + cause.getKey().why());
            page.command(2, cause.getKey().fix());
            shown += subjects.size();
        }
        if (shown < problems.size()) {
            page.paragraph(
                    0,
                    Colour.DIM,
                    "and " + (problems.size() - shown) + " more " + type + "; piped, this lists them all");
        }
        page.line("");
    }

    private static Stream<String> staying(Status status) {
        return status.staying().stream()
                .collect(groupingBy(
                        stay -> "Kept on " + stay.cluster() + ", because " + stay.why(),
                        LinkedHashMap::new,
                        mapping(Status.Stay::workload, toList())))
                .entrySet()
                .stream()
                .map(group -> group.getKey() + ": " + Names.of(group.getValue(), MOST_NAMES) + ".");
    }

    private static String summary(Status status) {
        String fleet =
                Words.count(status.clusters().size(), "cluster") + ", " + Words.count(status.workloads(), "workload")
                        + ", Karmada " + status.karmadaVersion().orElse("version unknown");
        return status.problems().isEmpty()
                ? "No problems: " + fleet + "."
                : Words.count(status.problems().size(), "problem") + ": "
                        + status.problems().stream()
                                .collect(groupingBy(Problem::type, TreeMap::new, counting()))
                                .entrySet()
                                .stream()
                                .map(count -> count.getValue() + " " + count.getKey())
                                .collect(joining(", "))
                        + ". " + fleet + ".";
    }

    private static String ready(Status.Member member) {
        return member.ready() ? "True" : "False";
    }

    private static String cordoned(Status.Member member) {
        return member.cordoned() ? "yes" : "no";
    }

    private static String workloads(Status.Member member) {
        return member.workloads() + (member.away() > 0 ? " (" + member.away() + " away)" : "");
    }

    private static String usage(Status.Member member, String resource, int cells) {
        return share(member, resource)
                .map(share -> Bar.of(share, share, cells) + " " + Bar.percent(share))
                .orElse("<unknown>");
    }

    private static Optional<Double> share(Status.Member member, String resource) {
        return Optional.ofNullable(member.usage().get(resource)).map(Usage::share);
    }

    /** The cordon has a column of its own. */
    private static String taints(Status.Member member) {
        return member.taints().stream()
                .filter(taint -> !Cluster.CORDON.sameKeyAndEffect(taint))
                .map(Taint::toString)
                .collect(joining(", "));
    }
}
