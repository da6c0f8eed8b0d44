package io.fedctl.karmada.move;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one process has learnt, and no object records. Losing it costs time and repeats a hook, but is never unsafe.
 *
 * @param operator who runs it
 * @param timers since when each condition has held without a break
 * @param followed the moves that it has seen go its way, by their ids
 * @param failures by binding key; after the first, no new move starts
 * @param recordoned the clusters that it has closed again itself
 */
public record Memory(
        String operator,
        Map<Timer, Instant> timers,
        Set<String> followed,
        Map<String, Cause> failures,
        Set<String> recordoned,
        Map<Probe, Answer<List<Resource>>> answers,
        Map<Hook, Hook.Result> hooks) {
    /** Names a condition. */
    public record Timer(List<Object> about) {}

    public static Memory of(String operator) {
        return new Memory(operator, Map.of(), Set.of(), Map.of(), Set.of(), Map.of(), Map.of());
    }

    /** After a time in which the fleet could not be seen. Nothing is known to have held throughout. */
    public Memory afterStall() {
        return new Memory(operator, Map.of(), followed, failures, recordoned, answers, hooks);
    }

    /** With just these answers. */
    public Memory withAnswers(Map<Probe, Answer<List<Resource>>> fresh) {
        return new Memory(operator, timers, followed, failures, recordoned, Map.copyOf(fresh), hooks);
    }

    /** After a write to a binding that the server refused for good. */
    public Memory unwritable(String binding, String error) {
        return new Memory(
                operator,
                timers,
                followed,
                with(failures, binding, new Cause.NotWritten(error)),
                recordoned,
                answers,
                hooks);
    }

    /** After a hook's call has ended, with an error or without. */
    public Memory called(Hook hook, Optional<String> error, Instant at) {
        int failed =
                Optional.ofNullable(hooks.get(hook)).map(Hook.Result::failures).orElse(0) + (error.isPresent() ? 1 : 0);
        return new Memory(
                operator,
                timers,
                followed,
                failures,
                recordoned,
                answers,
                with(hooks, hook, new Hook.Result(at, failed, error)));
    }

    private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
        Map<K, V> more = new LinkedHashMap<>(map);
        more.put(key, value);
        return more;
    }
}
