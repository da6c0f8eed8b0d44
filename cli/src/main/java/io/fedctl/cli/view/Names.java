package io.fedctl.cli.view;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Many workloads in few words. */
final class Names {
    private Names() {}

    /** As {@code Deployment shop/{api, web}, Service shop/web and 3 more}. */
    static String of(List<Workload.Id> workloads, int most) {
        Map<String, List<String>> byPrefix = new LinkedHashMap<>();
        workloads.stream()
                .sorted(comparing(Workload.Id::namespace).thenComparing(Workload.Id::kind))
                .limit(most)
                .forEach(each -> byPrefix.computeIfAbsent(
                                each.kind() + " " + (each.namespace().isEmpty() ? "" : each.namespace() + "/"),
                                unused -> new ArrayList<>())
                        .add(each.name()));
        return byPrefix.entrySet().stream()
                        .map(each -> each.getKey()
                                + (each.getValue().size() == 1
                                        ? each.getValue().get(0)
                                        : "{" + String.join(", ", each.getValue()) + "}"))
                        .collect(joining(", "))
                + (workloads.size() > most ? " and " + (workloads.size() - most) + " more" : "");
    }
}
