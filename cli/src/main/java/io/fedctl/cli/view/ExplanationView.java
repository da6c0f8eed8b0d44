package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Why a workload is where it is, for people. Clusters with the same answer are told together. */
final class ExplanationView {
    private ExplanationView() {}

    static void print(Explanation explanation, Page page) {
        page.paragraph(0, Colour.BOLD, explanation.workload() + policy(explanation));
        page.paragraph(0, Colour.PLAIN, explanation.summary());
        Map<List<Object>, List<Explanation.Reason>> alike = explanation.clusters().stream()
                .collect(groupingBy(
                        each -> List.of(each.placed(), each.why(), each.change(), each.commands()),
                        LinkedHashMap::new,
                        toList()));
        for (List<Explanation.Reason> reasons : alike.values()) {
            Explanation.Reason reason = reasons.get(0);
            page.line("");
            page.entry(
                    reason.placed() ? Colour.GREEN : Colour.YELLOW,
                    reason.placed() ? "placed on" : "not placed on",
                    reasons.stream().map(ExplanationView::cluster).collect(joining(", ")));
            page.paragraph(2, Colour.PLAIN, reason.why());
            if (!reason.change().isEmpty()) {
                page.paragraph(2, Colour.PLAIN, "What would change it: " + reason.change());
            }
            reason.commands().forEach(command -> page.command(2, command));
        }
    }

    static void markdown(Explanation explanation, MarkdownWriter markdown) {
        markdown.title(explanation.workload() + policy(explanation));
        markdown.text(explanation.summary());
        markdown.table(
                List.of("Cluster", "Placed", "Why", "What would change it", "Commands"),
                explanation.clusters().stream()
                        .map(each -> List.of(
                                cluster(each),
                                each.placed() ? "yes" : "no",
                                each.why(),
                                each.change(),
                                String.join(", or ", each.commands()))));
    }

    private static String policy(Explanation explanation) {
        return explanation.policy().isEmpty() ? "" : ", placed by " + explanation.policy();
    }

    private static String cluster(Explanation.Reason reason) {
        return reason.cluster()
                + (reason.replicas() == 0
                        ? ""
                        : " (" + Words.count(reason.replicas(), reason.placed() ? "replica" : "old replica") + ")");
    }
}
