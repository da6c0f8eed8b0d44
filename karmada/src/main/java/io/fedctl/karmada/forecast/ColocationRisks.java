package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the workloads that end up without the Services, Secrets and the like of their policy. Each is placed alone. */
final class ColocationRisks {
    /** One policy's objects in one namespace, or in none. */
    private record Application(String policy, String namespace) {}

    /**
     * Objects with one route are judged as one, so that a policy over a whole fleet costs no more than its size.
     *
     * @param refusing the clusters where it is placed, but that have refused it. It is neither before nor after there.
     * @param kept whether fedctl keeps its old copies for the workloads that stay
     */
    private record Route(Set<String> before, Set<String> held, Set<String> after, Set<String> refusing, boolean kept) {
        static Route of(Binding binding, @Nullable Prediction prediction, boolean kept) {
            Set<String> refusing = binding.placement()
                    .where(cluster -> binding.statusOn(cluster).refusal().isPresent())
                    .clusters();
            Placement before = prediction == null ? binding.placement() : prediction.before();
            Placement after = prediction == null ? binding.placement() : prediction.finalPlacement();
            return new Route(
                    before.without(refusing).clusters(),
                    binding.leaving(),
                    after.without(refusing).clusters(),
                    refusing,
                    kept);
        }

        /** Whether a workload that had this object somewhere is on a cluster without it, and worse off for that. */
        boolean fails(Prediction workload, String cluster) {
            Placement was = workload.before();
            if (remainsOn(cluster, workload) || was.clusters().stream().noneMatch(this::wasOn)) {
                return false;
            }
            boolean arrives = !was.has(cluster)
                    || (refusing.contains(cluster) && workload.arrivals().has(cluster));
            return before.contains(cluster)
                    || (arrives && !Collections.disjoint(before, was.clusters()))
                    || workload.finalPlacement().clusters().stream().noneMatch(each -> remainsOn(each, workload));
        }

        private boolean wasOn(String cluster) {
            return before.contains(cluster) || held.contains(cluster);
        }

        private boolean remainsOn(String cluster, Prediction workload) {
            return after.contains(cluster)
                    || held.contains(cluster)
                    || (kept && before.contains(cluster) && workload.before().has(cluster));
        }
    }

    private final List<Binding> workloads = new ArrayList<>();
    private final List<Binding> others = new ArrayList<>();
    private final Set<String> handedOver = new HashSet<>();

    /**
     * Notes a binding. A workload counts only if it has a prediction; what serves it counts where it stays, too. A Namespace
     * or a CRD does not: Karmada makes the one in every member, and places nothing where the other is missing. Nor does
     * a claim, since {@link ClaimRisks} knows which workloads mount it.
     */
    void add(Binding binding, boolean predicted, boolean byHandover) {
        Role role = binding.role();
        if (binding.resource().isTerminating() || binding.kind().onlyObserves()) {
            return;
        }
        if (role.runsPods() && predicted) {
            workloads.add(binding);
        } else if (role.servesOthers()
                && !role.runsPods()
                && role != Role.CONTAINER
                && !binding.isClaim()
                && !binding.onlyFollows()) {
            others.add(binding);
            if (byHandover) {
                handedOver.add(binding.key());
            }
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions) {
        if (workloads.isEmpty() || others.isEmpty()) {
            return;
        }
        Map<Application, Map<Route, List<Workload.Id>>> routes = new HashMap<>();
        for (Binding other : others) {
            Prediction prediction = predictions.get(other.key());
            String policy = policyOf(other);
            if (!policy.isEmpty() && (prediction == null || prediction.verdict() != Verdict.UNKNOWN)) {
                Route route = Route.of(other, prediction, handedOver.contains(other.key()));
                routes.computeIfAbsent(new Application(policy, other.id().namespace()), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(route, unused -> new ArrayList<>())
                        .add(other.id());
            }
        }
        for (Binding workload : workloads) {
            String policy = policyOf(workload);
            List<Map.Entry<Route, List<Workload.Id>>> serving = Stream.of(
                            workload.id().namespace(), "")
                    .distinct()
                    .flatMap(namespace ->
                            routes.getOrDefault(new Application(policy, namespace), Map.of()).entrySet().stream())
                    .toList();
            if (!serving.isEmpty()) {
                predictions.computeIfPresent(
                        workload.key(), (key, each) -> each.withRisks(risks(workload, each, serving)));
            }
        }
    }

    private static List<Risk> risks(
            Binding binding, Prediction workload, List<Map.Entry<Route, List<Workload.Id>>> serving) {
        if (workload.verdict() == Verdict.UNKNOWN) {
            return List.of();
        }
        List<Risk> risks = new ArrayList<>();
        workload.finalPlacement().forEach((cluster, replicas) -> {
            if (replicas == 0 && binding.replicas() > 0) {
                return;
            }
            for (boolean refused : List.of(false, true)) {
                List<Workload.Id> missing = serving.stream()
                        .filter(each -> each.getKey().refusing().contains(cluster) == refused
                                && each.getKey().fails(workload, cluster))
                        .flatMap(each -> each.getValue().stream())
                        .toList();
                if (!missing.isEmpty()) {
                    risks.add(new Risk(
                            Risk.Type.PARTED,
                            cluster,
                            refused
                                    ? "that cluster has refused " + Words.some(missing)
                                    : "its policy does not place " + Words.some(missing) + " there"));
                }
            }
        });
        return risks;
    }

    /** Empty if the binding does not say. */
    private static String policyOf(Binding binding) {
        PolicyRef policy = PolicyRef.of(binding);
        return policy.name().isEmpty() ? PolicyRef.permanentId(binding) : policy.toString();
    }
}
