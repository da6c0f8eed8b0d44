package io.fedctl.api.internal.karmada.diagnosis;

import static java.util.Comparator.comparing;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.CachedLister;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.resource.Inventory;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Why a workload is where it is.
 *
 * @param policy as {@code PropagationPolicy shop/web}; empty if it has none, or its binding does not name it
 * @param summary how its policy places it, and what the scheduler last made of that
 * @param clusters those where it is placed first
 */
public record Explanation(Workload.Id workload, String policy, String summary, List<Reason> clusters) {
    /**
     * Why it is, or is not, on one cluster.
     *
     * @param replicas those placed there, or those of an old copy
     * @param change what would change the answer; empty if there is nothing to say
     * @param commands each a way to do that, or to learn more
     */
    public record Reason(
            String cluster, boolean placed, int replicas, String why, String change, List<String> commands) {}

    public static Explanation of(Inventory inventory, Instant now, WorkloadName name, String namespace) {
        CachedLister fleet = new CachedLister(inventory);
        FleetState state = FleetState.of(fleet, now);
        Binding binding = name.findIn(state.bindings(), namespace);
        Reasons reasons = new Reasons(binding, state, new DrainAdvice(fleet, state));
        PolicyRef policy = PolicyRef.of(binding);
        return new Explanation(
                binding.id(),
                policy.name().isEmpty() ? "" : policy.toString(),
                reasons.summary(),
                Stream.concat(state.clusters().stream().map(MemberCluster::name), binding.whereabouts().stream())
                        .distinct()
                        .map(reasons::on)
                        .sorted(comparing((Reason each) -> !each.placed()).thenComparing(Reason::cluster))
                        .toList());
    }
}
