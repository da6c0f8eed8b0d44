package io.fedctl.karmada.forecast;

import static java.util.Comparator.comparing;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.OverridePolicy;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clusters where an override keeps a workload from running, as on a standby with 0 replicas. */
final class Overrides {
    private static final Set<String> SCALED_BY_KARMADA =
            Set.of("Deployment.apps", "StatefulSet.apps", "ReplicaSet.apps");

    /** A setting, and the policy that it is from. */
    private record Applied(OverridePolicy policy, OverridePolicy.Setting setting) {}

    private final Policies policies;
    private final Manifests manifests;
    private final Map<String, List<OverridePolicy>> byNamespace = new HashMap<>();

    Overrides(Policies policies, Reader reader) {
        this.policies = policies;
        this.manifests = new Manifests(reader, false);
    }

    /** Whether an override may decide how many Pods a binding's object runs. */
    boolean mayApplyTo(Binding binding) {
        return binding.role().runsPods()
                && !(policiesIn("").isEmpty()
                        && policiesIn(binding.id().namespace()).isEmpty())
                && candidates(binding).findAny().isPresent();
    }

    /** It throws if the outcome depends on labels that cannot be read. */
    Prediction assess(Binding binding, Prediction prediction, RunningRisks running) {
        if (prediction.verdict() == Verdict.UNKNOWN || !mayApplyTo(binding)) {
            return prediction;
        }
        List<String> left = prediction.left();
        Set<String> arrivals = prediction.arrivals().clusters();
        if (left.isEmpty() && arrivals.isEmpty()) {
            return prediction;
        }
        SortedMap<String, String> stopped = new TreeMap<>();
        prediction.finalPlacement().clusters().stream()
                .filter(cluster -> new Copy(binding, cluster).counted().orElse(0) == 0)
                .forEach(cluster -> whyStopped(binding, running.clusters().get(cluster))
                        .ifPresent(why -> stopped.put(cluster, why)));
        if (stopped.isEmpty()
                || prediction.before().clusters().stream()
                        .allMatch(
                                cluster -> whyStopped(binding, running.before().get(cluster))
                                        .isPresent())) {
            return prediction;
        }
        boolean nothingRuns = !prediction.stranded()
                && prediction.finalPlacement().clusters().stream()
                        .allMatch(cluster -> stopped.containsKey(cluster)
                                || running.whyIdle(binding, cluster, left).isPresent());
        List<String> reasons = new ArrayList<>();
        List<Risk> risks = new ArrayList<>();
        stopped.forEach((cluster, why) -> {
            reasons.add(why + " on " + cluster);
            if (!nothingRuns && arrivals.contains(cluster)) {
                risks.add(new Risk(Risk.Type.NOT_DISPATCHED, cluster, why + " there, so what arrives does not run"));
            }
        });
        return prediction.amended(
                prediction.stranded() || nothingRuns,
                nothingRuns ? List.of("it would run nowhere: " + Words.some(reasons)) : List.of(),
                risks);
    }

    private Optional<String> whyStopped(Binding binding, @Nullable MemberCluster cluster) {
        if (cluster == null) {
            return Optional.empty();
        }
        List<OverridePolicy> aimed = candidates(binding)
                .filter(policy -> policy.settings().stream().anyMatch(each -> each.appliesTo(cluster)))
                .toList();
        boolean onlyByOverride = binding.replicas() == 0 && SCALED_BY_KARMADA.contains(binding.groupKind());
        if (!onlyByOverride
                && aimed.stream()
                        .flatMap(policy -> policy.settings().stream())
                        .noneMatch(each -> each.stopsPods() && each.appliesTo(cluster))) {
            return Optional.empty();
        }
        Map<String, Applied> last = new LinkedHashMap<>();
        inOrder(aimed, binding)
                .forEach(policy -> policy.settings().stream()
                        .filter(setting -> setting.appliesTo(cluster))
                        .forEach(setting -> last.put(setting.field(), new Applied(policy, setting))));
        if (onlyByOverride && !last.containsKey("replicas")) {
            return Optional.of("no override raises its 0 replicas");
        }
        return last.values().stream()
                .filter(each -> each.setting().stopsPods())
                .map(each -> each.policy() + " sets " + each.setting().field() + " to "
                        + each.setting().value().asText())
                .findFirst();
    }

    /** Karmada applies the cluster-wide policies first, and those of one scope by how closely they select, then by name. */
    private Stream<OverridePolicy> inOrder(List<OverridePolicy> aimed, Binding binding) {
        return aimed.stream()
                .flatMap(
                        policy -> policy
                                .match(binding, () -> labelsOf(binding, policy))
                                .map(match -> Map.entry(policy, match))
                                .stream())
                .sorted(comparing((Map.Entry<OverridePolicy, OverridePolicy.Match> each) ->
                                each.getKey().resource().kind().equals(OverridePolicy.TYPE.kind()))
                        .thenComparing(Map.Entry::getValue)
                        .thenComparing(each -> each.getKey().resource().name()))
                .map(Map.Entry::getKey);
    }

    private Map<String, String> labelsOf(Binding binding, OverridePolicy policy) {
        String doubt = policy + " may keep it from running, depending on its labels";
        return manifests
                .of(binding, binding.whereabouts().stream().findFirst().orElse(""))
                .match(
                        Resource::labels,
                        () -> {
                            throw new FedctlException(doubt);
                        },
                        failure -> {
                            throw new FedctlException(doubt + ", and " + failure);
                        });
    }

    private Stream<OverridePolicy> candidates(Binding binding) {
        return Stream.of("", binding.id().namespace())
                .distinct()
                .flatMap(namespace -> policiesIn(namespace).stream())
                .filter(policy -> policy.maySelect(binding));
    }

    private List<OverridePolicy> policiesIn(String namespace) {
        return byNamespace.computeIfAbsent(namespace, this::read);
    }

    private List<OverridePolicy> read(String namespace) {
        ResourceType type = namespace.isEmpty() ? OverridePolicy.CLUSTER_TYPE : OverridePolicy.TYPE;
        return policies.in(type, namespace).stream()
                .map(OverridePolicy::of)
                .filter(policy -> !policy.settings().isEmpty())
                .toList();
    }
}
