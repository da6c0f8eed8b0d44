package io.fedctl.patch.internal.migration;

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
import io.fedctl.api.internal.karmada.forecast.HandoverForecast;
import io.fedctl.api.internal.karmada.migration.DrainOperation;
import io.fedctl.api.internal.karmada.migration.Expectation;
import io.fedctl.api.internal.karmada.migration.Move;
import io.fedctl.api.internal.karmada.migration.Plan;
import io.fedctl.api.internal.karmada.migration.Scope;
import io.fedctl.api.internal.karmada.migration.Turn;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.CachedLister;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Terms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.ActiveRun;
import io.fedctl.patch.run.internal.ImpactGate;
import java.time.Instant;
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
    private Terms.Method method;

    /** What the next prediction reads. The first shares it with the choice of method; each later one is fresh. */
    private CachedLister lister;

    private DrainRun(RunContext context, RunOptions options, DrainPlan plan, List<Task> tasks) {
        this.context = context;
        this.options = options;
        this.plan = plan;
        this.tasks = tasks;
        this.scope = Scope.of(plan.options().only(), plan.options().skip());
        this.method = plan.options().method();
        this.lister = new CachedLister(context.fleet());
        this.run = new ActiveRun(context, options.withImpact(true), tasks, this::predict);
        this.log = new MoveLog(context, run);
    }

    /**
     * Drains clusters. Where nothing would react, in a dry run or a file, both taints are added in one step.
     *
     * @param tasks each with {@link DrainPlan#edit}, which may refuse a cluster that is no longer the one meant
     */
    public static Outcome execute(RunContext context, RunOptions options, DrainPlan plan, List<Task> tasks) {
        return new DrainRun(context, options, plan, tasks).execute();
    }

    private Outcome execute() {
        List<Integer> all = run.where(each -> !each.isFailed());
        boolean live =
                options.dryRun() == DryRun.NONE && !context.fleet().origin().offline();
        if (!scope.equals(Scope.ALL)) {
            leaveOut(all, live);
        }
        if (live && method == Terms.Method.HANDOVER && !all.isEmpty()) {
            List<Binding> bindings = Binding.all(lister).toList();
            bindings.forEach(binding -> Move.of(binding).ifPresent(move -> underWay.addAll(move.clusters())));
            method = new HandoverCheck(context, plan.options())
                    .method(all.stream().map(index -> run.get(index).ref()).toList(), bindings);
        }
        CachedLister first = lister;
        if (!run.admit(changes(all))) {
            healthy(all).forEach(index -> run.update(index, each -> each.concluded(Result.SKIPPED, "refused")));
        } else if (live && !all.isEmpty()) {
            run.impact().ifPresent(plan.preview());
            drain(all);
        } else {
            run.impact().ifPresent(this::abandoned);
            run.write();
            foreseeProblems(healthy(all), first);
        }
        return run.finish();
    }

    /** A cluster that keeps something gets no NoExecute taint. A real drain finds that out again when its turn ends. */
    private void leaveOut(List<Integer> all, boolean live) {
        FleetState state = FleetState.of(lister, context.clock().instant());
        scope.requireMatches(state);
        DrainOperation operation = operation(all, Set.of(), "");
        for (int index : live ? List.<Integer>of() : all) {
            List<Workload.Id> left = operation.leftOut(objectOf(index).name(), state).stream()
                    .map(Binding::id)
                    .toList();
            if (!left.isEmpty()) {
                Edit cordon = cluster ->
                        DrainOperation.CORDON.on(plan.stamp()).apply(cluster).withResult(Result.PARTLY_DRAINED);
                run.update(index, each -> each.insteadOf(stillMeant(index, cordon)));
                run.warn(DrainWatch.remark(objectOf(index), Cause.Type.LEFT_OUT, left));
            }
        }
    }

    /** A dry run fails where the real one would. */
    private void foreseeProblems(List<Integer> all, CachedLister reading) {
        Impact impact = run.impact().orElse(Impact.NONE);
        boolean permanent = plan.options().permanent();
        if (method == Terms.Method.TAINT
                || all.isEmpty()
                || impact.strandingUnknown()
                || !(permanent || Binding.all(reading).anyMatch(Binding::isMarked))) {
            return;
        }
        FleetState state = FleetState.of(reading, context.clock().instant());
        for (int index : all) {
            Stream<String> unmoved = new Expectation(operation(List.of(index), Set.of(), ""), state)
                    .problems().stream().map(Plan.Note::toString);
            Optional<String> unsafe = permanent
                    ? new Retirement(context, run, objectOf(index).name()).obstacle(state, impact)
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
                    index,
                    each -> each.nextStep(stillMeant(index, DrainOperation.CORDON.on(plan.stamp())), objectOf(index))));
            run.write();
            if (!healthy(all).equals(all)) {
                stopped = "another cluster could not be cordoned";
            } else {
                queue.sort(comparing(index -> !isBegun(index)));
                while (!queue.isEmpty() && !run.isHalted() && healthy(all).equals(all)) {
                    List<Integer> wave =
                            List.copyOf(queue.subList(0, Math.min(plan.options().maxUnavailable(), queue.size())));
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

    private void take(List<Integer> wave, Impact impact, Deadline deadline) {
        try (Turns turns = new Turns(context)) {
            Turn turn = Turn.of(
                    Move.Direction.DRAIN,
                    run.user(),
                    options.reason(),
                    scope,
                    plan.options().permanent(),
                    context.clock().instant());
            for (int index : method == Terms.Method.HANDOVER || turn.permanent() ? wave : List.<Integer>of()) {
                Optional<Turn> earlier =
                        Optional.ofNullable(tasks.get(index).found().object()).flatMap(Turn::of);
                turns.begin(run.get(index).ref(), turn, earlier)
                        .ifPresent(fresh -> run.update(index, each -> each.checkedOn(fresh, DrainTurn::stillCordoned)));
            }
            new DrainTurn(context, plan, run, log, wave, operation(wave, abandoned(impact), run.record()), deadline)
                    .take(method, options.terms().accept());
            healthy(wave).forEach(index -> turns.finish(run.get(index).ref()));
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

    /** With no gate and no impact asked for, a file without bindings can still be drained. */
    private Impact predict(Map<Ref, Change> changes, Instant now) {
        CachedLister reading = lister;
        lister = new CachedLister(context.fleet());
        try {
            return method == Terms.Method.TAINT
                    ? ImpactGate.Predictor.of(reading).predict(changes, now)
                    : HandoverForecast.predict(
                            reading,
                            changes.values(),
                            operation(run.where(each -> changes.containsKey(each.ref())), Set.of(), ""),
                            plan.options().deleteClaims(),
                            now);
        } catch (FedctlException unreadable) {
            if (options.impact()
                    || !options.gates().isEmpty()
                    || !context.fleet().origin().offline()) {
                throw unreadable;
            }
            return new Impact(
                    List.of(), List.of("No workload was judged: " + unreadable.getMessage()), List.of(), true);
        }
    }

    private DrainOperation operation(List<Integer> clusters, Set<String> abandoned, String id) {
        return new DrainOperation(
                clusters.stream().map(index -> run.get(index).ref().name()).collect(toSet()),
                scope,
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
                || MemberCluster.DRAIN.isAmong(objectOf(index).taints());
    }

    private Resource objectOf(int index) {
        return requireNonNull(run.get(index).object());
    }

    private List<Integer> healthy(List<Integer> clusters) {
        return clusters.stream().filter(index -> !run.get(index).isFailed()).toList();
    }
}
