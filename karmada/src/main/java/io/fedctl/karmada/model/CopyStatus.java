package io.fedctl.karmada.model;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.text.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What one member cluster last reported of its copy: an entry of a binding's {@code status.aggregatedStatus}. */
public record CopyStatus(JsonNode json) {
    static final CopyStatus NONE = new CopyStatus(MissingNode.getInstance());
    private static final Set<String> COUNTED_KINDS = Set.of("Deployment", "StatefulSet", "ReplicaSet");

    static Map<String, CopyStatus> byCluster(JsonNode aggregated) {
        return aggregated
                .valueStream()
                .collect(toMap(
                        each -> Json.text(each, "clusterName"),
                        CopyStatus::new,
                        (first, second) -> first,
                        LinkedHashMap::new));
    }

    /** {@code Healthy}, {@code Unhealthy} or {@code Unknown}. */
    public String health() {
        return json.path("health").asText("Unknown");
    }

    /** The object's own status, as far as Karmada passes it on. */
    public JsonNode own() {
        return json.path("status");
    }

    /** How many replicas are ready; empty if a copy of this kind does not say. Kubernetes leaves out a zero. */
    public OptionalInt readyReplicas(String kind) {
        if (!own().isObject()) {
            return refusal().isPresent() ? OptionalInt.of(0) : OptionalInt.empty();
        }
        String field = own().has("numberReady") ? "numberReady" : "readyReplicas";
        return own().has(field) || COUNTED_KINDS.contains(kind)
                ? OptionalInt.of(own().path(field).asInt())
                : OptionalInt.empty();
    }

    /** How many replicas exist, ready or not; 0 if the copy does not say. */
    public int replicas() {
        return json.at("/status/replicas").asInt();
    }

    /** Changes whenever the copy's own status does; empty for a kind that has none. */
    private String fingerprint() {
        return json.hasNonNull("status")
                ? Integer.toHexString(Json.compact(json.get("status")).hashCode())
                : "";
    }

    public boolean isReported() {
        return !json.isMissingNode();
    }

    public boolean isApplied() {
        return json.path("applied").asBoolean();
    }

    public boolean isHealthy() {
        return health().equals("Healthy");
    }

    /** Why the member refused the copy; empty if it did not. */
    public Optional<String> refusal() {
        return Optional.of(Json.text(json, "appliedMessage")).filter(message -> !isApplied() && !message.isEmpty());
    }

    /** Whether the copy's controller has yet to see its latest spec, so that the rest of the status is about an older one. */
    public boolean isBehindSpec() {
        long generation = json.at("/status/generation").asLong();
        return json.at("/status/observedGeneration").asLong(generation) < generation;
    }

    public boolean isRollingOut() {
        return isBehindSpec() || json.at("/status/updatedReplicas").asInt(replicas()) < replicas();
    }

    /** What tells this status from one about a later spec: its generation, or a hash where it has none. */
    public String revision() {
        return json.at("/status/generation").isNumber()
                ? "g" + json.at("/status/generation").asLong()
                : fingerprint();
    }

    /** Whether it is still the status that had this revision. */
    public boolean isAt(String revision) {
        return revision.equals(revision()) || revision.equals(fingerprint());
    }
}
