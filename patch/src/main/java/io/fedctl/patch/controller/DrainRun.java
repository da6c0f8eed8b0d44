package io.fedctl.patch.controller;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Plan;
import io.fedctl.karmada.move.Scope;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One drain: judge the whole selection, cordon it all, then give a few clusters at a time their turn. */
public final class DrainRun {
    private static final String HOW_TO_GO_ON = "; run the drain again to go on, or fedctl uncordon to stop";

    private final RunContext context;
    private final RunOptions options;
    private final DrainPlan plan;
    private final List<Task> tasks;
    private final Scope scope;
    private final ActiveRun run;
    private final MoveLog log;
    private final Set<Workload.Id> named = new HashSet<>();
    private final Set<String> underWay = new HashSet<>();
    private final RecordedOptions.Method method;
    private final MovePredictor predictor;

    private DrainRun(RunContext context, RunOptions options, DrainPlan plan, List<Task> tasks) {
        this.context = context;
        this.options = options;
        this.plan = plan;
        this.tasks = tasks;
        this.scope = Scope.of(plan.options().only(), plan.options().skip());
        this.method = plan.options().method();
        this.predictor = new MovePredictor(
                context,
                options,
                plan.options(),
                (changes, chosen) -> operation(changes.keySet().stream(), chosen, Set.of(), ""));
        this.run = new ActiveRun(context, options.withImpact(true), tasks, predictor);
        this.log = new MoveLog(context, run);
    }

    /**
     * Drains clusters. Where nothing would react, in a dry run or a file, both taints are added in one step.
     *
     * @param tasks each with {@link DrainPlan#edit}, which may refuse a cluster that is no longer the one meant
     */
    public static Outcome execute(RunContext context, RunOptions options, DrainPlan plan, List<Task> tasks) {
        Resumption resumed = Resumption.of(tasks, Move.Direction.DRAIN);
        MoveOptions move = resumed.applyTo(plan.options());
        DrainRun drain = new DrainRun(
                context,
                MoveRules.resumed(options, move),
                new DrainPlan(move, plan.stamp(), plan.preview(), plan.nextSteps()),
                tasks);
        resumed.refusal(move).ifPresent(drain.run::refuse);
        return drain.execute();
    }

    private Outcome execute() {
        List<Integer> all = run.where(each -> !each.isFailed());
        boolean live =
                options.dryRun() == DryRun.NONE && !context.fleet().origin().offline();
        if (!scope.equals(Scope.ALL)) {
            scope.requireMatches(state());
        }
        if (!live && !all.isEmpty() && hasBindings()) {
            foreseeWhatStays(all);
        }
        if (live && method == RecordedOptions.Method.HANDOVER && !all.isEmpty()) {
            List<Binding> bindings = Binding.all(predictor.reading()).toList();
            bindings.forEach(binding -> Move.of(binding).ifPresent(move -> underWay.addAll(move.clusters())));
            new HandoverCheck(context)
                    .require(all.stream().map(index -> run.get(index).ref()).toList(), bindings);
        }

        if (!run.admit(changes(all))) {
            healthy(all).forEach(index -> run.update(index, each -> each.concluded(Result.SKIPPED, "refused")));
        } else if (live && !all.isEmpty()) {
            run.impact().ifPresent(plan.preview());
            drain(all);
        } else {
            run.impact().ifPresent(this::abandoned);
            run.write();
            foreseeProblems(healthy(all), predictor.reading());
        }
        return run.finish();
    }

    /** A cluster where something must stay placed gets no NoExecute taint. A real drain finds that out when its turn ends. */
    private void foreseeWhatStays(List<Integer> all) {
        FleetState state = state();
        DrainOperation operation = operation(all, Set.of(), "");
        for (int index : all) {
            Remains remains = Remains.of(operation, method, objectOf(index).name(), state);
            Edit edit = remains.allowsEviction() ? Karmada.CORDON.drain(plan.stamp()) : Karmada.CORDON.on(plan.stamp());
            if (!remains.allowsEviction() || remains.result() != Result.DRAINED) {
                run.update(
                        index,
                        each -> each.insteadOf(
                                stillMeant(index, cluster -> edit.apply(cluster).withResult(remains.result()))));
            }
            remains.remarks(objectOf(index)).forEach(run::warn);
        }
    }

