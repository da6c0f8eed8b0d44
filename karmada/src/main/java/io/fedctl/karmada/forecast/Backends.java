package io.fedctl.karmada.forecast;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the workloads that move away from one of their own policy which stays, and which their manifest names, as an API
 * names its database. A Service reaches only the Pods of its own cluster.
 */
final class Backends {
    private static final Set<String> NO_ADDRESSES = Set.of("image", "labels", "matchLabels", "annotations");

    private final Manifests manifests;
    private final Map<List<Object>, List<Binding>> applications = new HashMap<>();

    Backends(Reader reader) {
        this.manifests = new Manifests(reader, true);
    }

    /** Notes a binding that has a prediction. */
    void add(Binding binding) {
        if (binding.role().runsPods() && !PolicyRef.of(binding).name().isEmpty()) {
            applications
                    .computeIfAbsent(
                            List.of(PolicyRef.of(binding), binding.id().namespace()), unused -> new ArrayList<>())
                    .add(binding);
        }
    }

    /** Adds the risks to the predictions, which are by binding key. */
    void assess(Map<String, Prediction> predictions) {
        for (List<Binding> application : applications.values()) {
            Map<String, Binding> staying = application.stream()
                    .filter(each -> predictions.containsKey(each.key())
                            && predictions.get(each.key()).verdict() == Verdict.STAYS)
                    .collect(toMap(each -> each.id().name(), each -> each, (first, second) -> first));
            if (!staying.isEmpty()) {
                application.forEach(workload -> predictions.computeIfPresent(
                        workload.key(), (key, each) -> each.withRisks(risks(workload, each, staying))));
            }
        }
    }

    /** Without its manifest nothing speaks against the move, which is taken back if the new copy does not get ready. */
    private List<Risk> risks(Binding workload, Prediction prediction, Map<String, Binding> staying) {
        List<String> entered = prediction.entered();
        List<String> left = prediction.left();
        if (entered.isEmpty() || left.isEmpty()) {
            return List.of();
        }
        return manifests
                .of(workload, left.get(0))
                .match(manifest -> words(manifest.at("spec")), Stream::<String>empty, failure -> Stream.<String>empty())
                .distinct()
                .filter(word -> !word.equals(workload.id().name()))
                .flatMap(word -> Stream.ofNullable(staying.get(word)))
                .flatMap(backend -> entered.stream()
                        .filter(not(backend.placed()::has))
                        .map(cluster -> new Risk(
                                Risk.Type.PARTED,
                                cluster,
                                "it names " + backend.id() + ", which stays on "
                                        + Words.some(backend.placed().clusters()))))
                .toList();
    }

    private static Stream<String> words(JsonNode node) {
        if (node.isTextual()) {
            return Stream.of(node.asText().split("[^a-z0-9-]+", -1));
        }
        return node.isObject()
                ? node.propertyStream()
                        .filter(field -> !NO_ADDRESSES.contains(field.getKey()))
                        .flatMap(field -> words(field.getValue()))
                : node.valueStream().flatMap(Backends::words);
    }
}
