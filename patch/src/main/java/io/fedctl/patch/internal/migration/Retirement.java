package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.ClaimTemplates;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.report.internal.ImpactDrift;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.api.text.internal.Lists;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.internal.ActiveRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code drain --permanent} checks beyond a drain, so that success means that the cluster is safe to unjoin. */
record Retirement(RunContext context, ActiveRun run, String cluster) {
    private static final ResourceType CLAIMS =
            new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true);

    /** Why the drained cluster cannot be unjoined; empty if it can. */
    Optional<String> obstacle(FleetState state) {
        return obstacle(
                Stream.concat(left(state).map(Binding::id), ownClaims(state)).toList());
    }

    /** The same before the drain, by its impact. */
    Optional<String> obstacle(FleetState state, Impact impact) {
        Map<Workload.Id, Prediction> predictions = ImpactDrift.byWorkload(impact);
        return obstacle(left(state)
                .filter(binding ->
                        !predictions.containsKey(binding.id()) || remains(binding, predictions.get(binding.id())))
                .map(Binding::id)
                .toList());
    }

    private boolean remains(Binding binding, Prediction prediction) {
        boolean ownsData = binding.role() == Role.VOLUME
                || (binding.id().kind().equals(ClaimTemplates.STATEFUL_SET.kind())
                        && Predictions.has(prediction, Risk.Type.DATA_LEFT_BEHIND));
        return prediction.finalPlacement().containsKey(cluster)
                || (ownsData && !Predictions.has(prediction, Risk.Type.DATA_LOSS));
    }

    private Optional<String> obstacle(List<?> left) {
        warnOfPolicies();
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "cluster " + cluster + " is not safe to unjoin, since it still has " + Words.some(left)
                                + ". Move or delete each workload. Save the data of any claim, then pass --delete-claims, or delete a StatefulSet's own claims in the member");
    }

    private Stream<Binding> left(FleetState state) {
        return state.bindings().stream()
                .filter(binding -> binding.whereabouts().contains(cluster)
                        && (binding.role().runsPods() || binding.role() == Role.VOLUME));
    }

    /** The claims that StatefulSets have made for themselves have no bindings, so the member is asked. */
    private Stream<String> ownClaims(FleetState state) {
        Map<String, List<String>> statefulSets = state.bindings().stream()
                .map(Binding::id)
                .filter(id -> id.kind().equals(ClaimTemplates.STATEFUL_SET.kind()))
                .collect(groupingBy(Workload.Id::namespace, TreeMap::new, mapping(Workload.Id::name, toList())));
        return statefulSets.entrySet().stream()
                .flatMap(each -> claimsIn(each.getKey()).stream()
                        .filter(claim -> !claim.isTerminating()
                                && each.getValue().stream()
                                        .anyMatch(
                                                name -> claim.name().matches(".+-" + Pattern.quote(name) + "-[0-9]+")))
                        .map(claim -> CLAIMS.kind() + " " + each.getKey() + "/" + claim.name()));
    }

    private List<Resource> claimsIn(String namespace) {
        Optional<List<Resource>> claims;
        try {
            claims = context.fleet().listFrom(new Ref(Cluster.TYPE, "", cluster), CLAIMS, namespace, Selector.ALL);
        } catch (ApiException unreachable) {
            claims = Optional.empty();
        }
        if (claims.isEmpty()) {
            run.warn("cannot see whether StatefulSets have left their own claims on cluster " + cluster
                    + "; look there before you unjoin it");
        }
        return claims.orElse(List.of());
    }

    private void warnOfPolicies() {
        try {
            List<PolicyRef> naming = PolicyRef.TYPES.stream()
                    .flatMap(type -> context.fleet().find(type).orElse(List.of()).stream())
                    .filter(policy -> policy.at("spec").findValues("clusterNames").stream()
                            .anyMatch(names -> Json.strings(names).contains(cluster)))
                    .map(policy -> new PolicyRef(policy.namespace(), policy.name()))
                    .toList();
            if (!naming.isEmpty()) {
                run.warn("these policies still name cluster " + cluster + ": " + Lists.all(naming));
            }
        } catch (ApiException e) {
            run.warn("cannot tell which policies still name cluster " + cluster + ": " + e.getMessage());
        }
    }
}
