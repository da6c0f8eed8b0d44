package io.fedctl.patch.simulator;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A binding as Karmada reads it. */
record BindingJson(JsonNode json) {
    static final String APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";

    /** Reads {@code a=2 b=1} as the entries of {@code spec.clusters}. */
    static List<ObjectNode> targets(String placement) {
        return targets(Stream.of(placement.split(" "))
                .filter(not(String::isEmpty))
                .map(word -> word.split("="))
                .collect(toMap(pair -> pair[0], pair -> Integer.parseInt(pair[1]))));
    }

    static List<ObjectNode> targets(Map<String, Integer> placement) {
        return new TreeMap<>(placement)
                .entrySet().stream()
                        .map(each -> {
                            ObjectNode target = Raw.object().put("name", each.getKey());
                            return each.getValue() > 0 ? target.put("replicas", each.getValue()) : target;
                        })
                        .toList();
    }

    JsonNode spec() {
        return json.path("spec");
    }

    int replicas() {
        return spec().path("replicas").asInt();
    }

    int generation() {
        return json.path("metadata").path("generation").asInt();
    }

    String affinity() {
        return json.path("status").path("schedulerObservingAffinityName").asText("");
    }

    /** {@code spec.clusters}. */
    SortedMap<String, Integer> scheduled() {
        SortedMap<String, Integer> clusters = new TreeMap<>();
        spec().path("clusters")
                .forEach(each -> clusters.put(
                        each.path("name").asText(), each.path("replicas").asInt()));
        return clusters;
    }

    /** The same, with the clusters where a workload requires it. */
    SortedMap<String, Integer> placed() {
        SortedMap<String, Integer> clusters = scheduled();
        for (JsonNode requirer : spec().path("requiredBy")) {
            requirer.path("clusters")
                    .forEach(each -> clusters.putIfAbsent(each.path("name").asText(), 0));
        }
        return clusters;
    }

    /** The replicas of a cluster's Work: the scheduler's, or else those that it is required with. */
    int dispatched(String cluster) {
        return Stream.concat(Stream.of(spec()), spec().path("requiredBy").valueStream())
                .flatMap(each -> each.path("clusters").valueStream())
                .filter(each -> each.path("name").asText().equals(cluster))
                .findFirst()
                .orElseThrow()
                .path("replicas")
                .asInt();
    }

    List<JsonNode> tasks() {
        return spec().path("gracefulEvictionTasks").valueStream().toList();
    }

    static String clusterOf(JsonNode task) {
        return task.path("fromCluster").asText();
    }

    static boolean isDirect(JsonNode task) {
        return List.of("Directly", "Immediately")
                .contains(task.path("purgeMode").asText());
    }

    /** The clusters where an eviction task keeps the old copy. */
    List<String> held() {
        return tasks().stream()
                .filter(not(BindingJson::isDirect))
                .map(BindingJson::clusterOf)
                .toList();
    }

    /** Whether a copy on this cluster is left in being. */
    boolean keeps(String cluster) {
        return placed().containsKey(cluster) || held().contains(cluster);
    }

    boolean isMoving() {
        return !Raw.annotation(json, "fedctl.io/moving").isEmpty();
    }

    /** One of fedctl's annotations; missing if there is none. */
    JsonNode record(String name) {
        return Raw.parse(Raw.annotation(json, "fedctl.io/" + name));
    }

    /** As {@code a=2 b=1}. */
    String placement() {
        return placed().entrySet().stream().map(Object::toString).collect(joining(" "));
    }

    @Override
    public String toString() {
        JsonNode move = record("moving");
        return "on [" + placement() + "]" + (affinity().isEmpty() ? "" : " " + affinity())
                + tasks().stream()
                        .map(task -> (isDirect(task) ? " barred:" : " held:")
                                + clusterOf(task)
                                + (task.path("producer").asText().equals("fedctl") ? "" : "(Karmada)"))
                        .collect(joining())
                + json.at("/status/aggregatedStatus")
                        .valueStream()
                        .map(each -> each.path("clusterName").asText() + "="
                                + each.at("/status/readyReplicas").asText("?"))
                        .collect(joining(" ", " ready [", "]"))
                + (isMoving()
                        ? " " + move.path("operation").asText() + move.path("clusters")
                                + (move.path("back").asBoolean() ? " back " : " ")
                                + move.path("phase").asText() + " "
                                + move.path("beforeRelease").asText()
                        : "")
                + (record("copy").isMissingNode()
                        ? ""
                        : " data on " + record("copy").path("dataOn").asText() + " "
                                + record("copy").path("stage").asText() + " "
                                + record("copy").path("step") + (record("copy").has("pause") ? " paused" : ""))
                + (record("moved-from").isMissingNode()
                        ? ""
                        : " left " + record("moved-from").findValues("left"));
    }
}
