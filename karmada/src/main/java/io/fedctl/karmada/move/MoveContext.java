package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One look at the bindings: what the rules may go by, and what they ask for besides the steps that they return. */
final class MoveContext implements Reader {

    private final ReconcileContext given;
    private final FleetState state;
    private final Plan.Builder plan;
    private final Operation operation;
    private final MoveRequest request;
    private final Attempts earlier;
    private final TrafficGate traffic;
    private final List<Command> commands = new ArrayList<>();
    private final List<Action> objectWrites = new ArrayList<>();
    private final Set<Command> forgotten = new HashSet<>();
    private final Map<String, Cause> refusals;
    private final Map<String, Instant> excused;
    private final Set<String> cordons = new TreeSet<>();
    private final DependencyHolds dependencies = new DependencyHolds(this);
    private final OwnerOrder ownerOrder = new OwnerOrder(this);
    private final Unserved servingDue = new Unserved();
    private final Set<Attempts.Fact> facts;
    private final Map<String, Cause> failures;
    private @Nullable List<Binding> inMotion;

    MoveContext(ReconcileContext given, Plan.Builder plan, Operation operation, MoveRequest request, Attempts earlier) {
        this.given = given;
        this.state = given.state();
        this.plan = plan;
        this.operation = operation;
        this.request = request;
        this.earlier = earlier;
        this.traffic = TrafficGate.of(operation, request, state);
        this.refusals = new HashMap<>(earlier.refusals());
        this.excused = new HashMap<>(earlier.excused());
        this.facts = new HashSet<>(earlier.facts());
        this.failures = new LinkedHashMap<>(earlier.failures());
    }

    FleetState state() {
        return state;
    }

    boolean isJustListed() {
        return given.view().justListed();
    }

    Operation operation() {
        return operation;
    }

    DependencyHolds dependencies() {
        return dependencies;
    }

    OwnerOrder ownerOrder() {
        return ownerOrder;
    }

    /** The objects that serve others, and that the operation has yet to move. All are noted before any move is taken on. */
    Unserved servingDue() {
        return servingDue;
    }

    TrafficGate traffic() {
        return traffic;
    }

    /** What the run had tried before this look. */
    Attempts earlier() {
        return earlier;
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
        return read(new Probe.Member(cluster))
                .match(up -> false, () -> false, failure -> failure.equals(Plan.Builder.UNASKED));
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
        if (!options().hooks().contains(hook.point())) {
            return Optional.empty();
        }
        String flag = hook.point().toString();
        return call(hook)
                .map(last -> last.error().<Cause>map(error -> new Cause.HookFailed(flag, error)))
                .orElse(Optional.of(new Cause.HookRunning(flag)));
    }

    /** How a command's last call has ended; empty if none has. It is called until it succeeds, with growing pauses. */
    Optional<CommandResult> call(Command command) {
        Optional<CommandResult> last = resultOf(command);
        if (last.map(each -> each.isDueAgain(state.now())).orElse(true)) {
            commands.add(command);
        }
        return last;
    }

    Optional<CommandResult> resultOf(Command command) {
        return Optional.ofNullable(earlier.commands().get(command));
    }

    /** What has come of these commands is used up, so each runs again the next time that it is due. */
    void forget(Predicate<Command> spent) {
        earlier.commands().keySet().stream().filter(spent).forEach(forgotten::add);
    }

    /** Whether this process's {@code --before-release} for an earlier leg was still at work when a colleague called this one's. */
    boolean hasOverlappingHook(Binding binding, Move move) {
        return move.releaseHook() == Move.ReleaseHook.CALLED
                && Stream.concat(
                                given.running().stream(),
                                given.results(ActionResult.CommandEnded.class).map(ActionResult.CommandEnded::command))
                        .anyMatch(command -> command instanceof Hook hook
                                && hook.point() == Hook.Point.BEFORE_RELEASE
                                && hook.workload().equals(binding.id())
                                && !hook.attempt().equals(move.legId()));
    }

    /** Takes back the calls of a move whose time is up. */
    void giveUpHooks(Binding binding) {
        commands.removeIf(
                command -> (command instanceof Hook hook && hook.workload().equals(binding.id()))
                        || (command instanceof CopyPass pass && pass.workload().equals(binding.id())));
    }

    /** Has an object written and waits meanwhile, unless the server has refused that already. */
    Step write(Action.WriteObject write, Cause meanwhile) {
        return refusalOf(write.key()).orElseGet(() -> {
            objectWrites.add(write);
            return new Step.Wait(meanwhile);
        });
    }

    void refuse(String attempt, Cause why) {
        refusals.put(attempt, why);
    }

    Optional<Step> refusalOf(String attempt) {
        return Optional.ofNullable(refusals.get(attempt)).map(Step.Blocked::new);
    }

    void tell(Notice notice) {
        plan.tell(notice);
    }

    /** Stops the clock of one move, or under {@link Attempts#ALL} of all. */
    void excuse(String key) {
        excused.put(key, state.now());
    }

    /** When a move's time is up. The time for which it must prove itself comes on top. */
    Optional<Instant> deadlineOf(Binding binding, Move move) {
        return move.since()
                .filter(since -> !options().moveTimeout().isZero())
                .map(since -> Collections.max(List.of(
                        since, excused.getOrDefault(binding.key(), since), excused.getOrDefault(Attempts.ALL, since))))
                .map(since -> since.plus(options().moveTimeout()).plus(options().minReady()));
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

    void note(Attempts.Fact fact) {
        facts.add(fact);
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

    List<Command> commandsDue() {
        return commands;
    }

    List<Action> objectWrites() {
        return objectWrites;
    }

    Set<String> cordons() {
        return cordons;
    }

    Attempts attempts() {
        Set<String> recordoned =
                Stream.concat(earlier.recordoned().stream(), cordons.stream()).collect(toCollection(TreeSet::new));
        Map<Command, CommandResult> results =
                forgotten.isEmpty() ? earlier.commands() : new HashMap<>(earlier.commands());
        forgotten.forEach(results::remove);
        return new Attempts(facts, failures, recordoned, results, refusals, excused, earlier.abort(), false);
    }
}
