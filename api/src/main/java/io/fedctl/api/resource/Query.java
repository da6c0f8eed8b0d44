package io.fedctl.api.resource;

import java.util.Map;

/**
 * Some objects of one type.
 *
 * @param member the Karmada member that has them, behind the control plane's proxy; empty for the control plane itself
 * @param namespace empty for all
 * @param name empty for all that have the labels
 */
public record Query(String member, ResourceType type, String namespace, String name, Map<String, String> labels) {
    public static Query list(ResourceType type, String namespace) {
        return new Query("", type, namespace, "", Map.of());
    }

    public boolean matches(Resource object) {
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && (name.isEmpty() || name.equals(object.name()))
                && (labels.isEmpty() || object.labels().entrySet().containsAll(labels.entrySet()));
    }
}
