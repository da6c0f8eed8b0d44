package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;

/**
 * What a Karmada binding asks of the clusters.
 *
 * @param api the kind that a cluster must serve
 * @param uid the workload's, which breaks ties
 * @param hasReplicas false for a ConfigMap and the like, which is copied to every selected cluster
 * @param request the resources of one replica
 * @param requestKey the same as text, which is far quicker to look up
 * @param fresh whether a rebalance is pending, which divides all replicas anew
 * @param keepsEmpty whether its scheduler propagates a copy even to a cluster that gets no replica
 */
public record ReplicaDemand(
        String api,
        String uid,
        int replicas,
        boolean hasReplicas,
        JsonNode request,
        String requestKey,
        boolean fresh,
        boolean keepsEmpty) {
    public static ReplicaDemand of(Binding binding, KarmadaVersion version) {
        Resource resource = binding.resource();
        JsonNode template = resource.at("spec", "resource");
        JsonNode requirements = resource.at("spec", "replicaRequirements");
        int replicas = binding.replicas();
        boolean rebalancing = Json.time(resource.at("spec", "rescheduleTriggeredAt"))
                .flatMap(at ->
                        Json.time(resource.at("status", "lastScheduledTime")).map(at::isAfter))
                .orElse(false);
        JsonNode request = requirements.path("resourceRequest");
        return new ReplicaDemand(
                MemberCluster.api(Json.text(template, "apiVersion"), Json.text(template, "kind")),
                Json.text(template, "uid"),
                replicas,
                replicas > 0 || (requirements.isObject() && version.dividesByWebster()),
                request,
                Capacity.keyOf(request),
                rebalancing,
                !binding.placed()
                        .where(cluster -> binding.placed().on(cluster) == 0)
                        .isEmpty());
    }
}