    private boolean hasBindings() {
        return Binding.TYPES.stream()
                .anyMatch(type -> predictor.reading().find(type).isPresent());
    }

    private FleetState state() {
        return FleetState.of(predictor.reading(), context.clock().instant());
    }

    /** A dry run fails where the real one would. */
    private void foreseeProblems(List<Integer> all, CachedLister reading) {
        Impact impact = run.impact().orElse(Impact.NONE);
        boolean permanent = plan.options().permanent();
        if (method == RecordedOptions.Method.TAINT
                || all.isEmpty()
                || impact.strandingUnknown()
                || !(permanent || Binding.all(reading).anyMatch(Binding::isMarked))) {
            return;
        }
        FleetState state = FleetState.of(reading, context.clock().instant());
        for (int index : all) {
            Stream<String> unmoved = new MoveForecast(operation(List.of(index), Set.of(), ""), state)
                    .problems(HookRunner.pointsOf(plan.options())).stream().map(Plan.Note::toString);
            Optional<String> unsafe = permanent
                    ? new Retirement(
                                    context,
                                    run,
                                    objectOf(index).name(),
                                    options.terms().accept())
                            .obstacle(state, impact)
                    : Optional.empty();
            String error = Problems.sum(Stream.concat(unmoved, unsafe.stream()).toList(), "");
            run.update(index, each -> each.concluded(each.entry().result(), error));
        }
    }

    private void drain(List<Integer> all) {
        Deadline deadline = Deadline.afterUnlessZero(plan.options().timeout());
        List<Integer> queue = new ArrayList<>(all);
        String stopped = "an earlier cluster is not drained";
        try {
            all.forEach(index -> Turns.warnOfReversal(context, objectOf(index), Move.Direction.DRAIN));
            all.forEach(index -> run.update(
                    index, each -> each.nextStep(stillMeant(index, Karmada.CORDON.on(plan.stamp())), objectOf(index))));
            run.write();
            if (!healthy(all).equals(all)) {
                stopped = "another cluster could not be cordoned";
            } else {
                queue.sort(comparing(index -> !isBegun(index)));
                while (!queue.isEmpty() && !run.isHalted() && healthy(all).equals(all)) {
                    List<Integer> wave = nextWave(queue);
                    wave.forEach(this::reread);
                    if (healthy(wave).equals(wave)) {
                        Impact impact =
                                requireNonNull(run.judgeRest(changes(queue)).impact());
                        if (!run.isHalted()) {
                            take(wave, impact, deadline);
                            queue.removeAll(wave);
                        }
                    }
                }
                stopped = run.isHalted() ? "a gate refuses what is left" : stopped;
            }
        } catch (FedctlException e) {
            stopped = e.getMessage();
        }
        log.warnOfUnfinished();
        String why = "not drained: " + (context.cancellation().isCancelled() ? "interrupted" : stopped)
                + plan.nextSteps().say(HOW_TO_GO_ON);
        healthy(queue)
                .forEach(index ->
                        run.update(index, each -> each.concluded(each.entry().result(), why)));
    }

    /** Clusters that are down serve nothing, so they go first and all at once. */
    private List<Integer> nextWave(List<Integer> queue) {
        List<Integer> down = queue.stream()
                .filter(index -> !new MemberCluster(objectOf(index), KarmadaVersion.ASSUMED).isReady())
                .toList();
        return down.isEmpty()
                ? List.copyOf(queue.subList(0, Math.min(plan.options().maxUnavailable(), queue.size())))
                : down;
    }

