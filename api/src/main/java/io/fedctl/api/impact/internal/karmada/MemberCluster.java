package io.fedctl.api.impact.internal.karmada;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A Karmada cluster as its scheduler sees it. */
final class MemberCluster {
    private final String name;
    private final Map<String, String> labels;
    private final Map<String, List<String>> fields;
    private final List<Taint> taints;
    private final boolean terminating;
    private final Set<String> apis = new HashSet<>();
    private final Capacity capacity;

    MemberCluster(Cluster cluster) {
        Resource resource = cluster.resource();
        name = cluster.name();
        labels = resource.labels();
        fields = cluster.fields();
        taints = cluster.taints().stream()
                .filter(taint -> taint.effect().equals(Effect.NO_SCHEDULE)
                        || taint.effect().equals(Effect.NO_EXECUTE))
                .toList();
        terminating = resource.isTerminating();
        capacity = new Capacity(resource);
        for (JsonNode group : resource.at("status", "apiEnablements")) {
            group.path("resources")
                    .forEach(served -> apis.add(api(Json.text(group, "groupVersion"), Json.text(served, "kind"))));
        }
    }

    static String api(String apiVersion, String kind) {
        return apiVersion + " " + kind;
    }

    String name() {
        return name;
    }

    Map<String, String> labels() {
        return labels;
    }

    /** The values of {@code provider}, {@code region} or {@code zone}. */
    List<String> field(String field) {
        return fields.getOrDefault(field, List.of());
    }

    List<Taint> taints() {
        return taints;
    }

    boolean isTerminating() {
        return terminating;
    }

    boolean serves(String api) {
        return apis.contains(api);
    }

    Capacity capacity() {
        return capacity;
    }
}
