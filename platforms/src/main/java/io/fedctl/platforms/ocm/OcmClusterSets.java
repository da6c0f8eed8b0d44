package io.fedctl.platforms.ocm;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.function.Predicate;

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

    /** A test for the clusters in the sets that a Placement can use. */
    Predicate<ManagedCluster> offeredTo(Resource placement) {
        List<String> named = Json.strings(placement.at("spec", "clusterSets"));
        if (!known) {
            return cluster -> named.isEmpty()
                    || named.contains("global")
                    || named.contains(cluster.labels().get(SET_LABEL));
        }
        List<String> bound = bindings.stream()
                .filter(binding -> binding.namespace().equals(placement.namespace()))
                .map(Resource::name)
                .filter(name -> named.isEmpty() || named.contains(name))
                .toList();
        List<Predicate<ManagedCluster>> members = sets.stream()
                .filter(set -> bound.contains(set.name()))
                .map(OcmClusterSets::members)
                .toList();
        return cluster -> members.stream().anyMatch(set -> set.test(cluster));
    }

    private static Predicate<ManagedCluster> members(Resource set) {
        JsonNode selector = set.at("spec", "clusterSelector");
        if (!Json.text(selector, "selectorType").equals("LabelSelector")) {
            return cluster -> set.name().equals(cluster.labels().get(SET_LABEL));
        }
        List<Requirement> requirements = Requirement.fromJson(selector.path("labelSelector"));
        return cluster -> Requirement.allMatch(requirements, cluster.labels());
    }
}
