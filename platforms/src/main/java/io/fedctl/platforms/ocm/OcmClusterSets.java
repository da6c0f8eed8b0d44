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
import java.util.stream.Stream;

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
        if (!known) {
            List<String> named = namedBy(placement);
            return cluster -> named.isEmpty()
                    || named.contains("global")
                    || named.contains(cluster.labels().get(SET_LABEL));
        }
        List<Predicate<ManagedCluster>> members =
                usedBy(placement).map(OcmClusterSets::members).toList();
        return cluster -> members.stream().anyMatch(set -> set.test(cluster));
    }

    /** The controller gives up on a Placement that uses a set which it cannot parse, and leaves its decisions as they are. */
    void requireValidFor(Resource placement) {
        usedBy(placement)
                .filter(set ->
                        selectsByLabels(set) && !Requirement.allValid(Requirement.ofLabelSelector(labelSelector(set))))
                .findFirst()
                .ifPresent(set -> {
                    throw new FedctlException("the labelSelector of ManagedClusterSet " + set.name()
                            + " is invalid, so the Placement is not scheduled until that is mended");
                });
    }

    private Stream<Resource> usedBy(Resource placement) {
        List<String> named = namedBy(placement);
        List<String> bound = bindings.stream()
                .filter(binding -> binding.namespace().equals(placement.namespace()))
                .map(Resource::name)
                .filter(name -> named.isEmpty() || named.contains(name))
                .toList();
        return sets.stream().filter(set -> bound.contains(set.name()));
    }

    private static List<String> namedBy(Resource placement) {
        return Json.strings(placement.at("spec", "clusterSets"));
    }

    /** An empty selector takes every cluster, and an absent one none. */
    private static Predicate<ManagedCluster> members(Resource set) {
        if (!selectsByLabels(set)) {
            return cluster -> set.name().equals(cluster.labels().get(SET_LABEL));
        }
        JsonNode selector = labelSelector(set);
        List<Requirement> requirements = Requirement.ofLabelSelector(selector);
        return cluster -> selector.isObject() && Requirement.allMatch(requirements, cluster.labels());
    }

    private static boolean selectsByLabels(Resource set) {
        return set.text("spec", "clusterSelector", "selectorType").equals("LabelSelector");
    }

    private static JsonNode labelSelector(Resource set) {
        return set.at("spec", "clusterSelector", "labelSelector");
    }
}
