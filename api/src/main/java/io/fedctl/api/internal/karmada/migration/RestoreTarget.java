package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.migration.MovedFrom.Departure;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.PlacementRules;
import io.fedctl.api.internal.karmada.scheduler.Webster;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Whether, and to which placement, a workload comes back. */
sealed interface RestoreTarget {
    /**
     * It comes back.
     *
     * @param record what its annotation says until then; {@code recordAtHome} is what it says afterwards
     */
    record Open(Map<String, Integer> goal, String affinity, MovedFrom record, MovedFrom recordAtHome, String why)
            implements RestoreTarget {}

    /** Something is in the way that can be mended. */
    record Blocked(String why) implements RestoreTarget {}

    /** Its policy no longer wants it there. */
    record Unwanted(String why) implements RestoreTarget {}

    /** Empty for a binding that has not left the operation's clusters. */
    static Optional<RestoreTarget> of(Binding binding, RestoreOperation operation, FleetState scene) {
        if (binding.onlyFollows() || binding.resource().isTerminating()) {
            return Optional.empty();
        }
        MovedFrom noted = MovedFrom.of(binding);
        if (!Collections.disjoint(noted.left(), operation.clusters())) {
            return Optional.of(new HomeFinder(binding, operation.clusters(), scene).by(noted));
        }
        return evicted(binding, operation, scene)
                .map(departure -> new HomeFinder(binding, operation.clusters(), scene).by(noted.and(departure)))
                .or(() -> onFallback(binding, operation, scene, noted))
                .filter(way -> !(way instanceof Unwanted));
    }

    /** Karmada's own eviction leaves no record but the history's, and its task while that lasts. */
    private static Optional<Departure> evicted(Binding binding, RestoreOperation operation, FleetState scene) {
        Map<String, Integer> was = operation.remembered().get(binding.key());
        Map<String, Integer> evicting = binding.tasks().stream()
                .filter(task -> operation.clusters().contains(task.cluster())
                        && task.producer().equals(EvictionTask.TAINT_MANAGER))
                .collect(toMap(EvictionTask::cluster, EvictionTask::replicas, Math::max));
        if (was == null && evicting.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Integer> home =
                was != null && was.keySet().containsAll(evicting.keySet()) ? was : withRoomFor(evicting, binding);
        Set<String> left = Move.without(home.keySet(), binding.assigned().keySet()).stream()
                .filter(operation.clusters()::contains)
                .collect(toSet());
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(new Departure(
                        home, "", left, binding.replicas(), "", scene.setting().run()));
    }

    /** The evicted copies as they still run, and the rest of the replicas where they are now, in proportion. */
    private static Map<String, Integer> withRoomFor(Map<String, Integer> evicting, Binding binding) {
        Map<String, Integer> home = new HashMap<>(evicting);
        long rest = binding.replicas() - Predictions.total(evicting);
        if (rest > 0 && !binding.assigned().isEmpty()) {
            Webster.divide(
                            (int) rest,
                            binding.assigned().entrySet().stream()
                                    .collect(toMap(Map.Entry::getKey, each -> (long) each.getValue())),
                            "")
                    .forEach(home::putIfAbsent);
            home.values().removeIf(replicas -> replicas == 0);
        }
        return home;
    }

    /** A workload on a later affinity belongs on an earlier one, however it got there. */
    private static Optional<RestoreTarget> onFallback(
            Binding binding, RestoreOperation operation, FleetState scene, MovedFrom noted) {
        if (binding.currentTerm().isEmpty()) {
            return Optional.empty();
        }
        Set<String> primaries = PlacementRules.termsIn(binding.rules()).stream()
                .takeWhile(term -> !term.name().equals(binding.currentTerm()))
                .map(term -> term.tiers().get(0))
                .flatMap(affinity -> operation.clusters().stream()
                        .filter(name ->
                                scene.cluster(name).filter(affinity::matches).isPresent()))
                .filter(name -> !binding.assigned().containsKey(name))
                .collect(toSet());
        return primaries.isEmpty()
                ? Optional.empty()
                : Optional.of(new HomeFinder(binding, operation.clusters(), scene)
                        .by(noted.and(new Departure(
                                Map.of(),
                                "",
                                primaries,
                                binding.replicas(),
                                "",
                                scene.setting().run()))));
    }
}
