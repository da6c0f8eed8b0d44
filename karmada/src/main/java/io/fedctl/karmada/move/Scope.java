package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.WorkloadPattern;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The bindings that {@code --only} and {@code --skip} leave to an operation. */
public record Scope(List<WorkloadPattern> only, List<WorkloadPattern> skip) {
    public static final Scope ALL = new Scope(List.of(), List.of());

    public static Scope of(List<String> only, List<String> skip) {
        return new Scope(
                only.stream().map(WorkloadPattern::parse).toList(),
                skip.stream().map(WorkloadPattern::parse).toList());
    }

    /** Refuses a pattern that matches none of a fleet's bindings. */
    public void requireMatches(FleetState state) {
        if (!equals(ALL)) {
            Stream.concat(only.stream(), skip.stream()).forEach(pattern -> pattern.requireMatch(state.bindings()));
        }
    }

    /** A chosen workload is of no use without its Service and the like, so what may serve it is chosen with it. */
    public Predicate<Binding> in(FleetState state) {
        if (only.isEmpty()) {
            return this::isNamed;
        }
        Set<String> namespaces = state.bindings().stream()
                .filter(binding -> !binding.servesOthers() && isNamed(binding))
                .map(binding -> binding.id().namespace())
                .collect(toSet());
        return binding -> isNamed(binding)
                || (binding.servesOthers()
                        && !matches(skip, binding)
                        && !namespaces.isEmpty()
                        && WorkloadsByCluster.namespaceServedBy(binding)
                                .map(namespaces::contains)
                                .orElse(true));
    }

    /** This scope, less some workloads. */
    public Scope skipping(Collection<Workload.Id> workloads) {
        return new Scope(
                only,
                Stream.concat(
                                skip.stream(),
                                workloads.stream().map(id -> WorkloadPattern.parse(WorkloadPattern.of(id))))
                        .toList());
    }

    /** Whether {@code --only} lets a binding through. */
    boolean includes(Binding binding) {
        return only.isEmpty() || matches(only, binding);
    }

    boolean skips(Binding binding) {
        return matches(skip, binding);
    }

    private boolean isNamed(Binding binding) {
        return includes(binding) && !skips(binding);
    }

    private static boolean matches(List<WorkloadPattern> patterns, Binding binding) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(binding));
    }
}
