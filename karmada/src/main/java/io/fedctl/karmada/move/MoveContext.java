package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toCollection;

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
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One look at the bindings: what the rules may go by, and what they ask for besides the steps that they return. */
final class MoveContext implements Reader {
    private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(30);

    private final ReconcileContext given;
    private final FleetState state;
    private final Plan.Builder plan;
    private final MoveRequest request;
    private final Attempts earlier;
    private final List<Hook> hooks = new ArrayList<>();
    private final Set<String> cordons = new TreeSet<>();
    private final DependencyHolds dependencies = new DependencyHolds(this);
    private final Set<String> followed;
    private final Map<String, Cause> failures;
    private @Nullable List<Binding> inMotion;

    MoveContext(ReconcileContext given, Plan.Builder plan, MoveRequest request, Attempts earlier) {
        this.given = given;
        this.state = given.state();
        this.plan = plan;
        this.request = request;
        this.earlier = earlier;
        this.followed = new HashSet<>(earlier.followed());
        this.failures = new LinkedHashMap<>(earlier.failures());
    }

    FleetState state() {
        return state;
    }

    DependencyHolds dependencies() {
        return dependencies;
    }

    MoveRequest request() {
        return request;
    }

    MoveSettings options() {
        return request.options();
    }

    String operator() {
        return request.operator();
    }

    /** The answer to a probe. If there is none yet, the plan asks for it. */
    @Override
    public Answer<List<Resource>> read(Probe probe) {
        return plan.read(probe);
    }

    /** Asks a member whether it is up, and says whether its answer is still to come. */
    boolean awaitsWordFrom(String cluster) {
        return read(new Probe.Member(cluster)).match(up -> false, () -> false, failure -> failure.equals(Plan.Builder.UNASKED));
    }

    /** What a guard does when it cannot make its read: it waits if that may pass, and else needs the user's word. */
    Optional<Step> unverified(String cluster, String what, ReadFailure failure) {
        if (!failure.isLasting()) {
            return Optional.of(new Step.Wait(Cause.unread(cluster, failure)));
        }
        Risk risk = new Risk(Risk.Type.UNVERIFIED, cluster, what + ": " + failure);
        return request.allows(risk.type())
                ? Optional.empty()
                : Optional.of(new Step.Blocked(new Cause.AtRisk(risk, risk.type())));
    }

    /** Where no proof is to be had, how long something must stand still before it is believed. */
    Duration patience(Duration most) {
        return options().moveTimeout().isZero()
                ? most
                : Collections.min(List.of(most, options().moveTimeout().dividedBy(2)));
    }

    /** Why a copy cannot be relied on, by the state and by what its member has just said, if it was asked. */
    Optional<Cause> whyDown(Copy copy) {
        Answer<List<Resource>> word = given.answers().get(new Probe.Member(copy.cluster()));
        boolean silent = word != null && word.match(up -> false, () -> false, failure -> !failure.isLasting());
        return copy.whyDown(state)
                .or(() -> Optional.of(new Cause.Silent(copy.cluster())).filter(why -> silent));
    }

    /** As {@link Plan.Builder#timer}. */
    Timer timer(Object... condition) {
        return plan.timer(condition);
    }

    /** Why a hook has yet to succeed; empty if it has, or the run has no such hook. It is called when it is due. */
    Optional<Cause> await(Hook hook) {
        Hook.Result last = earlier.hooks().get(hook);
        if (!options().hooks().contains(hook.point())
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
                            || earlier.failures().containsKey(binding.key()))
                    .toList();
        }
        return inMotion;
    }

    void cordon(String cluster) {
        cordons.add(cluster);
    }

    boolean hasRecordoned(String cluster) {
        return earlier.recordoned().contains(cluster);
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

    List<Hook> hooksDue() {
        return hooks;
    }

    Set<String> cordons() {
        return cordons;
    }

    Attempts attempts() {
        Set<String> recordoned = Stream.concat(earlier.recordoned().stream(), cordons.stream()).collect(toCollection(TreeSet::new));
        return new Attempts(followed, failures, recordoned, earlier.hooks());
    }

    private static Duration backoff(int failures) {
        return Collections.min(List.of(Duration.ofSeconds(1L << Math.min(failures - 1, 5)), LONGEST_BACKOFF));
    }
}
