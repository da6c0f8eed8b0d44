package io.fedctl.karmada.forecast;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Work;
import java.util.HashMap;
import java.util.Map;

/** Tells the replicas that Karmada has asked for, as by an override, from those that an autoscaler in the member has added. */
final class WorkReplicas {
    private final Inventory fleet;
    private final Map<String, Map<String, Integer>> byCluster = new HashMap<>();

    WorkReplicas(Inventory fleet) {
        this.fleet = fleet;
    }

    /** The prediction without the risks that the Works explain. If they cannot be read, they stand. */
    Prediction explain(Binding binding, Prediction prediction) {
        return !prediction.has(Risk.Type.SCALED_IN_MEMBER)
                ? prediction
                : prediction.without(risk -> risk.type() == Risk.Type.SCALED_IN_MEMBER
                        && new Copy(binding, risk.cluster()).ready()
                                <= byCluster.computeIfAbsent(risk.cluster(), this::replicasOn).getOrDefault(binding.key(), 0));
    }

    private Map<String, Integer> replicasOn(String cluster) {
        Map<String, Integer> replicas = new HashMap<>();
        try {
            for (Resource resource : fleet.listWhere(Work.TYPE, "metadata.namespace", Work.namespaceFor(cluster))) {
                Work work = new Work(resource);
                work.binding().ifPresent(key -> work.replicas().ifPresent(count -> replicas.put(key, count)));
            }
            return replicas;
        } catch (FedctlException unreadable) {
            return Map.of();
        }
    }
}
