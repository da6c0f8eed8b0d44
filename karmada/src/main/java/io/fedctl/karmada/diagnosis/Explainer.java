package io.fedctl.karmada.diagnosis;

import static java.util.Comparator.comparing;

import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.PolicyRef;
import java.time.Instant;
import java.util.List;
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
                reasons.summary() + rules(new OwnerRules(state.reader()), binding),
                Stream.concat(state.clusterNames().stream(), binding.whereabouts().stream())
                        .distinct()
                        .map(reasons::on)
                        .sorted(comparing((Explanation.Reason each) -> !each.placed())
                                .thenComparing(Explanation.Reason::cluster))
                        .toList());
    }

    private static String rules(OwnerRules owners, Binding binding) {
        OwnerRules.Said said = owners.of(binding);
        List<String> words = Stream.of(
                        said.rules().stream().map(Object::toString),
                        said.error().stream().map(Cause::text),
                        Stream.concat(said.unread().stream().map(ReadFailure::message), owners.refusals().stream())
                                .map(why -> "not all can be read: " + why))
                .flatMap(each -> each)
                .toList();
        return words.isEmpty() ? "" : " Its owner's rules: " + String.join("; ", words) + ".";
    }
}
