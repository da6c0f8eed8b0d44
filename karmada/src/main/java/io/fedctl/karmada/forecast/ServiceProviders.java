package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the workloads that leave the last provider of their MultiClusterService, which does not follow them. */
final class ServiceProviders {
    static final ResourceType TYPE =
            new ResourceType("networking.karmada.io", "v1alpha1", "MultiClusterService", "multiclusterservices", true);
    static final String[] POD_LABELS = {"spec", "template", "metadata", "labels"};

    /**
     * A MultiClusterService, which has the name of its Service.
     *
     * @param clusters its providers; empty for all clusters
     * @param exact false if only the Service's binding was seen, whose clusters are the providers and the consumers together
     */
    private record Export(String name, Set<String> clusters, boolean exact) {
        static Export of(Resource service) {
            return new Export(
                    service.name(),
                    Set.copyOf(Json.list(service.at("spec", "providerClusters"), each -> Json.text(each, "name"))),
                    true);
        }

        Optional<String> whyParted(Set<String> before, Set<String> after) {
            if (Collections.disjoint(before, clusters)) {
                return Optional.empty();
            }
            if (Collections.disjoint(after, clusters)) {
                return Optional.of(
                        exact
                                ? "has only " + Words.some(new TreeSet<>(clusters)) + " as providers"
                                : "has no provider there");
            }
            return exact || !Collections.disjoint(before, after)
                    ? Optional.empty()
                    : Optional.of(
                            "may have no provider there; fedctl needs to list " + TYPE.qualifiedName() + " to tell");
        }
    }

    private final Inventory fleet;
    private final Policies policies;
    private final Manifests manifests;
    private final List<Binding> workloads = new ArrayList<>();
    private final Map<String, List<Export>> byBinding = new HashMap<>();
    private final Map<String, List<String>> workloadNames = new HashMap<>();

    ServiceProviders(Inventory fleet, Policies policies, Reader reader) {
        this.fleet = fleet;
        this.policies = policies;
        this.manifests = new Manifests(reader, false);
    }

    void add(Binding binding, Optional<Prediction> own) {
        if (binding.role().runsPods()) {
            own.filter(each -> !each.left().isEmpty()).ifPresent(each -> workloads.add(binding));
        } else if (binding.resource()
                .text("metadata", "labels", "binding.karmada.io/managed-by")
                .equals(TYPE.kind())) {
            Set<String> clusters = Set.copyOf(Json.strings(binding.rules().at("/clusterAffinity/clusterNames")));
            byBinding
                    .computeIfAbsent(binding.id().namespace(), unused -> new ArrayList<>())
                    .add(new Export(binding.id().name(), clusters, false));
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions) {
        for (Binding workload : workloads) {
            predictions.computeIfPresent(
                    workload.key(),
                    (key, each) -> each.verdict() == Verdict.UNKNOWN ? each : each.withRisks(risks(workload, each)));
        }
    }

    private List<Risk> risks(Binding workload, Prediction prediction) {
        String namespace = workload.id().namespace();
        List<Risk> risks = new ArrayList<>();
        for (Export export : exportsIn(namespace)) {
            Set<String> after = withPods(workload, prediction.finalPlacement());
            String service = "MultiClusterService " + namespace + "/" + export.name();
            String old = prediction.left().stream().findFirst().orElse("");
            export.whyParted(withPods(workload, prediction.before()), after)
                    .filter(why -> backs(workload, export.name(), old))
                    .map(why -> service + " " + why)
                    .ifPresent(why -> after.forEach(cluster -> risks.add(new Risk(Risk.Type.PARTED, cluster, why))));
        }
        return risks;
    }

    private static Set<String> withPods(Binding workload, Placement placement) {
        return placement
                .where(cluster -> workload.replicas() == 0 || placement.on(cluster) > 0)
                .clusters();
    }

    private Iterable<Export> exportsIn(String namespace) {
        Map<String, Export> exports = new TreeMap<>();
        byBinding.getOrDefault(namespace, List.of()).forEach(export -> exports.put(export.name(), export));
        policies.in(TYPE, namespace).stream()
                .filter(each -> Json.strings(each.at("spec", "types")).contains("CrossCluster"))
                .forEach(each -> exports.put(each.name(), Export.of(each)));
        return exports.values();
    }

    /** By the Service's selector. Where that or the Pods' labels cannot be read, by their names. */
    private boolean backs(Binding workload, String service, String cluster) {
        Answer<Boolean> selected = manifests
                .reader()
                .read(new Probe.Template("v1", "Service", workload.id().namespace(), service))
                .map(found -> Json.stringMap(found.get(0).at("spec", "selector")))
                .flatMap(selector -> selector.isEmpty() ? Answer.found(false) : hasLabels(workload, cluster, selector));
        return selected.match(yes -> yes, () -> mayBack(workload, service), failure -> mayBack(workload, service));
    }

    private Answer<Boolean> hasLabels(Binding workload, String cluster, Map<String, String> selector) {
        return manifests
                .of(workload, cluster)
                .map(manifest -> Json.stringMap(manifest.at(POD_LABELS)).entrySet())
                .flatMap(all -> all.isEmpty() ? Answer.absent() : Answer.found(all.containsAll(selector.entrySet())));
    }

    /** Any workload of the namespace may, unless others are named after the Service and it is not. */
    private boolean mayBack(Binding workload, String service) {
        return areNamesakes(workload.id().name(), service)
                || workloadNames.computeIfAbsent(workload.id().namespace(), this::workloadsIn).stream()
                        .noneMatch(name -> areNamesakes(name, service));
    }

    private List<String> workloadsIn(String namespace) {
        return fleet
                .read(Query.list(Binding.TYPES.get(0), namespace))
                .match(found -> found, List::<Resource>of, failure -> List.<Resource>of())
                .stream()
                .map(Binding::new)
                .filter(binding -> binding.role().runsPods())
                .map(binding -> binding.id().name())
                .toList();
    }

    private static boolean areNamesakes(String workload, String service) {
        return (workload + "-").startsWith(service + "-") || service.startsWith(workload + "-");
    }
}
