package io.fedctl.karmada.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The annotation {@value #ANNOTATION}: where a workload's own claims have outlived a copy that fedctl deleted. They have no
 * bindings, so nothing else on the control plane names them.
 *
 * @param byCluster the names of the claims' templates
 */
public record LeftVolumes(SortedMap<String, List<String>> byCluster) {
    public static final String ANNOTATION = "fedctl.io/left-volumes";

    private static final int VERSION = 1;

    public static LeftVolumes of(Binding binding) {
        SortedMap<String, List<String>> byCluster = new TreeMap<>();
        String text = binding.annotation(ANNOTATION);
        if (!text.isEmpty()) {
            Json.tryParse(text)
                    .path("clusters")
                    .properties()
                    .forEach(each -> byCluster.put(each.getKey(), Json.strings(each.getValue())));
        }
        return new LeftVolumes(byCluster);
    }

    public LeftVolumes and(String cluster, List<String> templates) {
        SortedMap<String, List<String>> more = new TreeMap<>(byCluster);
        more.put(cluster, templates);
        return new LeftVolumes(more);
    }

    /** Once the workload runs on these clusters, and so uses its claims there again. */
    public LeftVolumes without(Set<String> clusters) {
        SortedMap<String, List<String>> rest = new TreeMap<>(byCluster);
        rest.keySet().removeAll(clusters);
        return new LeftVolumes(rest);
    }

    /** Missing if there is nothing to record. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("version", VERSION);
        byCluster.forEach((cluster, names) ->
                json.withObjectProperty("clusters").set(cluster, Json.array(names, TextNode::valueOf)));
        return byCluster.isEmpty() ? MissingNode.getInstance() : json;
    }
}
