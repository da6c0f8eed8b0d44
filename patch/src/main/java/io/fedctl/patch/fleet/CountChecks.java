package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Kind;
import io.fedctl.karmada.model.KindNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the counts in a hand-written object that are no whole numbers. They would be read as 0, or cut short. */
final class CountChecks {
    private enum Range {
        COUNT(0, Integer.MAX_VALUE),
        LONG_COUNT(0, Long.MAX_VALUE),
        SIGNED(Long.MIN_VALUE, Long.MAX_VALUE);

        private final long least;
        private final long most;

        Range(long least, long most) {
            this.least = least;
            this.most = most;
        }

        /** Each path is field names joined by dots, with {@code *} for every element of a list. */
        Stream<Count> at(String... paths) {
            return Stream.of(paths).map(path -> new Count(List.of(path.split("\\.", -1)), this));
        }
    }

    private record Count(List<String> path, Range range) {}

    private static final List<Count> OF_POLICY = all(
            Range.COUNT.at(
                    "spec.placement.spreadConstraints.*.minGroups", "spec.placement.spreadConstraints.*.maxGroups"),
            Range.LONG_COUNT.at("spec.placement.replicaScheduling.weightPreference.staticWeightList.*.weight"),
            Range.SIGNED.at("spec.placement.clusterTolerations.*.tolerationSeconds"));
    private static final List<Count> OF_BINDING = all(
            OF_POLICY.stream(),
            Range.COUNT.at(
                    "spec.replicas",
                    "spec.clusters.*.replicas",
                    "spec.components.*.replicas",
                    "spec.gracefulEvictionTasks.*.replicas",
                    "spec.requiredBy.*.clusters.*.replicas"),
            Range.LONG_COUNT.at("metadata.generation", "status.schedulerObservedGeneration"));
    private static final List<Count> OF_COPIES =
            copies("replicas", "readyReplicas", "updatedReplicas", "availableReplicas", "numberReady");
    private static final List<Count> OF_JOBS = copies("active", "ready", "succeeded");
    private static final List<Count> OF_TOLERATIONS = all(Range.SIGNED.at("spec.tolerations.*.tolerationSeconds"));

    private static final Map<String, List<Count>> BY_TYPE = Map.of(
            "ResourceBinding.work.karmada.io",
            OF_BINDING,
            "ClusterResourceBinding.work.karmada.io",
            OF_BINDING,
            "PropagationPolicy.policy.karmada.io",
            OF_POLICY,
            "ClusterPropagationPolicy.policy.karmada.io",
            OF_POLICY,
            "Cluster.cluster.karmada.io",
            all(Range.COUNT.at(
                    "status.nodeSummary.readyNum",
                    "status.nodeSummary.totalNum",
                    "status.resourceSummary.allocatableModelings.*.grade",
                    "status.resourceSummary.allocatableModelings.*.count")),
            "Placement.cluster.open-cluster-management.io",
            all(
                    OF_TOLERATIONS.stream(),
                    Range.COUNT.at("spec.numberOfClusters"),
                    Range.SIGNED.at("spec.prioritizerPolicy.configurations.*.weight")),
            "Pod",
            OF_TOLERATIONS);

    private CountChecks() {}

    /** What is wrong with the first such count, by its field. */
    static Optional<String> problem(JsonNode object) {
        String groupKind = KindNames.groupKindOf(object);
        Optional<String> problem = problem(object, BY_TYPE.getOrDefault(groupKind, List.of()));
        return groupKind.endsWith("ResourceBinding.work.karmada.io")
                ? problem.or(() -> problemInStatus(object))
                : problem;
    }

    private static Optional<String> problem(JsonNode object, List<Count> counts) {
        for (Count count : counts) {
            Optional<String> problem = problem(object, count, 0);
            if (problem.isPresent()) {
                return Optional.of(problem.get().substring(1));
            }
        }
        return Optional.empty();
    }

    /** A kind that is not known may mean anything by these names. That is asked last, as it loads the table of kinds. */
    private static Optional<String> problemInStatus(JsonNode binding) {
        String groupKind = KindNames.groupKindOf(binding.path("spec").path("resource"));
        return problem(binding, groupKind.equals("Job.batch") ? OF_JOBS : OF_COPIES)
                .filter(problem -> Kind.of(groupKind).category() != Kind.Category.UNKNOWN);
    }

    /** The rest of the field's path, and then what is wrong with it. */
    private static Optional<String> problem(JsonNode node, Count count, int depth) {
        if (node.isMissingNode() || node.isNull()) {
            return Optional.empty();
        }
        if (depth == count.path().size()) {
            return isWhole(node, count.range())
                    ? Optional.empty()
                    : Optional.of(" is " + Words.quote(node.isValueNode() ? node.asText() : Json.compact(node))
                            + ", which is not a whole number"
                            + (count.range() == Range.SIGNED ? "" : " from 0 to " + count.range().most));
        }
        String step = count.path().get(depth);
        if (!step.equals("*")) {
            Optional<String> rest = problem(node.path(step), count, depth + 1);
            return rest.isPresent() ? Optional.of("." + step + rest.get()) : rest;
        }
        for (int i = 0; i < node.size(); i++) {
            Optional<String> rest = problem(node.path(i), count, depth + 1);
            if (rest.isPresent()) {
                return Optional.of("[" + i + "]" + rest.get());
            }
        }
        return Optional.empty();
    }

    /** A number in quotes, or with {@code .0}, is read as what it says. */
    private static boolean isWhole(JsonNode value, Range range) {
        long read = value.asLong();
        try {
            return read >= range.least
                    && read <= range.most
                    && (value.isInt()
                            || new BigDecimal(value.asText().trim()).compareTo(BigDecimal.valueOf(read)) == 0);
        } catch (NumberFormatException word) {
            return false;
        }
    }

    private static List<Count> copies(String... fields) {
        return Stream.of(fields)
                .flatMap(field -> Range.COUNT.at("status.aggregatedStatus.*.status." + field))
                .toList();
    }

    @SafeVarargs
    private static List<Count> all(Stream<Count>... groups) {
        List<Count> all = new ArrayList<>();
        for (Stream<Count> group : groups) {
            group.forEach(all::add);
        }
        return List.copyOf(all);
    }
}
