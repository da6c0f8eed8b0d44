package io.fedctl.karmada.drain;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.ImpactDrift;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code drain --permanent} checks beyond a drain, so that success means that the cluster is safe to unjoin. */
record Retirement(String cluster, Accepted accepted) {

    /** Why the drained cluster cannot be unjoined; empty if it can. */
    Optional<String> obstacle(FleetState state, List<Workload.Id> leftRunning) {
        return obstacle(Stream.of(left(state).map(Binding::id), leftRunning.stream(), ownClaims(state))
                .<Object>flatMap(each -> each)
                .toList());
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
                || (VolumeGuard.arePossible(binding)
                        && (prediction.has(Risk.Type.DATA_LEFT_BEHIND) || prediction.has(Risk.Type.PAUSE)));
        return prediction.finalPlacement().has(cluster)
                || binding.preservesResources()
                || (ownsData && !prediction.has(Risk.Type.DATA_LOSS));
    }

    private Optional<String> obstacle(List<?> left) {
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "cluster " + cluster + " is not safe to unjoin, since it still has " + Words.some(left)
                                + ". Move or delete each workload. Save the data of any claim, then pass --delete-claims, or delete a workload's own claims in the member");
    }

    private Stream<Binding> left(FleetState state) {
        return state.bindings().stream()
                .filter(binding -> binding.whereabouts().contains(cluster)
                        && (binding.role().runsPods() || binding.role() == Role.VOLUME));
    }

    /** The claims that workloads have made for themselves have no bindings, so the member is asked. */
    private Stream<String> ownClaims(FleetState state) {
        Manifests manifests = new Manifests(state.reader(), false);
        return state.bindings().stream()
                .filter(binding -> VolumeGuard.arePossible(binding)
                        && new VolumeGuard(binding, cluster, true, manifests).mayHaveAny())
                .flatMap(binding -> new VolumeGuard(binding, cluster, true, manifests)
                        .inMember()
                        .match(
                                claims -> claims.stream()
                                        .map(claim ->
                                                "PersistentVolumeClaim " + claim.namespace() + "/" + claim.name()),
                                Stream::<String>empty,
                                failure -> accepted.risks().contains(Risk.Type.UNVERIFIED)
                                                || !mayHaveRunHere(binding, state)
                                        ? Stream.<String>empty()
                                        : Stream.of("perhaps claims in "
                                                + binding.id().namespace() + " (" + failure
                                                + "; --accept unverified does without)")))
                .distinct();
    }

    private boolean mayHaveRunHere(Binding binding, FleetState state) {
        LeftVolumes left = LeftVolumes.of(binding);
        return left.byCluster().containsKey(cluster)
                || left.later().isPresent()
                || state.cluster(cluster)
                        .filter(member ->
                                PlacementRules.termsIn(binding.rules()).stream().anyMatch(term -> term.selects(member)))
                        .isPresent();
    }

    /** A warning of the policies that would outlive a cluster and still name it. */
    static Optional<String> policiesNaming(String cluster, Inventory fleet) {
        try {
            List<PolicyRef> naming = Karmada.POLICY_TYPES.stream()
                    .flatMap(type -> fleet.find(type).orElse(List.of()).stream())
                    .filter(policy -> policy.at("spec").findValues("clusterNames").stream()
                            .anyMatch(names -> Json.strings(names).contains(cluster)))
                    .map(policy -> new PolicyRef(policy.namespace(), policy.name()))
                    .toList();
            return naming.isEmpty()
                    ? Optional.empty()
                    : Optional.of("these policies still name cluster " + cluster + ": " + Words.all(naming));
        } catch (FedctlException e) {
            return Optional.of("cannot tell which policies still name cluster " + cluster + ": " + e.getMessage());
        }
    }
}