    private void take(List<Integer> wave, Impact impact, Deadline deadline) {
        try (Turns turns = new Turns(context)) {
            OperationRecord turn = OperationRecord.of(
                            Move.Direction.DRAIN,
                            run.user(),
                            options.reason(),
                            scope,
                            plan.options().permanent(),
                            context.clock().instant())
                    .steered(Resumption.steeringOf(plan.options(), options));
            for (int index :
                    method == RecordedOptions.Method.HANDOVER || turn.permanent() ? wave : List.<Integer>of()) {
                Optional<OperationRecord> earlier =
                        Optional.ofNullable(tasks.get(index).found().object()).flatMap(OperationRecord::of);
                turns.begin(run.get(index).ref(), turn, earlier)
                        .ifPresent(fresh -> run.update(index, each -> each.checkedOn(fresh, DrainTurn::stillCordoned)));
            }
            new DrainTurn(context, plan, run, log, wave, operation(wave, abandoned(impact), run.record()), deadline)
                    .take(method, options.terms().accept());
            healthy(wave)
                    .forEach(index ->
                            turns.finish(run.get(index).ref(), turn.permanent() || isDrainedWithoutTaint(index)));
        }
    }

    /** Reads a cluster again before its turn. One that a colleague has opened or relabelled since is left alone. */
    private void reread(int index) {
        Resource fresh = context.fleet().get(run.get(index).ref());
        if (!fresh.uid().equals(objectOf(index).uid())) {
            throw new FedctlException(fresh + " was replaced by another of that name");
        }
        run.update(index, each -> each.checkedOn(fresh, stillMeant(index, DrainTurn::stillCordoned)));
    }

    private Edit stillMeant(int index, Edit step) {
        return object -> {
            tasks.get(index).edit().apply(object);
            return step.apply(object);
        };
    }

    private Map<Ref, Change> changes(List<Integer> clusters) {
        Map<Ref, Change> changes = new LinkedHashMap<>();
        clusters.forEach(
                index -> changes.put(run.get(index).ref(), DrainOperation.change(objectOf(index), plan.stamp())));
        return changes;
    }

    private boolean isDrainedWithoutTaint(int index) {
        return run.get(index).entry().result() == Result.DRAINED
                && !Cluster.DRAIN.isAmong(objectOf(index).taints());
    }

    private DrainOperation operation(List<Integer> clusters, Set<String> abandoned, String id) {
        return operation(clusters.stream().map(index -> run.get(index).ref()), scope, abandoned, id);
    }

    private DrainOperation operation(Stream<Ref> clusters, Scope chosen, Set<String> abandoned, String id) {
        return new DrainOperation(
                clusters.map(Ref::name).collect(toSet()),
                chosen,
                context.clock().instant(),
                plan.options().waitForJobs(),
                plan.options().permanent(),
                abandoned,
                id);
    }

    /** Names each workload that the drain is allowed to take down, and returns the keys of their bindings. */
    private Set<String> abandoned(Impact impact) {
        List<Prediction> stranded =
                impact.predictions().stream().filter(Prediction::stranded).toList();
        stranded.stream()
                .filter(each -> named.add(each.workload()))
                .forEach(each -> context.listener()
                        .warning(each.workload() + " is stranded, and the drain takes it down: " + each.why()));
        return stranded.stream().map(each -> Binding.key(each.workload())).collect(toSet());
    }

    /** Clusters that an earlier run began to drain are unavailable already, so they go first. */
    private boolean isBegun(int index) {
        return underWay.contains(objectOf(index).name())
                || Cluster.DRAIN.isAmong(objectOf(index).taints());
    }

    private Resource objectOf(int index) {
        return requireNonNull(run.get(index).object());
    }

    private List<Integer> healthy(List<Integer> clusters) {
        return clusters.stream().filter(index -> !run.get(index).isFailed()).toList();
    }
}
