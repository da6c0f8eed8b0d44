package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Holds what moving workloads depend on. Karmada would delete a dependency as soon as its workload is placed elsewhere,
 * while the old copy still runs. A hold names the moves that rely on it, so each move writes to it once, and a second
 * process that was about to drop it loses its lock.
 */
final class DependencyHolds {
    /** As many as surely fit in a task's message. */
    private static final int MOST_MOVES = 50;

    private static final String PREFIX = "for moves ";

    private final MoveContext context;
    private final Map<String, SortedMap<String, Set<String>>> wanted = new TreeMap<>();

    DependencyHolds(MoveContext context) {
        this.context = context;
    }

    /**
     * Asks for the holds that a workload needs before it has just this placement, and says why it must wait for them. Its
     * claims are held wherever it is, because the scheduler may take it off other clusters too.
     */
    Optional<Cause> require(ActiveMove workload, Placement next) {
        Move move = workload.move();
        Optional<Cause> missing = Optional.empty();
        for (Binding dependency : context.state().dependenciesOf(workload.binding())) {
            for (String cluster : workload.copies().clusters()) {
                if ((dependency.isClaim() || !next.has(cluster)) && !isSafe(dependency, cluster, move)) {
                    if (context.isUnwritable(dependency)) {
                        return Optional.of(new Cause.DependencyNotHeld());
                    }
                    wanted.computeIfAbsent(dependency.key(), key -> new TreeMap<>())
                            .computeIfAbsent(cluster, key -> new LinkedHashSet<>())
                            .add(move.id());
                    missing = Optional.of(new Cause.HoldingDependencies());
                }
            }
        }
        return missing;
    }

    /** The writes that were asked for, by binding key. */
    Map<String, Step> steps() {
        Map<String, Step> steps = new TreeMap<>();
        wanted.forEach((key, clusters) -> {
            Binding dependency = context.state().binding(key).orElseThrow();
            BindingEditor editor = new BindingEditor(dependency, context.state());
            clusters.forEach((cluster, moves) -> editor.hold(cluster, 0)
                    .message(
                            cluster,
                            Stream.concat(moves.stream(), movesOn(dependency, cluster))
                                    .distinct()
                                    .limit(MOST_MOVES)
                                    .collect(joining(" ", PREFIX, ""))));
            steps.put(key, Step.write(editor));
        });
        return steps;
    }

    private static boolean isSafe(Binding dependency, String cluster, Move move) {
        return dependency.placed().has(cluster)
                || dependency.resource().isTerminating()
                || dependency
                        .taskOn(cluster)
                        .filter(not(EvictionTask::isFedctls))
                        .isPresent()
                || movesOn(dependency, cluster).anyMatch(move.id()::equals);
    }

    private static Stream<String> movesOn(Binding dependency, String cluster) {
        return dependency
                .taskOn(cluster)
                .map(task -> Json.text(task.json(), "message"))
                .filter(message -> message.startsWith(PREFIX))
                .stream()
                .flatMap(message -> Stream.of(message.substring(PREFIX.length()).split(" ", -1)));
    }
}
