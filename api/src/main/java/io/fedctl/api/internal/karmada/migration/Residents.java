package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.Placement;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.internal.karmada.model.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The workloads that stay on a drained cluster for the sake of another that does. A resident, such as a gateway on every
 * cluster, gains nothing by leaving, and requests to the workload that stays may pass through it.
 *
 * @param kept by binding key, then by cluster
 */
record Residents(Map<String, Map<String, Cause>> kept) {
    static final Residents NONE = new Residents(Map.of());

    private static final Set<String> ENTRY_KINDS = Set.of("Gateway", "GatewayClass", "IngressClass");

    /** Those on some of a drain's clusters. */
    static Residents of(DrainOperation drain, Set<String> clusters, FleetState state) {
        Map<String, Map<String, Cause>> kept = new HashMap<>();
        for (String cluster : clusters) {
            List<Binding> there = state.bindings().stream()
                    .filter(binding ->
                            binding.placed().has(cluster) && !binding.resource().isTerminating())
                    .toList();
            Map<String, Binding> staying = new TreeMap<>();
            there.stream()
                    .filter(binding -> stays(binding, cluster, drain, state))
                    .forEach(binding -> staying.putIfAbsent(binding.id().namespace(), binding));
            if (staying.isEmpty()) {
                continue;
            }
            List<Binding> entries = there.stream()
                    .filter(binding -> ENTRY_KINDS.contains(binding.id().kind()))
                    .toList();
            for (Binding binding : there) {
                Optional.ofNullable(staying.get(binding.id().namespace()))
                        .or(() -> staying.values().stream().findFirst().filter(any -> isEntry(binding, entries)))
                        .filter(served -> !stays(binding, cluster, drain, state) && isResident(binding, drain, state))
                        .ifPresent(served -> kept.computeIfAbsent(binding.key(), key -> new TreeMap<>())
                                .put(cluster, Cause.Type.SERVES.of(served.id())));
            }
        }
        return new Residents(kept);
    }

    /** Why a binding stays, by cluster; empty if it is not kept. */
    Map<String, Cause> of(Binding binding) {
        return kept.getOrDefault(binding.key(), Map.of());
    }

    /** What {@code --only} passes over does not count: the user has then named what is to go. */
    private static boolean stays(Binding binding, String cluster, DrainOperation drain, FleetState state) {
        Role role = binding.role();
        return (role == Role.WORKLOAD || role == Role.INDIVISIBLE)
                && drain.scope().includes(binding)
                && (role == Role.INDIVISIBLE || drain.scope().skips(binding) || !drain.evicts(binding, cluster, state));
    }

    /** An ingress controller serves every namespace. It comes with its class, or beside its Gateway. */
    private static boolean isEntry(Binding binding, List<Binding> entries) {
        return entries.stream()
                .anyMatch(entry -> entry.id().namespace().isEmpty()
                        ? PolicyRef.permanentId(entry).equals(PolicyRef.permanentId(binding))
                        : entry.id().namespace().equals(binding.id().namespace()));
    }

    private static boolean isResident(Binding binding, DrainOperation drain, FleetState state) {
        Destinations destinations = new Destinations(binding, state);
        if (binding.role() != Role.WORKLOAD
                || binding.servesOthers()
                || destinations.isDivided()
                || !drain.scope().includes(binding)) {
            return false;
        }
        Placement goal = destinations
                .off(binding.placed().where(drain.clusters()::contains).clusters())
                .placement();
        return !goal.isEmpty() && !goal.exceeds(binding.placed());
    }
}
