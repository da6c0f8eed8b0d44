package io.fedctl.api.impact.internal.ocm;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.List;

/**
 * Which clusters an Open Cluster Management Placement may choose from.
 *
 * @param known false if the sets could not be read; then a cluster's set is its label, and every set counts as bound
 */
record OcmClusterSets(boolean known, List<Resource> sets, List<Resource> bindings) {
    static final ResourceType SETS =
            new ResourceType(OcmModel.GROUP, "v1beta2", "ManagedClusterSet", "managedclustersets", false);
    static final ResourceType BINDINGS =
            new ResourceType(OcmModel.GROUP, "v1beta2", "ManagedClusterSetBinding", "managedclustersetbindings", true);

    private static final String SET_LABEL = OcmModel.GROUP + "/clusterset";

    static OcmClusterSets read(Inventory fleet) {
        try {
            return new OcmClusterSets(true, fleet.list(SETS), fleet.list(BINDINGS));
        } catch (FedctlException unreadable) {
            return new OcmClusterSets(false, List.of(), List.of());
        }
    }

    boolean offer(Resource cluster, Resource placement) {
        List<String> named = Json.strings(placement.at("spec", "clusterSets"));
        if (!known) {
            return named.isEmpty()
                    || named.contains("global")
                    || named.contains(cluster.labels().get(SET_LABEL));
        }
        return sets.stream()
                .filter(set -> named.isEmpty() || named.contains(set.name()))
                .filter(set -> bindings.stream()
                        .anyMatch(binding -> binding.namespace().equals(placement.namespace())
                                && binding.name().equals(set.name())))
                .anyMatch(set -> contains(set, cluster));
    }

    private static boolean contains(Resource set, Resource cluster) {
        JsonNode selector = set.at("spec", "clusterSelector");
        return Json.text(selector, "selectorType").equals("LabelSelector")
                ? Requirement.allMatch(Requirement.fromJson(selector.path("labelSelector")), cluster.labels())
                : set.name().equals(cluster.labels().get(SET_LABEL));
    }
}
