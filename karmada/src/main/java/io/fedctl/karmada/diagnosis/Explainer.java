package io.fedctl.karmada.diagnosis;

import static java.util.Comparator.comparing;

import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.resource.Inventory;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.PolicyRef;
import java.time.Instant;
import java.util.stream.Stream;

/** Works out the {@link Explanation} of a workload. */
public final class Explainer {
    private Explainer() {}

    public static Explanation explain(Inventory inventory, Instant now, WorkloadName name, String namespace) {
        CachedLister fleet = new CachedLister(inventory);
        FleetState state = FleetState.of(fleet, now);
        Binding binding = name.findIn(state.bindings(), namespace);
        Reasons reasons = new Reasons(binding, state, new DrainAdvice(fleet, state));
        PolicyRef policy = PolicyRef.of(binding);
        return new Explanation(
                binding.id(),
                policy.name().isEmpty() ? "" : policy.toString(),
                reasons.summary(),
                Stream.concat(state.clusterNames().stream(), binding.whereabouts().stream())
                        .distinct()
                        .map(reasons::on)
                        .sorted(comparing((Explanation.Reason each) -> !each.placed())
                                .thenComparing(Explanation.Reason::cluster))
                        .toList());
    }
}
