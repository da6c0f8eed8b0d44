package io.fedctl.karmada.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The annotation {@value #ANNOTATION}: where a workload's own claims have outlived a copy that fedctl deleted. They have no
 * bindings, so nothing else on the control plane names them.
 *
 * @param byCluster the names of the claims' templates
 * @param later the record as a later release stored it. Nothing is read from that, and it is written back as it is.
 */
public record LeftVolumes(SortedMap<String, List<String>> byCluster, Optional<JsonNode> later) {
    public static final String ANNOTATION = "fedctl.io/left-volumes";

    private static final int VERSION = 1;

    public static LeftVolumes of(Binding binding) {
        SortedMap<String, List<String>> byCluster = new TreeMap<>();
        String text = binding.annotation(ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        if (json.path("version").asInt() > VERSION) {
            return new LeftVolumes(byCluster, Optional.of(json));
        }
        json.path("clusters").forEachEntry((cluster, names) -> byCluster.put(cluster, Json.strings(names)));
        return new LeftVolumes(byCluster, Optional.empty());
    }

    public LeftVolumes and(String cluster, List<String> templates) {
        SortedMap<String, List<String>> more = new TreeMap<>(byCluster);
        more.put(cluster, templates);
        return new LeftVolumes(more, later);
    }

    /** Once the workload runs on these clusters, and so uses its claims there again. */
    public LeftVolumes without(Set<String> clusters) {
        SortedMap<String, List<String>> rest = new TreeMap<>(byCluster);
        rest.keySet().removeAll(clusters);
        return new LeftVolumes(rest, later);
    }

    /** Missing if there is nothing to record. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("version", VERSION);
        byCluster.forEach((cluster, names) ->
                json.withObjectProperty("clusters").set(cluster, Json.array(names, TextNode::valueOf)));
        return later.orElse(byCluster.isEmpty() ? MissingNode.getInstance() : json);
    }
}
