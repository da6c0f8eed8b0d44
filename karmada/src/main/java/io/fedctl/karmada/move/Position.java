package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import java.util.UUID;

/**
 * A placement, with what it was made for.
 *
 * @param affinity the term of {@code clusterAffinities} that selects its clusters; empty if the policy has none
 * @param replicas the binding's at the time
 * @param policy a digest of the placement rules at the time; empty if they are not known
 */
public record Position(Placement placement, String affinity, int replicas, String policy) {
    /** Where a binding is now. */
    public static Position of(Binding binding, FleetState state) {
        return of(binding, binding.placed(), Affinities.inForce(binding, state));
    }

    static Position of(Binding binding, Placement placement, String affinity) {
        return new Position(placement, affinity, binding.replicas(), digest(binding));
    }

    /** A placement of which nothing more is known. Its policy is asked again before it is gone back to. */
    public static Position bare(Placement placement) {
        return new Position(placement, "", 0, "");
    }

    public static Position fromJson(JsonNode json) {
        return new Position(
                Placement.fromJson(json.path("clusters")),
                Json.text(json, "affinity"),
                json.path("replicas").asInt(),
                Json.text(json, "policy"));
    }

    /** Whether the binding still has the rules and the replica count that led to it. */
    boolean stillFits(Binding binding) {
        return replicas == binding.replicas() && policy.equals(digest(binding));
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("affinity", affinity)
                .put("replicas", replicas)
                .put("policy", policy)
                .set("clusters", placement.toJson());
    }

    private static String digest(Binding binding) {
        return UUID.nameUUIDFromBytes(Json.bytes(binding.rules())).toString();
    }
}
