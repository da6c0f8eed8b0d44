package io.fedctl.api.internal.karmada.forecast;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.ClaimTemplates;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds a StatefulSet's manifest: its template on the control plane, or else its Work. Nothing is read unasked, or twice. */
final class StatefulSets {
    private final Inventory fleet;
    private final Map<String, Map<String, ClaimTemplates>> byCluster = new HashMap<>();
    private @Nullable Map<String, ClaimTemplates> byName;
    private @Nullable String failure;

    StatefulSets(Inventory fleet) {
        this.fleet = fleet;
    }

    /** The claims of a binding's copy on a cluster; empty if no manifest can be read. */
    Optional<ClaimTemplates> claimsOf(Binding binding, String cluster) {
        Workload.Id id = binding.id();
        return Optional.ofNullable(
                        binding.groupKind().equals("StatefulSet.apps")
                                ? templates().get(Binding.key(id.namespace(), id.name()))
                                : null)
                .or(() -> Optional.ofNullable(
                        byCluster.computeIfAbsent(cluster, this::works).get(binding.key())));
    }

    /** Why a list that the fleet has could not be read. */
    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    private Map<String, ClaimTemplates> templates() {
        if (byName == null) {
            Map<String, ClaimTemplates> found = new HashMap<>();
            read(() -> fleet.find(ClaimTemplates.STATEFUL_SET).orElse(List.of()))
                    .forEach(each -> found.put(Binding.key(each.namespace(), each.name()), ClaimTemplates.of(each)));
            byName = found;
        }
        return byName;
    }

    private Map<String, ClaimTemplates> works(String cluster) {
        Map<String, ClaimTemplates> found = new HashMap<>();
        for (Resource work : read(() -> fleet.listWhere(Work.TYPE, "metadata.namespace", Work.namespaceFor(cluster)))) {
            JsonNode manifest = work.at("spec", "workload", "manifests").path(0);
            if (Json.text(manifest, "kind").equals(ClaimTemplates.STATEFUL_SET.kind())) {
                new Work(work).binding().ifPresent(key -> found.put(key, ClaimTemplates.of(Resource.of(manifest))));
            }
        }
        return found;
    }

    private List<Resource> read(Supplier<List<Resource>> list) {
        try {
            return list.get();
        } catch (Inventory.MissingTypeException absent) {
            return List.of();
        } catch (FedctlException unreadable) {
            failure = failure == null ? unreadable.getMessage() : failure;
            return List.of();
        }
    }
}
