package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.drain.ClusterOperation;
import io.fedctl.karmada.drain.ClusterPhase;
import io.fedctl.karmada.drain.Conclusion;
import io.fedctl.karmada.drain.Drain;
import io.fedctl.karmada.drain.Judgement;
import io.fedctl.karmada.drain.Restore;
import io.fedctl.karmada.drain.Resumption;
import io.fedctl.karmada.drain.Uncordon;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.ImpactGate;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A run that changes clusters and then moves workloads: a drain, a restore or an uncordon. It is judged, its first edits are made,
 * and the {@link Controller} does the rest. Where nothing would react, in a dry run or a file, the rest is only foreseen.
 */
public final class ClusterRun {
    private final RunContext context;
    private final RunOptions options;
    private final List<Task> tasks;
    private final ActiveRun run;
    private final Map<String, Integer> indexes = new LinkedHashMap<>();
    private final ClusterOperation operation;
    private CachedLister reading;
    private boolean predicted;

    private ClusterRun(
            RunContext context,
            RunOptions options,
            List<Task> tasks,
            Predicate<Ref> moved,
            BiFunction<ClusterRun, List<Resource>, ClusterOperation> operationOf) {
        this.context = context;
        this.options = options;
        this.tasks = tasks;
        this.reading = new CachedLister(context.fleet());
        this.run = new ActiveRun(
                context, options.withImpact(options.impact() || isJudgedAlways()), tasks, new Forecasts());
        run.where(each -> !each.isFailed() && each.ref().type().equals(Cluster.TYPE) && moved.test(each.ref()))
                .forEach(index -> indexes.put(run.get(index).ref().name(), index));
        this.operation = operationOf.apply(
                this,
                indexes.values().stream()
                        .map(index -> requireNonNull(run.get(index).object()))
                        .toList());
    }

    /**
     * Drains clusters.
     *
     * @param tasks each with {@link Drain#edit}, behind whatever refuses a cluster that is no longer the one meant
     * @param preview is shown the impact before the first write of a real run
     */
    public static Outcome drain(
            RunContext context,
            RunOptions options,
            MoveOptions move,
            TaintAttribution attribution,
            List<Task> tasks,
            Consumer<Impact> preview) {
        return resume(Move.Direction.DRAIN, context, options, move, attribution, tasks, preview);
    }

    /** Restores clusters, whose tasks have {@link Restore#open}. */
    public static Outcome restore(
            RunContext context,
            RunOptions options,
            MoveOptions move,
            TaintAttribution attribution,
            List<Task> tasks,
            Consumer<Impact> preview) {
        return resume(Move.Direction.RESTORE, context, options, move, attribution, tasks, preview);
    }

    /**
     * Makes the tasks' edits, then takes back the moves in flight and says what is away.
     *
     * @param opened the objects to do that for; those that are not Karmada's clusters are passed over
     */
    public static Outcome uncordon(
            RunContext context,
            RunOptions options,
            TaintAttribution attribution,
            List<Task> tasks,
            Collection<Ref> opened) {
        MoveRequest request =
                new MoveRequest(MoveOptions.DEFAULTS, options.terms().accept(), attribution);
        ClusterRun run = new ClusterRun(
                context,
                options,
                tasks,
                opened::contains,
                (self, clusters) ->
                        new Uncordon(request, clusters, some -> EvictionHistory.of(context, options, some)));
        return run.execute(Move.Direction.RESTORE, MoveOptions.DEFAULTS, impact -> {});
    }

    /** A drain or a restore goes on with an unfinished one, if there is any. */
    private static Outcome resume(
            Move.Direction direction,
            RunContext context,
            RunOptions options,
            MoveOptions move,
            TaintAttribution attribution,
            List<Task> tasks,
            Consumer<Impact> preview) {
        Resumption resumed = Resumption.of(
                tasks.stream()
                        .flatMap(task -> Stream.ofNullable(task.found().object()))
                        .toList(),
                direction);
        MoveRequest request =
                resumed.applyTo(new MoveRequest(move, options.terms().accept(), attribution));
        Optional<Refusal> refusal = resumed.refusal(request);
        boolean drains = direction == Move.Direction.DRAIN;
        RunOptions recorded = drains
                ? MoveRules.ofDrain(options, request.options())
                : MoveRules.ofRestore(options, request.options());
        if (refusal.isEmpty() && MoveRules.commandsLacking(recorded).isEmpty()) {
            MoveRules.requireComplete(move, isLive(context, options));
        }
        ClusterRun run = new ClusterRun(
                context,
                recorded,
                tasks,
                ref -> true,
                (self, clusters) -> drains
                        ? new Drain(request, clusters, move.maxUnavailable(), self::judgeRest, self::asked)
                        : new Restore(request, clusters, EvictionHistory.of(context, options, clusters)));
        refusal.ifPresent(run.run::refuse);
        return run.execute(direction, move, preview);
    }

    private static boolean isLive(RunContext context, RunOptions options) {
        return options.dryRun() == DryRun.NONE && !context.fleet().origin().offline();
    }

