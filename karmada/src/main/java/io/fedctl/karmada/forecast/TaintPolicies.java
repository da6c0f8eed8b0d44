package io.fedctl.karmada.forecast;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Affinity;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the edits that a Karmada ClusterTaintPolicy will undo. */
final class TaintPolicies {
    static final ResourceType TYPE =
            new ResourceType("policy.karmada.io", "v1alpha1", "ClusterTaintPolicy", "clustertaintpolicies", false);

    /** A policy's last word on one key and effect. */
    private record Ruling(String policy, Taint taint, boolean present) {}

    private TaintPolicies() {}

    static List<String> warnings(Inventory fleet, List<Change> changes, KarmadaVersion version) {
        if (changes.isEmpty()) {
            return List.of();
        }
        try {
            List<Resource> oldestFirst = fleet.find(TYPE).orElse(List.of()).stream()
                    .sorted(comparing(policy -> policy.text("metadata", "creationTimestamp")))
                    .toList();
            return changes.stream()
                    .flatMap(change -> warnings(oldestFirst, change, version))
                    .toList();
        } catch (FedctlException e) {
            return List.of("could not check whether a ClusterTaintPolicy will undo this change: " + e.getMessage());
        }
    }

    private static Stream<String> warnings(List<Resource> policies, Change change, KarmadaVersion version) {
        Resource cluster = change.after();
        Map<String, Ruling> rulings = new LinkedHashMap<>();
        for (Resource policy : policies) {
            boolean adds = holds(policy.at("spec", "addOnConditions"), cluster);
            boolean removes = holds(policy.at("spec", "removeOnConditions"), cluster);
            if ((adds || removes)
                    && Affinity.fromJson(policy.at("spec", "targetClusters"))
                            .matches(new MemberCluster(cluster, version))) {
                policy.taints()
                        .forEach(taint -> rulings.put(
                                taint.key() + ":" + taint.effect(), new Ruling(policy.name(), taint, !removes)));
            }
        }
        return rulings.values().stream()
                .filter(ruling ->
                        has(change.before(), ruling) == ruling.present() && has(cluster, ruling) != ruling.present())
                .map(ruling -> "ClusterTaintPolicy " + ruling.policy() + " will "
                        + (ruling.present()
                                ? "put " + ruling.taint() + " back on "
                                : "remove " + ruling.taint() + " from ")
                        + cluster + " at its next condition change, policy change or controller restart");
    }

    private static boolean has(Resource cluster, Ruling ruling) {
        return cluster.taints().stream().anyMatch(ruling.taint()::sameKeyAndEffect);
    }

    /** All must hold. An empty list never does, nor does a test of a condition that the cluster lacks. */
    private static boolean holds(JsonNode conditions, Resource cluster) {
        for (JsonNode condition : conditions) {
            String status = cluster.condition(Json.text(condition, "conditionType"));
            boolean listed = Json.strings(condition.path("statusValues")).contains(status);
            if (status.isEmpty() || listed != Json.text(condition, "operator").equals("In")) {
                return false;
            }
        }
        return !conditions.isEmpty();
    }
}
