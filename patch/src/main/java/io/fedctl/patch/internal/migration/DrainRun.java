package io.fedctl.patch.internal.migration;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.internal.karmada.forecast.KarmadaModel;
import io.fedctl.api.internal.karmada.migration.DrainOperation;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.migration.Operation;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Terms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.ActiveRun;
import io.fedctl.patch.run.internal.ImpactGate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One drain: judge the whole selection, cordon it all, then give a few clusters at a time their turn. */
public final class DrainRun {
    private static final String HOW_TO_GO_ON = "run the drain again to go on, or fedctl uncordon to stop";

    private final RunContext context;
    private final RunOptions options;
    private final DrainPlan plan;
    private final List<Task> tasks;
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
        this.method = plan.options().method();
        this.lister = new CachedLister(context);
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
        if (live && method == Terms.Method.HANDOVER && !all.isEmpty()) {
            fallBackIfNeedBe(all);
        }
        if (!run.admit(changes(all))) {
            all.stream()
                    .filter(index -> !run.get(index).isFailed())
                    .forEach(index -> run.update(index, each -> each.concluded(Result.SKIPPED, "refused")));
        } else if (live && !all.isEmpty()) {
            run.impact().ifPresent(plan.preview());
            drain(all);
        } else {
            run.impact().ifPresent(this::abandoned);
            run.write();
        }
        return run.finish();
    }

    private void drain(List<Integer> all) {
        Deadline deadline = Deadline.afterUnlessZero(plan.options().timeout());
        List<Integer> queue = new ArrayList<>(all);
        String stopped = "an earlier cluster is not drained";
        try {
            all.forEach(index -> run.update(
                    index,
                    each -> each.nextStep(stillMeant(index, DrainPlan.CORDON.on(plan.stamp())), objectOf(index))));
            run.write();
            if (!healthy(all).equals(all)) {
                stopped = "another cluster could not be cordoned";
            } else {
                queue.sort(comparing(index -> !isBegun(index)));
                Impact impact = run.impact().orElse(Impact.NONE);
                while (!queue.isEmpty() && !run.isHalted() && healthy(all).equals(all)) {
                    List<Integer> wave =
                            List.copyOf(queue.subList(0, Math.min(plan.options().maxUnavailable(), queue.size())));
                    wave.forEach(this::reread);
                    if (healthy(wave).equals(wave)) {
                        impact = queue.size() == all.size()
                                ? impact
                                : requireNonNull(run.judgeRest(changes(queue)).impact());
                        if (!run.isHalted()) {
                            new DrainTurn(context, plan, run, log, wave, abandoned(impact), deadline).take(method);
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
        String why = "not drained: " + (context.cancellation().isCancelled() ? "interrupted" : stopped) + "; "
                + HOW_TO_GO_ON;
        healthy(queue)
                .forEach(index ->
                        run.update(index, each -> each.concluded(each.entry().result(), why)));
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

    /** A drain that is run again still moves what is left, so it is judged as if its taints were new. */
    private Map<Ref, Change> changes(List<Integer> clusters) {
        Map<Ref, Change> changes = new LinkedHashMap<>();
        for (int index : clusters) {
            Resource cluster = objectOf(index);
            changes.put(
                    run.get(index).ref(),
                    Change.of(
                            DrainPlan.CORDON.off().apply(cluster).after(),
                            plan.edit().apply(cluster).after(),
                            Result.DRAINED));
        }
        return changes;
    }

    /** With no gate and no impact asked for, a file without bindings can still be drained. */
    private Impact predict(Map<Ref, Change> changes, Instant now) {
        CachedLister reading = lister;
        lister = new CachedLister(context);
        Operation operation =
                new DrainOperation(changes.keySet().stream().map(Ref::name).collect(toSet()), now, Set.of());
        Impact impact;
        try {
            impact = method == Terms.Method.TAINT
                    ? ImpactGate.Predictor.of(reading).predict(changes, now)
                    : reading.predict(operation, changes.values(), now);
        } catch (FedctlException unreadable) {
            if (options.impact()
                    || !options.gates().isEmpty()
                    || !context.fleet().origin().offline()) {
                throw unreadable;
            }
            return new Impact(
                    List.of(), List.of("No workload was judged: " + unreadable.getMessage()), List.of(), true);
        }
        if (method == Terms.Method.TAINT) {
            return impact;
        }
        Impact handedOver = CachedLister.withCaveats(
                impact,
                impact.caveats().stream()
                        .filter(not(KarmadaModel.EVICTION_IS_ON::equals))
                        .toList());
        return plan.options().deleteClaims()
                ? reading.withDeletedClaims(handedOver, operation, changes.values())
                : handedOver;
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

    private void fallBackIfNeedBe(List<Integer> all) {
        Set<String> names = all.stream().map(index -> objectOf(index).name()).collect(toSet());
        List<Binding> there = Binding.all(lister)
                .filter(each -> !Collections.disjoint(each.placement().keySet(), names)
                        || !Collections.disjoint(each.leaving(), names))
                .toList();
        there.stream()
                .flatMap(binding -> MoveInFlight.of(binding).stream())
                .forEach(move -> underWay.addAll(move.clusters()));
        new BindingWriter(context).obstacle(there).ifPresent(why -> {
            List<Workload.Id> claims = there.stream()
                    .filter(each -> each.isClaim()
                            && !Collections.disjoint(each.placement().keySet(), names))
                    .map(Binding::id)
                    .toList();
            if (!claims.isEmpty() && !plan.options().deleteClaims()) {
                throw new FedctlException(why + ", and Karmada's own eviction may delete " + Words.some(claims)
                        + "; pass --delete-claims or --method taint to accept that");
            }
            context.listener()
                    .warning(
                            "falling back to --method taint, which needs Karmada's eviction, deletes volume claims, and does not wait for ever for a replacement: "
                                    + why);
            method = Terms.Method.TAINT;
        });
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
