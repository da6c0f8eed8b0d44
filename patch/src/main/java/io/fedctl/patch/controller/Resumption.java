package io.fedctl.patch.controller;

import static java.util.function.Predicate.not;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What a drain or a restore owes to the unfinished one that it goes on with: the same waits, and the same hooks.
 *
 * @param earlier by cluster
 */
record Resumption(SortedMap<String, OperationRecord> earlier) {
    static Resumption of(List<Task> tasks, Move.Direction direction) {
        SortedMap<String, OperationRecord> earlier = new TreeMap<>();
        tasks.stream()
                .map(task -> task.found().object())
                .filter(Objects::nonNull)
                .forEach(cluster -> OperationRecord.of(cluster)
                        .filter(turn -> turn.operation() == direction && !turn.done())
                        .ifPresent(turn -> earlier.put(cluster.name(), turn)));
        return new Resumption(earlier);
    }

    /** What a later run is to know of one with these options. */
    static OperationRecord.Steering steeringOf(MoveOptions move, RunOptions options) {
        return new OperationRecord.Steering(
                move.minReady(),
                move.waitForJobs(),
                HookRunner.pointsOf(move),
                options.terms().accept().words());
    }

    /** The options, with the stored waits wherever they ask for none. */
    MoveOptions applyTo(MoveOptions given) {
        return given.method() == RecordedOptions.Method.TAINT
                ? given
                : given.withMinReady(givenOrStored(given.minReady(), OperationRecord.Steering::minReady))
                        .withWaitForJobs(givenOrStored(given.waitForJobs(), OperationRecord.Steering::waitForJobs));
    }

    Optional<Refusal> refusal(MoveOptions move) {
        Set<Hook.Point> given = HookRunner.pointsOf(move);
        return earlier.entrySet().stream()
                .filter(each -> !given.containsAll(each.getValue().steering().hooks()))
                .findFirst()
                .map(each -> new Refusal.LacksHooks(
                        each.getValue().describe(each.getKey()),
                        each.getValue().steering().hooks().stream()
                                .filter(not(given::contains))
                                .sorted()
                                .map(Hook.Point::toString)
                                .toList()));
    }

    private Duration givenOrStored(Duration given, Function<OperationRecord.Steering, Duration> stored) {
        return !given.isZero()
                ? given
                : earlier.values().stream()
                        .map(OperationRecord::steering)
                        .map(stored)
                        .max(Duration::compareTo)
                        .orElse(given);
    }
}
