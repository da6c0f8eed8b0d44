package io.fedctl.api.internal.karmada.migration;

import java.util.Map;
import java.util.Set;

/**
 * What a look at the members and the Works has just shown, and the bindings do not.
 *
 * @param silent the clusters that do not answer, although they may still be called Ready
 * @param unready by binding key, why a workload does not run yet, although it is called Healthy
 */
public record Probes(Set<String> silent, Map<String, String> unready) {
    public static final Probes NONE = new Probes(Set.of(), Map.of());

    public Probes {
        silent = Set.copyOf(silent);
        unready = Map.copyOf(unready);
    }
}