    private Outcome execute(Move.Direction direction, MoveOptions move, Consumer<Impact> preview) {
        if (indexes.isEmpty()) {
            if (run.admit(Map.of())) {
                run.write();
            }
            return run.finish();
        }
        boolean live = isLive(context, options);
        operation.check(reading);
        if (live) {
            new Preflight(context)
                    .requireRights(direction, operation.clusters().get(0), operation.bindingsToWrite(reading));
        } else {
            operation.editsAtOnce(reading).forEach(this::editInstead);
        }
        if (!run.admit(byRef(operation.clusters().stream().map(this::asked).map(operation::judged)))) {
            return run.finish();
        }
        operation.warnings(reading).forEach(run::warn);
        if (live) {
            new Preflight(context).requireCopyRights(move, run.impact().stream());
            run.impact().ifPresent(preview);
            operation.firstEdit().ifPresent(edit -> indexes.keySet().forEach(name -> editInstead(name, edit)));
        }
        if (live || direction == Move.Direction.RESTORE) {
            Resumption.reversals(
                            operation.clusters(), direction, context.clock().instant())
                    .forEach(context.listener()::warning);
        }
        if (live) {
            carryOut(direction, move).forEach(this::conclude);
        } else {
            run.write();
            operation.foresee(reading, run.impact().orElse(Impact.NONE)).forEach(this::conclude);
        }
        return run.finish();
    }

    /** An alarm that comes too late to stop anything still fails the run. */
    private List<Conclusion> carryOut(Move.Direction direction, MoveOptions move) {
        ProbeMonitor monitor =
                ProbeMonitor.start(context, move, ProbeMonitor.Start.of(operation.clusters(), direction));
        List<Conclusion> conclusions;
        try (monitor) {
            run.write();
            conclusions = follow(move, monitor);
        }
        run.setProbes(monitor.results());
        String late = monitor.alarm()
                .filter(alarm -> conclusions.stream().noneMatch(Conclusion::isFailure))
                .map(Cause::text)
                .orElse("");
        return conclusions.stream()
                .map(each -> each.unless(late, ". Its workloads had moved by then"))
                .toList();
    }

    private List<Conclusion> follow(MoveOptions move, ProbeMonitor monitor) {
        Set<String> unedited = indexes.keySet().stream()
                .filter(name -> run.get(indexOf(name)).isFailed())
                .collect(toSet());
        ClusterPhase first = operation.start(reading, run::record, unedited);
        reading = new CachedLister(context.fleet());
        Controller controller = new Controller(
                context,
                context.writer(),
                new RunLedger(context, run, this::indexOf),
                new CommandRunner(context, MoveCommands.of(context, move)),
                monitor);
        return ((ClusterPhase.Ended) controller.run(first)).conclusions();
    }

    private void conclude(Conclusion conclusion) {
        conclusion.remarks().forEach(run::warn);
        run.update(
                indexOf(conclusion.cluster()),
                each -> each.isFailed()
                        ? each
                        : each.concluded(
                                conclusion.result().orElse(each.entry().result()),
                                conclusion.isFailure() ? conclusion.error() + conclusion.advice() : ""));
    }

    private void editInstead(String name, Edit edit) {
        run.update(
                indexOf(name),
                each -> each.insteadOf(cluster -> {
                    asked(cluster);
                    return edit.apply(cluster);
                }));
    }

    private Judgement judgeRest(Drain drain, Inventory fleet, List<Change> rest) {
        ImpactGate.Judgement judgement = run.judgeRest(byRef(rest.stream()));
        return new Judgement(
                Objects.requireNonNullElse(judgement.impact(), Impact.NONE), Optional.ofNullable(judgement.refusal()));
    }

    /** A real restore keeps its impact for {@code verify}. */
    private boolean isJudgedAlways() {
        return options.terms().operation() == RecordedOptions.Operation.DRAIN
                || (options.terms().operation() == RecordedOptions.Operation.RESTORE
                        && options.dryRun() == DryRun.NONE);
    }

    /** The change that the user has asked for. It throws for a cluster that is no longer the one meant. */
    private Change asked(Resource cluster) {
        return tasks.get(indexOf(cluster.name())).edit().apply(cluster);
    }

    private static Map<Ref, Change> byRef(Stream<Change> changes) {
        Map<Ref, Change> byRef = new LinkedHashMap<>();
        changes.forEachOrdered(change -> byRef.put(Ref.of(Cluster.TYPE, change.after()), change));
        return byRef;
    }

    private int indexOf(String cluster) {
        return requireNonNull(indexes.get(cluster));
    }

    /** Each prediction after the first reads the fleet afresh. */
    private final class Forecasts implements ImpactGate.Predictor {
        @Override
        public Impact predict(Map<Ref, Change> changes, Instant now) {
            reading = predicted ? new CachedLister(context.fleet()) : reading;
            predicted = true;
            Map<Ref, Change> others = new LinkedHashMap<>(changes);
            others.keySet().removeIf(ref -> ref.type().equals(Cluster.TYPE) && !indexes.isEmpty());
            Impact rest = ImpactGate.Predictor.of(context.fleet()).predict(others, now);
            if (indexes.isEmpty()) {
                return rest;
            }
            try {
                Impact own = operation.predict(reading, ofClusters(changes), now);
                return others.isEmpty() ? own : own.and(rest);
            } catch (FedctlException unreadable) {
                // With no gate and no impact asked for, a file without bindings can still be drained.
                if (options.impact()
                        || !options.gates().isEmpty()
                        || !context.fleet().origin().offline()) {
                    throw unreadable;
                }
                return new Impact(
                        List.of(), List.of("No workload was judged: " + unreadable.getMessage()), List.of(), true);
            }
        }

        @Override
        public Optional<Function<List<Workload.Id>, Impact>> skipping(Map<Ref, Change> changes, Instant now) {
            return operation instanceof Uncordon
                    ? Optional.empty()
                    : Optional.of(skipped -> operation.predictSkipping(skipped, reading, ofClusters(changes), now));
        }

        private static List<Change> ofClusters(Map<Ref, Change> changes) {
            return changes.entrySet().stream()
                    .filter(each -> each.getKey().type().equals(Cluster.TYPE))
                    .map(Map.Entry::getValue)
                    .toList();
        }
    }
}
