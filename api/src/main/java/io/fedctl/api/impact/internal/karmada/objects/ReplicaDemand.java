package io.fedctl.api.impact.internal.karmada.objects;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What a Karmada binding asks of the clusters.
 *
 * @param api the kind that a cluster must serve
 * @param uid the workload's, which breaks ties
 * @param hasReplicas false for a ConfigMap and the like, which is copied to every selected cluster
 * @param request the resources of one replica
 * @param fresh whether a rebalance is pending, which divides all replicas anew
 * @param keepsEmpty whether its scheduler propagates a copy even to a cluster that gets no replica
 */
public record ReplicaDemand(
        String api,
        String uid,
        int replicas,
        boolean hasReplicas,
        JsonNode request,
        boolean fresh,
        boolean keepsEmpty) {}
