package io.fedctl.api.internal.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.PolicyRef;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the workloads that end up without the Services, Secrets and the like of their policy. Each is placed alone. */
final class Partings {
    /** One policy's objects in one namespace, or in none. */
    private record Application(String policy, String namespace) {}

    /** Objects with one route are judged as one, so that a policy over a whole fleet costs no more than its size. */
    private record Route(Set<String> before, Set<String> held, Set<String> after) {
        static Route of(Binding binding, @Nullable Prediction prediction) {
            Set<String> held = Set.copyOf(binding.leaving());
            return prediction == null
                    ? new Route(
                            binding.placement().keySet(),
                            held,
                            binding.placement().keySet())
                    : new Route(
                            prediction.before().keySet(),
                            held,
                            prediction.finalPlacement().keySet());
        }

        /** Whether a workload leaves the last cluster that has it too, if only as a held copy. */
        boolean isLostTo(Route workload) {
            return workload.before.stream().anyMatch(this::wasOn)
                    && workload.after.stream().noneMatch(cluster -> after.contains(cluster) || held.contains(cluster));
        }

        private boolean wasOn(String cluster) {
            return before.contains(cluster) || held.contains(cluster);
        }

        boolean abandons(Route workload, String cluster) {
            return !after.contains(cluster)
                    && (workload.before.contains(cluster)
                            ? before.contains(cluster)
                            : !Collections.disjoint(before, workload.before));
        }
    }

    private final List<Binding> workloads = new ArrayList<>();
    private final List<Binding> others = new ArrayList<>();

    /** Notes a binding. A workload counts only if it has a prediction; what serves it counts where it stays, too. */
    void add(Binding binding, boolean predicted) {
        Role role = binding.role();
        if (role.runsPods() && predicted) {
            workloads.add(binding);
        } else if (role.servesOthers() && !role.runsPods() && !binding.onlyFollows()) {
            others.add(binding);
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
                Route route = Route.of(other, prediction);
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
                        workload.key(), (key, each) -> Predictions.withRisks(each, risks(workload, each, serving)));
            }
        }
    }

    private static List<Risk> risks(
            Binding binding, Prediction workload, List<Map.Entry<Route, List<Workload.Id>>> serving) {
        if (workload.verdict() == Verdict.UNKNOWN) {
            return List.of();
        }
        Route route = Route.of(binding, workload);
        List<Risk> risks = new ArrayList<>();
        for (String cluster : new TreeSet<>(route.after())) {
            List<Workload.Id> missing = serving.stream()
                    .filter(each -> each.getKey().abandons(route, cluster)
                            || each.getKey().isLostTo(route))
                    .flatMap(each -> each.getValue().stream())
                    .toList();
            if (!missing.isEmpty()) {
                risks.add(new Risk(
                        Risk.Type.PARTED, cluster, "its policy does not place " + Words.some(missing) + " there"));
            }
        }
        return risks;
    }

    /** Empty if the binding does not say. */
    private static String policyOf(Binding binding) {
        PolicyRef policy = PolicyRef.of(binding);
        return policy.name().isEmpty() ? PolicyRef.permanentId(binding) : policy.toString();
    }
}
