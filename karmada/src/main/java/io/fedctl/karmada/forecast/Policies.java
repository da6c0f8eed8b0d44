package io.fedctl.karmada.forecast;

import static java.util.stream.Collectors.groupingBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Karmada's overrides, quotas and the like, by namespace. Each type is listed once, when a prediction first depends on it. */
final class Policies {
    private final Inventory fleet;
    private final Map<ResourceType, Map<String, List<Resource>>> byNamespace = new HashMap<>();
    private final Map<ResourceType, String> failures = new LinkedHashMap<>();

    Policies(Inventory fleet) {
        this.fleet = fleet;
    }

    /** Those that can be read. {@link #caveat} owns up to the others. */
    List<Resource> in(ResourceType type, String namespace) {
        return byNamespace.computeIfAbsent(type, this::list).getOrDefault(namespace, List.of());
    }

    Optional<String> caveat() {
        List<String> types =
                failures.keySet().stream().map(ResourceType::plural).toList();
        return failures.values().stream()
                .findFirst()
                .map(why -> "What " + String.join(", ", types) + " would do to these moves is not seen: " + why);
    }

    private Map<String, List<Resource>> list(ResourceType type) {
        try {
            return fleet.find(type).orElse(List.of()).stream()
                    .collect(groupingBy(each -> type.namespaced() ? each.namespace() : ""));
        } catch (FedctlException unreadable) {
            failures.put(type, unreadable.getMessage());
            return Map.of();
        }
    }
}
