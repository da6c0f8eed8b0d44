package io.fedctl.api.impact;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Replicas by cluster, as JSON and as text. */
public final class Placements {
    private Placements() {}

    public static JsonNode toJson(Map<String, Integer> placement) {
        ObjectNode json = Json.object();
        String[] clusters = placement.keySet().toArray(new String[0]);
        Arrays.sort(clusters);
        for (String cluster : clusters) {
            json.put(cluster, placement.get(cluster));
        }
        return json;
    }

    public static Map<String, Integer> fromJson(JsonNode json) {
        return json.propertyStream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().asInt()));
    }

    /** As {@code bar=2, foo=1}. */
    public static String describe(Map<String, Integer> placement) {
        return placement.isEmpty()
                ? "nowhere"
                : Words.some(new TreeMap<>(placement)
                        .entrySet().stream()
                                .map(each -> each.getKey() + (each.getValue() == 0 ? "" : "=" + each.getValue()))
                                .toList());
    }
}
