package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the reconciler: its inputs, and what the rules ask for besides the steps that they return. */
final class MoveContext implements Reader {
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

    private static final ReadFailure UNASKED = new ReadFailure(ReadFailure.Type.PENDING, "it is being asked for");

    private final FleetState state;
    private final Limits limits;
    private final Memory memory;
    private final Set<Probe> probes = new LinkedHashSet<>();
    private final List<Hook> hooks = new ArrayList<>();
    private final Set<String> cordons = new TreeSet<>();
    private final Map<Memory.Timer, Instant> timers = new HashMap<>();
    private final Set<String> followed;
    private @Nullable List<Binding> inMotion;
    private final Map<String, Cause> failures;

    MoveContext(FleetState state, Limits limits, Memory memory) {
        this.state = state;
        this.limits = limits;
        this.memory = memory;
        this.followed = new HashSet<>(memory.followed());
        this.failures = new LinkedHashMap<>(memory.failures());
    }

    FleetState state() {
        return state;
    }

    Limits limits() {
        return limits;
    }

    String operator() {
        return memory.operator();
    }

    /** The answer to a probe. If there is none yet, the plan asks for it. */
    @Override
    public Answer<List<Resource>> read(Probe probe) {
        Answer<List<Resource>> answer = memory.answers().get(probe);
        if (answer == null) {
            probes.add(probe);
            return Answer.unreadable(UNASKED);
        }
        return answer;
    }

    /** Asks a member whether it is up, and says whether its answer is still to come. */
    boolean awaitsWordFrom(String cluster) {
        return read(new Probe.Member(cluster)).match(up -> false, () -> false, failure -> failure.equals(UNASKED));
    }

    /** What a guard does when it cannot make its read: it waits if that may pass, and else needs the user's word. */
    Optional<Step> unverified(String cluster, String what, ReadFailure failure) {
        if (!failure.isLasting()) {
            return Optional.of(new Step.Wait(Cause.unread(cluster, failure)));
        }
        Risk risk = new Risk(Risk.Type.UNVERIFIED, cluster, what + ": " + failure);
        return limits.allows(risk.type())
                ? Optional.empty()
                : Optional.of(new Step.Blocked(new Cause.AtRisk(risk, risk.type())));
    }

    /** Where no proof is to be had, how long something must stand still before it is believed. */
    Duration patience(Duration most) {
        return limits.moveTimeout().isZero()
                ? most
                : Collections.min(List.of(most, limits.moveTimeout().dividedBy(2)));
    }

    /** Why a copy cannot be relied on, by the state and by what its member has just said, if it was asked. */
    Optional<Cause> whyDown(Copy copy) {
        Answer<List<Resource>> word = memory.answers().get(new Probe.Member(copy.cluster()));
        boolean silent = word != null && word.match(up -> false, () -> false, failure -> !failure.isLasting());
        return copy.whyDown(state)
                .or(() -> Optional.of(new Cause.Silent(copy.cluster())).filter(why -> silent));
    }

    /** Says that a condition holds now, and tells whether it has for this long. One that a pass does not mention starts again. */
    boolean hasLasted(Duration duration, Object... condition) {
        Memory.Timer timer = new Memory.Timer(List.of(condition));
        Instant since = memory.timers().getOrDefault(timer, state.now());
        timers.put(timer, since);
        return !state.now().isBefore(since.plus(duration));
    }

    /** Why a hook has yet to succeed; empty if it has, or the run has no such hook. It is called when it is due. */
    Optional<Cause> await(Hook hook) {
        Hook.Result last = memory.hooks().get(hook);
        if (!limits.hooks().contains(hook.point())
                || (last != null && last.error().isEmpty())) {
            return Optional.empty();
        }
        if (last == null || !state.now().isBefore(last.at().plus(backoff(last.failures())))) {
            hooks.add(hook);
        }
        return Optional.of(
                last == null
                        ? new Cause.HookRunning(hook.point().toString())
                        : new Cause.HookFailed(hook.point().toString(), last.error().orElseThrow()));
    }

    /** Takes back the call of a hook whose time is up. */
    void giveUpHooks(Binding binding) {
        hooks.removeIf(hook -> hook.workload().equals(binding.id()));
    }

    /** The workloads that have a move, or whose move has failed in this run. */
    List<Binding> workloadsInMotion() {
        if (inMotion == null) {
            inMotion = state.bindings().stream()
                    .filter(binding -> !binding.annotation(Move.ANNOTATION).isEmpty()
                            || memory.failures().containsKey(binding.key()))
                    .toList();
        }
        return inMotion;
    }

    void cordon(String cluster) {
        cordons.add(cluster);
    }

    boolean hasRecordoned(String cluster) {
        return memory.recordoned().contains(cluster);
    }

    void follow(Move move) {
        followed.add(move.id());
    }

    boolean hasFollowed(Move move) {
        return followed.contains(move.id());
    }

    void fail(Binding binding, Cause why) {
        failures.putIfAbsent(binding.key(), why);
    }

    Map<String, Cause> failures() {
        return failures;
    }

    boolean isUnwritable(Binding binding) {
        return Optional.ofNullable(failures.get(binding.key()))
                .filter(Cause.NotWritten.class::isInstance)
                .isPresent();
    }

    Plan plan(
            List<Plan.Write> writes,
            List<Plan.Note> waits,
            List<Plan.Note> problems,
            int queued,
            Optional<Cause> objection) {
        Set<String> recordoned =
                Stream.concat(memory.recordoned().stream(), cordons.stream()).collect(toSet());
        return new Plan(
                probes,
                writes,
                cordons,
                hooks,
                waits,
                problems,
                queued,
                objection,
                new Memory(
                        memory.operator(), timers, followed, failures, recordoned, memory.answers(), memory.hooks()));
    }

    private static Duration backoff(int failures) {
        return Collections.min(List.of(Duration.ofSeconds(1L << Math.min(failures - 1, 5)), LONGEST_BACKOFF));
    }
}
