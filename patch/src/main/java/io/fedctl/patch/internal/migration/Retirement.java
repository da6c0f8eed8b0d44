package io.fedctl.patch.internal.migration;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import java.util.List;
import java.util.Optional;

/** What {@code drain --permanent} checks beyond a drain, so that success means that the cluster is safe to unjoin. */
record Retirement(RunContext context, String cluster) {
    /** Why the cluster cannot be unjoined; empty if it can. */
    Optional<String> obstacle(FleetState state) {
        List<Workload.Id> left = state.bindings().stream()
                .filter(binding -> binding.whereabouts().contains(cluster)
                        && (binding.role().runsPods() || binding.role() == Role.VOLUME))
                .map(Binding::id)
                .toList();
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "cluster " + cluster + " is not safe to unjoin, since it still has " + Words.some(left)
                                + ". Move or delete each workload, save the data of each claim, and run the drain again with --delete-claims");
    }

    Optional<String> remarkOnPolicies() {
        try {
            List<String> naming = PolicyRef.TYPES.stream()
                    .flatMap(type -> context.fleet().find(type).orElse(List.of()).stream())
                    .filter(policy -> policy.at("spec").findValues("clusterNames").stream()
                            .anyMatch(names -> Json.strings(names).contains(cluster)))
                    .map(policy -> new PolicyRef(policy.namespace(), policy.name()).toString())
                    .toList();
            return naming.isEmpty()
                    ? Optional.empty()
                    : Optional.of("these policies still name cluster " + cluster + ": " + String.join(", ", naming));
        } catch (ApiException e) {
            return Optional.of("cannot tell which policies still name cluster " + cluster + ": " + e.getMessage());
        }
    }
}
