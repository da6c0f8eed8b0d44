package io.fedctl.api.internal.karmada.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.List;

/**
 * The claims that a StatefulSet makes for itself in each member. They have no bindings, so only its manifest tells.
 *
 * @param names empty if it makes none
 * @param goWithIt whether deleting the StatefulSet deletes them
 * @param goWithReplicas whether scaling it down deletes those of the replicas that go
 */
public record ClaimTemplates(List<String> names, boolean goWithIt, boolean goWithReplicas) {
    public static final ResourceType STATEFUL_SET = new ResourceType("apps", "v1", "StatefulSet", "statefulsets", true);

    private static final String TEMPLATES = "volumeClaimTemplates";
    private static final String RETENTION = "persistentVolumeClaimRetentionPolicy";

    public static ClaimTemplates of(Resource statefulSet) {
        return new ClaimTemplates(
                Json.list(statefulSet.at("spec", TEMPLATES), each -> Json.text(each.path("metadata"), "name")),
                statefulSet.text("spec", RETENTION, "whenDeleted").equals("Delete"),
                statefulSet.text("spec", RETENTION, "whenScaled").equals("Delete"));
    }

    /** A StatefulSet with only what {@link #of} reads. Its Pod template may hold secrets. */
    public static Resource essentials(Resource statefulSet) {
        ObjectNode json =
                Json.object().put("apiVersion", statefulSet.apiVersion()).put("kind", statefulSet.kind());
        json.putObject("metadata").put("name", statefulSet.name()).put("namespace", statefulSet.namespace());
        List<String> names = of(statefulSet).names();
        if (!names.isEmpty()) {
            ObjectNode spec = json.putObject("spec");
            names.forEach(name -> spec.withArrayProperty(TEMPLATES)
                    .addObject()
                    .putObject("metadata")
                    .put("name", name));
            if (statefulSet.at("spec", RETENTION).isObject()) {
                spec.set(RETENTION, statefulSet.at("spec", RETENTION));
            }
        }
        return Resource.of(json);
    }
}
