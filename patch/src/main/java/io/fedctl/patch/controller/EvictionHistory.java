package io.fedctl.patch.controller;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.edit.Result;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.roll.EvictedPlacements;
import io.fedctl.patch.run.Replays;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the history remembers of where workloads were before a taint evicted them. */
final class EvictionHistory {
    private static final Duration REMEMBERED_FOR = Duration.ofDays(30);
    private static final int MOST_RUNS = 200;

    private EvictionHistory() {}

    /** By binding key: what a roll has noted on the clusters themselves, and else what the history has. */
    static Map<String, Position> of(RunContext context, RunOptions options, List<Resource> clusters) {
        Map<String, Position> placements = remembered(
                context, options, clusters.stream().map(Resource::name).collect(toSet()));
        placements.putAll(EvictedPlacements.of(clusters.stream()));
        return placements;
    }

    /** From the latest such run since each cluster was last restored. */
    private static Map<String, Position> remembered(RunContext context, RunOptions options, Set<String> clusters) {
        Map<String, Position> placements = new HashMap<>();
        Set<String> open = new HashSet<>(clusters);
        if (!clusters.isEmpty()) {
            recentRuns(context, options, clusters)
                    .limit(MOST_RUNS)
                    .takeWhile(report -> !open.isEmpty())
                    .filter(report -> report.isReal()
                            && report.mayHaveChanged()
                            && Replays.canUndoOn(context.fleet().origin(), report))
                    .forEachOrdered(report -> {
                        report.changes().stream()
                                .filter(entry -> entry.result() == Result.RESTORED
                                        && entry.error().isEmpty())
                                .forEach(entry -> open.remove(entry.ref().name()));
                        // What fedctl hands over itself is on record in the bindings, which every colleague's restore
                        // clears.
                        Stream.ofNullable(report.impact())
                                .flatMap(impact -> impact.predictions().stream())
                                .filter(each -> report.moves().isEmpty()
                                        && each.isEvicted()
                                        && !Collections.disjoint(each.left(), open))
                                .forEach(each -> placements.putIfAbsent(
                                        Binding.key(each.workload()), Position.bare(each.before())));
                    });
        }
        return placements;
    }

    private static Stream<Report> recentRuns(RunContext context, RunOptions options, Set<String> clusters) {
        Instant oldest = context.clock().instant().minus(REMEMBERED_FOR);
        return Optional.ofNullable(options.oversight().archive())
                .map(archive -> archive.asMadeHereSince(oldest, clusters))
                .orElseGet(() -> Stream.ofNullable(context.history())
                        .flatMap(history -> history.since(oldest, context.listener()::warning)));
    }
}
