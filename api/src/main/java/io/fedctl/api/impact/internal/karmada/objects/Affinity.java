package io.fedctl.api.impact.internal.karmada.objects;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Set;

/** Karmada's {@code ClusterAffinity}. An absent one matches every cluster. */
public record Affinity(Set<String> names, Set<String> excluded, List<Requirement> labels, List<Requirement> fields) {
    public static Affinity fromJson(JsonNode json) {
        return new Affinity(
                Set.copyOf(Json.strings(json.path("clusterNames"))),
                Set.copyOf(Json.strings(json.path("exclude"))),
                Requirement.fromJson(json.path("labelSelector")),
                Requirement.fromJson(json.path("fieldSelector")));
    }

    public boolean matches(MemberCluster cluster) {
        if (excluded.contains(cluster.name()) || !(names.isEmpty() || names.contains(cluster.name()))) {
            return false;
        }
        for (Requirement field : fields) {
            if (!cluster.meets(field)) {
                return false;
            }
        }
        return Requirement.allMatch(labels, cluster.labels());
    }
}
