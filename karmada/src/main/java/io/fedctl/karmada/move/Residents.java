package io.fedctl.karmada.move;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The workloads that stay on a drained cluster for the sake of another that does. A resident, such as a gateway on every
 * cluster, gains nothing by leaving, and requests to the workload that stays may pass through it.
 *
 * @param kept by binding key, then by cluster
 */
record Residents(Map<String, Map<String, Cause>> kept) {
    static final Residents NONE = new Residents(Map.of());

    static Residents of(DrainOperation drain, FleetState state, Predicate<Binding> skippedByOwner) {
        Map<String, Map<String, Cause>> kept = new HashMap<>();
        for (String cluster : drain.clusters()) {
            List<Binding> there = state.bindings().stream()
                    .filter(binding ->
                            binding.placed().has(cluster) && !binding.resource().isTerminating())
                    .toList();
            List<Binding> staying = there.stream()
                    .filter(binding -> stays(binding, cluster, drain, state, skippedByOwner))
                    .toList();
            if (!staying.isEmpty()) {
                servers(
                                there,
                                staying,
                                binding -> !stays(binding, cluster, drain, state, skippedByOwner)
                                        && isResident(binding, drain, state))
                        .forEach((resident, served) -> kept.computeIfAbsent(resident, key -> new TreeMap<>())
                                .put(cluster, new Cause.Serves(served.id())));
            }
        }
        return new Residents(kept);
    }

    /**
     * By a resident's key, a staying workload that it may serve: one of its own namespace, or one that needs an ingress
     * controller or an operator. Those live in namespaces that have only residents, and no route of their own.
     */
    private static Map<String, Binding> servers(
            List<Binding> there, List<Binding> staying, Predicate<Binding> isResident) {
        Set<String> routed = there.stream()
                .filter(each -> each.role() == Role.SUPPORTING && each.kind().isRoute())
                .map(each -> each.id().namespace())
                .collect(toSet());
        Map<String, Binding> byNamespace =
                staying.stream().collect(toMap(each -> each.id().namespace(), each -> each, (first, second) -> first));
        Optional<Binding> dependent = staying.stream()
                .filter(each -> routed.contains(each.id().namespace())
                        || each.apiVersion().contains("."))
                .findFirst();
        Map<String, Binding> servers = new HashMap<>();
        there.stream()
                .filter(each -> each.role() == Role.WORKLOAD)
                .collect(groupingBy(each -> each.id().namespace()))
                .forEach((namespace, workloads) -> Optional.ofNullable(byNamespace.get(namespace))
                        .or(() -> dependent.filter(any -> !routed.contains(namespace)
                                && workloads.stream().allMatch(isResident)))
                        .ifPresent(served -> workloads.stream()
                                .filter(isResident)
                                .forEach(resident -> servers.put(resident.key(), served))));
        return servers;
    }

    /** What {@code --only} passes over does not count: the user has then named what is to go. */
    private static boolean stays(
            Binding binding,
            String cluster,
            DrainOperation drain,
            FleetState state,
            Predicate<Binding> skippedByOwner) {
        Role role = binding.role();
        return (role == Role.WORKLOAD || role == Role.INDIVISIBLE)
                && drain.scope().includes(binding)
                && (role == Role.INDIVISIBLE
                        || drain.scope().skips(binding)
                        || skippedByOwner.test(binding)
                        || !drain.evicts(binding, cluster, state));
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
