package io.fedctl.karmada.drain;

import static java.util.function.Predicate.not;

import io.fedctl.api.gate.Refusal;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.MoveSettings;
import io.fedctl.karmada.move.OperationRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What a drain or a restore owes to the unfinished one that it goes on with: the same waits, and the same hooks.
 *
 * @param earlier by cluster
 * @param switchedOff for a restore, the clusters that get no traffic until it switches them on
 */
public record Resumption(SortedMap<String, OperationRecord> earlier, List<String> switchedOff) {
    public static Resumption of(List<Resource> clusters, Move.Direction direction) {
        SortedMap<String, OperationRecord> earlier = new TreeMap<>();
        clusters.forEach(cluster -> OperationRecord.of(cluster)
                .filter(record -> record.operation() == direction && !record.done())
                .ifPresent(record -> earlier.put(cluster.name(), record)));
        return new Resumption(
                earlier,
                clusters.stream()
                        .filter(cluster -> direction == Move.Direction.RESTORE
                                && TrafficState.of(cluster)
                                        .filter(now -> !now.isSettled(true))
                                        .isPresent())
                        .map(Resource::name)
                        .toList());
    }

    /** The warnings of a run that goes one way, and is about to reverse live ones that go the other. */
    public static List<String> reversals(List<Resource> clusters, Move.Direction direction, Instant now) {
        return clusters.stream()
                .flatMap(cluster -> OperationRecord.of(cluster).stream()
                        .filter(record -> record.operation() != direction && record.looksAlive(now))
                        .map(record -> "this reverses " + record.describe(cluster.name())
                                + ", which was running a moment ago"))
                .toList();
    }

    /** The request, with the stored waits wherever it asks for none. */
    public MoveRequest applyTo(MoveRequest given) {
        MoveSettings options = given.options();
        return given.evicts()
                ? given
                : new MoveRequest(
                        options.withMinReady(givenOrStored(options.minReady(), OperationRecord.Steering::minReady))
                                .withWaitForJobs(
                                        givenOrStored(options.waitForJobs(), OperationRecord.Steering::waitForJobs)),
                        given.accepted(),
                        given.attribution());
    }

    public Optional<Refusal> refusal(MoveRequest request) {
        Set<Hook.Point> given = request.options().hooks();
        return earlier.entrySet().stream()
                .filter(each -> !given.containsAll(each.getValue().steering().hooks()))
                .findFirst()
                .<Refusal>map(each -> new Refusal.LacksHooks(
                        each.getValue().describe(each.getKey()),
                        each.getValue().steering().hooks().stream()
                                .filter(not(given::contains))
                                .sorted()
                                .map(Hook.Point::toString)
                                .toList()))
                .or(() -> switchedOff.isEmpty() || given.contains(Hook.Point.TRAFFIC)
                        ? Optional.empty()
                        : Optional.of(new Refusal.LacksHooks(
                                "the drain of " + Words.some(switchedOff) + ", which is switched off",
                                List.of(Hook.Point.TRAFFIC.toString()))));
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
