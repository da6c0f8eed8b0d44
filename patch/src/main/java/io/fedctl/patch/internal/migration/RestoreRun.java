package io.fedctl.patch.internal.migration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Move;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.migration.RestoreOperation;
import io.fedctl.api.internal.karmada.migration.Step;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.ActiveRun;
import io.fedctl.patch.run.internal.ObjectProgress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One restore: opens clusters, and brings back what left them. */
public final class RestoreRun {
    private static final String HOW_TO_GO_ON = "; run the restore again to go on, or fedctl drain to take it back";

    private final RunContext context;
    private final RestoreOperation operation;
    private final MoveOptions limits;
    private final ActiveRun run;

    /** What the next prediction reads. The first shares it with the plan; each later one is fresh. */
    private CachedLister lister;

    private RestoreRun(RunContext context, RunOptions options, List<Task> tasks, MoveOptions limits) {
        Set<String> names = tasks.stream()
                .map(Task::found)
                .filter(found -> found.object() != null && isUp(found.object()))
                .map(found -> found.ref().name())
                .collect(toSet());
        this.context = context;
        this.limits = limits;
        this.lister = new CachedLister(context);
        this.operation = new RestoreOperation(names, EvictionHistory.of(context, names));
        this.run = new ActiveRun(
                context, options.withImpact(options.impact() || options.dryRun() == DryRun.NONE), tasks, this::predict);
    }

    /** What a restore does to a cluster itself. One that is down is not opened. */
    public static Change open(Resource cluster) {
        if (!isUp(cluster)) {
            throw new FedctlException(
                    cluster + " is not Ready, so nothing is brought back to it; first run: fedctl wait clusters "
                            + cluster.name() + " --for=ready --stable 1m");
        }
        return DrainPlan.CORDON.off().apply(cluster);
    }

    /**
     * Restores clusters. In a dry run or a file, they are opened and the moves are only predicted.
     *
     * @param tasks each with {@link #open} as its edit
     * @param preview is shown the impact before the first write of a real restore, which keeps it for {@code verify}
     */
    public static Outcome execute(
            RunContext context, RunOptions options, List<Task> tasks, MoveOptions limits, Consumer<Impact> preview) {
        RestoreRun restore = new RestoreRun(context, options, tasks, limits);
        ActiveRun run = restore.run;
        List<Integer> all = run.where(each -> !each.isFailed());
        Map<Ref, Change> changes = all.stream()
                .map(run::get)
                .collect(toMap(
                        ObjectProgress::ref,
                        each -> open(requireNonNull(each.object())),
                        (first, second) -> first,
                        LinkedHashMap::new));
        if (!all.isEmpty()) {
            FleetState planned = restore.lister.after(changes.values());
            boolean live =
                    options.dryRun() == DryRun.NONE && !context.fleet().origin().offline();
            List<Binding> toMove = planned.bindings().stream()
                    .filter(binding -> Move.next(binding, planned, restore.operation, false)
                                    .action()
                            != Step.Action.STAY)
                    .toList();
            if (live) {
                new BindingWriter(context).obstacle(toMove).ifPresent(why -> {
                    throw new FedctlException(
                            "cannot move workloads: " + why + "; fedctl uncordon only opens the cluster");
                });
            }
            if (run.admit(changes)) {
                run.impact().filter(impact -> live).ifPresent(preview);
                run.write();
                List<String> problems = live ? restore.bringBack() : restore.foreseenProblems(toMove, planned);
                restore.conclude(all, toMove, planned, problems);
            }
        }
        return run.finish();
    }

    private List<String> bringBack() {
        if (run.isHalted()
                || run.where(each -> !each.isFailed()).size()
                        < operation.clusters().size()) {
            return List.of(
                    context.cancellation().isCancelled() ? "interrupted" : "another cluster could not be opened");
        }
        MoveLog log = new MoveLog(context, run);
        Deadline deadline = Deadline.afterUnlessZero(limits.timeout());
        try (FleetCache live = new FleetCache(context, FleetCache.settingOf(context.fleet(), ""))) {
            List<String> problems = new MigrationController(context, run, live, log, limits, operation)
                    .run(
                            deadline,
                            scene -> operation.clusters().stream()
                                    .filter(scene::isCordoned)
                                    .findFirst()
                                    .map(name ->
                                            "someone has cordoned cluster " + name + " again, so its restore stops"));
            if (problems.isEmpty()) {
                warnOfClaims(live.now());
            }
            return problems.isEmpty() || !deadline.hasPassed()
                    ? problems
                    : List.of(String.join("; ", problems) + HOW_TO_GO_ON);
        } catch (FedctlException e) {
            return List.of(e.getMessage() + HOW_TO_GO_ON);
        } finally {
            log.warnOfUnfinished();
        }
    }

    private void warnOfClaims(FleetState scene) {
        List<String> held = scene.bindings().stream()
                .filter(Binding::isClaim)
                .flatMap(claim -> claim.leaving().stream()
                        .filter(cluster -> claim.isHeldOn(cluster)
                                && operation.leavesBehind(
                                        claim, claim.placement().keySet(), cluster, scene))
                        .map(cluster -> claim.id() + " on " + cluster))
                .toList();
        if (!held.isEmpty()) {
            run.warn("these claims are held with what was written to them meanwhile: " + String.join(", ", held)
                    + (limits.deleteClaims()
                            ? ". A workload there may still need them"
                            : ". To delete them: fedctl restore "
                                    + Words.shell(List.copyOf(new TreeSet<>(operation.clusters())))
                                    + " --delete-claims"));
        }
    }

    private List<String> foreseenProblems(List<Binding> toMove, FleetState scene) {
        List<String> problems = new ArrayList<>();
        for (Binding binding : toMove) {
            Step step = operation.begin(binding, scene);
            if (step.action() == Step.Action.GIVE_UP) {
                problems.add(binding.id() + " cannot return: " + step.why());
            } else if (step.action() == Step.Action.TIDY) {
                run.warn(binding.id() + " " + step.why());
            }
        }
        return problems;
    }

    private void conclude(List<Integer> all, List<Binding> toMove, FleetState planned, List<String> problems) {
        for (int index : all) {
            if (!run.get(index).isFailed()) {
                RestoreOperation one =
                        new RestoreOperation(Set.of(run.get(index).ref().name()), operation.remembered());
                boolean changed = run.get(index).entry().result() != Result.UNCHANGED
                        || toMove.stream()
                                .anyMatch(
                                        binding -> one.predict(binding, planned).isPresent()
                                                || MoveInFlight.of(binding).isPresent());
                run.update(
                        index,
                        each -> each.concluded(
                                problems.isEmpty() && changed
                                        ? Result.RESTORED
                                        : each.entry().result(),
                                problems.isEmpty() ? "" : String.join("; ", problems)));
            }
        }
    }

    private Impact predict(Map<Ref, Change> changes, Instant now) {
        CachedLister reading = lister;
        lister = new CachedLister(context);
        Impact impact = reading.predict(operation, changes.values(), now);
        return limits.deleteClaims() ? reading.withDeletedClaims(impact, operation, changes.values()) : impact;
    }

    private static boolean isUp(Resource cluster) {
        return new MemberCluster(cluster, KarmadaVersion.ASSUMED).isReady();
    }
}
