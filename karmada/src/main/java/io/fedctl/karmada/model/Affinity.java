package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Karmada's {@code ClusterAffinity}. An absent one matches every cluster. */
public record Affinity(Set<String> names, Set<String> excluded, List<Requirement> labels, List<Requirement> fields) {
    public static Affinity fromJson(JsonNode json) {
        return new Affinity(
                Set.copyOf(Json.strings(json.path("clusterNames"))),
                Set.copyOf(Json.strings(json.path("exclude"))),
                Requirement.ofLabelSelector(json.path("labelSelector")),
                Requirement.fromJson(json.path("fieldSelector")));
    }

    public boolean matches(MemberCluster cluster) {
        if (!(names.isEmpty() || names.contains(cluster.name()))
                || (!excluded.isEmpty() && excluded.contains(cluster.name()))) {
            return false;
        }
        for (int i = 0; i < fields.size(); i++) {
            if (!cluster.meets(fields.get(i))) {
                return false;
            }
        }
        return Requirement.allMatch(labels, cluster.labels());
    }

    /** Why a cluster does not match; empty if it does. */
    public String mismatch(MemberCluster cluster) {
        if (excluded.contains(cluster.name())) {
            return "it is excluded";
        }
        if (!names.isEmpty() && !names.contains(cluster.name())) {
            return "clusterNames has only " + Words.some(new TreeSet<>(names));
        }
        if (!Requirement.allValid(labels)) {
            return "the labelSelector is invalid, so it selects no cluster";
        }
        return Stream.concat(
                        fields.stream()
                                .filter(field -> !cluster.meets(field))
                                .map(field ->
                                        unmet("fieldSelector", field, String.join(",", cluster.field(field.key())))),
                        labels.stream()
                                .filter(label -> !Requirement.allMatch(List.of(label), cluster.labels()))
                                .map(label -> unmet(
                                        "labelSelector", label, cluster.labels().getOrDefault(label.key(), ""))))
                .findFirst()
                .orElse("");
    }

    private static String unmet(String selector, Requirement requirement, String value) {
        return "the " + selector + " rejects "
                + (value.isEmpty() ? "a cluster without " + requirement.key() : requirement.key() + "=" + value);
    }
}
