package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Lists;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Role;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Plan;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.ObjectProgress;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** One restore: opens clusters, and brings back what left them. */
public final class RestoreRun {
    private static final String HOW_TO_GO_ON = "; run the restore again to go on, or fedctl drain to take it back";

    private final RunContext context;
    private final RunOptions options;
    private final MoveOptions move;
    private final NextSteps nextSteps;
    private final RestoreOperation operation;
    private final ActiveRun run;
    private final SortedSet<String> recordoned = new TreeSet<>();

    private final MovePredictor predictor;

    private RestoreRun(
            RunContext context,
            RunOptions options,
            List<Task> tasks,
            MoveOptions move,
            Function<Set<String>, Map<String, Position>> evicted,
            NextSteps nextSteps) {
        Set<String> names = tasks.stream()
                .map(Task::found)
                .filter(found -> found.object() != null && isUp(found.object()))
                .map(found -> found.ref().name())
                .collect(toSet());
        this.context = context;
        Resumption resumed = Resumption.of(tasks, Move.Direction.RESTORE);
        this.move = resumed.applyTo(move);
        this.options = MoveRules.resumed(options, this.move);
        this.nextSteps = nextSteps;

        this.operation = new RestoreOperation(names, Scope.of(move.only(), move.skip()), evicted.apply(names));
        Map<String, Position> remembered = operation.remembered();
        this.predictor = new MovePredictor(
                context, options, this.move, (changes, scope) -> new RestoreOperation(names, scope, remembered));
        this.run = new ActiveRun(
                context,
                this.options.withImpact(options.impact() || options.dryRun() == DryRun.NONE),
                tasks,
                predictor);
        resumed.refusal(move).ifPresent(run::refuse);
    }

    /** What a restore does to a cluster itself. One that is down is not opened. */
    public static Change open(Resource cluster) {
        if (!isUp(cluster)) {
            throw new FedctlException(
                    cluster + " is not Ready, so nothing is brought back to it; first run: fedctl wait clusters "
                            + cluster.name() + " --for=ready --stable 1m");
        }
        return Karmada.CORDON.off().apply(cluster);
    }

    /**
     * Restores clusters. In a dry run or a file, they are opened and the moves are only predicted.
     *
     * @param tasks each with {@link #open} as its edit
     * @param preview is shown the impact before the first write of a real restore, which keeps it for {@code verify}
     */
    public static Outcome execute(
            RunContext context, RunOptions options, List<Task> tasks, MoveOptions move, Consumer<Impact> preview) {
        return new RestoreRun(
                        context,
                        options,
                        tasks,
                        move,
                        names -> EvictionHistory.of(context, options, names, tasks),
                        NextSteps.GIVEN)
                .execute(preview);
    }

    /** The same for a roll, which knows, by binding key, where workloads were before Karmada evicted them. */
    public static Outcome execute(
            RunContext context, RunOptions options, List<Task> tasks, MoveOptions move, Map<String, Position> evicted) {
        return new RestoreRun(context, options, tasks, move, names -> evicted, NextSteps.LEFT_TO_CALLER)
                .execute(impact -> {});
    }

    private Outcome execute(Consumer<Impact> preview) {
        List<Integer> all = run.where(each -> !each.isFailed());
        Map<Ref, Change> changes = new LinkedHashMap<>();
        all.stream().map(run::get).forEach(each -> changes.put(each.ref(), open(requireNonNull(each.object()))));
        if (all.isEmpty()) {
            return run.finish();
        }
        FleetState planned = HandoverForecast.stateAfter(
                predictor.reading(), changes.values(), context.clock().instant());
        operation.scope().requireMatches(planned);
        MoveForecast expected = new MoveForecast(operation, planned);
        List<Binding> toMove =
                planned.bindings().stream().filter(expected::concerns).toList();
        boolean live =
                options.dryRun() == DryRun.NONE && !context.fleet().origin().offline();
        if (live) {
            new BindingWriter(context).obstacle(toMove).ifPresent(why -> {
                throw new FedctlException("cannot move workloads: " + why + "; fedctl uncordon only opens the cluster");
            });
        }
        if (run.admit(changes)) {
            run.impact().filter(impact -> live).ifPresent(preview);
            changes.values().forEach(change -> Turns.warnOfReversal(context, change.before(), Move.Direction.RESTORE));
            run.write();
            String error = live ? bringBack(changes, !toMove.isEmpty()) : foresee(expected);
            all.stream()
                    .filter(index -> !run.get(index).isFailed())
                    .forEach(index -> conclude(index, toMove, planned, error));
        }
        return run.finish();
    }

    /** Returns the error; empty if all is home. */
    private String bringBack(Map<Ref, Change> changes, boolean moves) {
        if (run.isHalted()
                || run.where(each -> !each.isFailed()).size()
                        < operation.clusters().size()) {
            return context.cancellation().isCancelled() ? "interrupted" : "another cluster could not be opened";
        }
        MoveLog log = new MoveLog(context, run);
        Deadline deadline = Deadline.afterUnlessZero(move.timeout());
        try (Turns turns = new Turns(context);
                FleetCache live = new FleetCache(context)) {
            OperationRecord turn = OperationRecord.of(
                            Move.Direction.RESTORE,
                            run.user(),
                            options.reason(),
                            operation.scope(),
                            false,
                            context.clock().instant())
                    .steered(Resumption.steeringOf(move, options));
            changes.forEach((ref, change) -> {
                if (moves) {
                    turns.begin(ref, turn, OperationRecord.of(change.before()));
                } else {
                    Turns.clear(context, change.before());
                }
            });
            List<String> problems = new MigrationController(
                            context, live, log, move, options.terms().accept(), operation)
                    .cordoningBy(names -> recordon(names, live))
                    .run(deadline)
                    .problems();
            if (problems.isEmpty() || !deadline.hasPassed()) {
                changes.keySet().forEach(ref -> turns.finish(ref, false));
            }
            if (problems.isEmpty()) {
                warnOfKeptCopies(live.now());
                return "";
            }
            return Problems.sum(
                            problems,
                            recordoned.isEmpty()
                                    ? ""
                                    : Words.some(recordoned) + " is cordoned again"
                                            + nextSteps.say(". Mend the cause there, and run: " + command(recordoned)))
                    + (deadline.hasPassed() ? nextSteps.say(HOW_TO_GO_ON) : "");
        } catch (FedctlException e) {
            return e.getMessage() + nextSteps.say(HOW_TO_GO_ON);
        } finally {
            log.warnOfUnfinished();
        }
    }

    private void recordon(Set<String> names, FleetCache live) {
        TaintAttribution stamp = new TaintAttribution(
                run::user,
                context.clock().instant(),
                options.reason().isEmpty() ? "its workloads did not run after a restore" : options.reason(),
                null,
                "");
        List<Integer> closed = run.where(each -> names.contains(each.ref().name()));
        closed.forEach(index -> run.update(
                index,
                each -> each.nextStep(Karmada.CORDON.on(stamp), context.fleet().get(each.ref()))));
        run.write();
        for (ObjectProgress each : closed.stream().map(run::get).toList()) {
            if (each.isFailed()) {
                throw new FedctlException(each.ref() + " could not be cordoned again: "
                        + each.entry().error());
            }
            live.wrote(each.ref(), requireNonNull(each.object()));
        }
        recordoned.addAll(names);
    }

    private void warnOfKeptCopies(FleetState state) {
        List<String> held = state.bindings().stream()
                .filter(binding -> binding.role() == Role.VOLUME)
                .flatMap(claim -> claim.leaving().stream()
                        .filter(cluster -> claim.isHeldOn(cluster)
                                && operation.leavesBehind(
                                        claim, claim.placement().clusters(), cluster, state))
                        .map(cluster -> claim.id() + " on " + cluster))
                .toList();
        if (!held.isEmpty()) {
            run.warn("these claims are held with what was written to them meanwhile: " + String.join(", ", held)
                    + (move.deleteClaims()
                            ? ". A workload there may still need them"
                            : ". To delete them: " + command(operation.clusters()) + " --delete-claims"));
        }
    }

    private String foresee(MoveForecast expected) {
        expected.remarks().forEach(remark -> run.warn(remark.toString()));
        return Problems.sum(
                expected.problems(HookRunner.pointsOf(move)).stream()
                        .map(Plan.Note::toString)
                        .toList(),
                "");
    }

    private void conclude(int index, List<Binding> toMove, FleetState planned, String error) {
        String name = run.get(index).ref().name();
        RestoreOperation one = new RestoreOperation(Set.of(name), Scope.ALL, operation.remembered());
        Predicate<Binding> chosen = operation.scope().in(planned);
        List<Workload.Id> leftOut = planned.bindings().stream()
                .filter(binding -> !chosen.test(binding) && one.isAway(binding, planned))
                .map(Binding::id)
                .toList();
        if (!leftOut.isEmpty()) {
            run.warn("left out, and still away from cluster " + name + ": " + Lists.all(leftOut));
        }
        MoveForecast own = new MoveForecast(one, planned);
        boolean changed = run.get(index).entry().result() != Result.UNCHANGED
                || toMove.stream().anyMatch(binding -> own.of(binding).isPresent());
        Result success = leftOut.isEmpty() ? (changed ? Result.RESTORED : Result.UNCHANGED) : Result.PARTLY_RESTORED;
        run.update(
                index,
                each -> each.concluded(error.isEmpty() ? success : each.entry().result(), error));
    }

    private static String command(Set<String> clusters) {
        return "fedctl restore " + Words.shell(List.copyOf(new TreeSet<>(clusters)));
    }

    private static boolean isUp(Resource cluster) {
        return new MemberCluster(cluster, KarmadaVersion.ASSUMED).isReady();
    }
}
