package io.fedctl.patch.controller;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.move.UncordonOperation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.ImpactGate;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A run that opens Karmada clusters, such as {@code uncordon}: it also takes back the moves that were emptying them. */
public final class Reopening {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private Reopening() {}

    /**
     * Makes the tasks' edits, then reverses what is in flight and says what is away.
     *
     * @param clusters the objects to do that for; those that are not Karmada's clusters, or whose edit failed, are passed over
     */
    public static Outcome execute(RunContext context, RunOptions options, List<Task> tasks, Collection<Ref> clusters) {
        Set<String> names = clusters.stream()
                .filter(ref -> ref.type().equals(Cluster.TYPE))
                .map(Ref::name)
                .collect(toCollection(TreeSet::new));
        ActiveRun run = new ActiveRun(context, options, tasks, (changes, now) -> predict(context, changes, names, now));
        List<Resource> found = tasks.stream()
                .map(Task::found)
                .filter(each -> each.ref().type().equals(Cluster.TYPE)
                        && names.contains(each.ref().name()))
                .map(Found::object)
                .filter(Objects::nonNull)
                .toList();
        if (run.admit(!clusters.isEmpty())) {
            found.forEach(cluster -> Turns.warnOfReversal(context, cluster, Move.Direction.RESTORE));
            run.write();
            run.where(each -> each.isFailed() && each.ref().type().equals(Cluster.TYPE))
                    .forEach(index -> names.remove(run.get(index).ref().name()));
            if (!names.isEmpty()
                    && options.dryRun() == DryRun.NONE
                    && !context.fleet().origin().offline()
                    && !run.isHalted()) {
                try {
                    found.stream()
                            .filter(cluster -> names.contains(cluster.name()) && Karmada.CORDON.isOn(cluster))
                            .forEach(cluster -> Turns.clear(context, cluster));
                    reverse(context, options, run, names, options.terms().accept());
                } catch (FedctlException e) {
                    unchecked(
                            run,
                            found,
                            "could not look for workloads that a drain is moving, or has moved: " + e.getMessage());
                }
            }
        }
        return run.finish();
    }

    /** A cluster whose drain had not ended may still have moves in flight, so its uncordon has not succeeded. */
    private static void unchecked(ActiveRun run, List<Resource> clusters, String why) {
        Set<String> draining = clusters.stream()
                .filter(cluster -> OperationRecord.of(cluster)
                        .filter(not(OperationRecord::done))
                        .isPresent())
                .map(Resource::name)
                .collect(toSet());
        run.where(each -> draining.contains(each.ref().name()) && !each.isFailed())
                .forEach(index ->
                        run.update(index, each -> each.concluded(each.entry().result(), why)));
        if (draining.isEmpty()) {
            run.warn(why);
        }
    }

    /** Takes back the moves that are emptying some clusters, and returns what went wrong. */
    static List<String> takeBack(
            RunContext context,
            FleetCache live,
            MoveLog log,
            MoveOptions options,
            Accepted accepted,
            Set<String> names) {
        return new MigrationController(context, live, log, options, accepted, new UncordonOperation(names))
                .run(Deadline.after(PATIENCE.plus(options.minReady())))
                .problems();
    }

    private static Impact predict(RunContext context, Map<Ref, Change> changes, Set<String> names, Instant now) {
        Map<Ref, Change> others = new LinkedHashMap<>(changes);
        others.keySet().removeIf(ref -> ref.type().equals(Cluster.TYPE) && !names.isEmpty());
        Impact rest = ImpactGate.Predictor.of(context.fleet()).predict(others, now);
        if (names.isEmpty()) {
            return rest;
        }
        List<Change> own = changes.entrySet().stream()
                .filter(each -> !others.containsKey(each.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        Impact opened = HandoverForecast.predict(
                new CachedLister(context.fleet()), own, new UncordonOperation(names), false, now);
        return others.isEmpty() ? opened : opened.and(rest);
    }

    private static void reverse(RunContext context, RunOptions options, ActiveRun run, Set<String> names, Accepted accepted) {
        Map<String, Position> remembered = EvictionHistory.of(context, options, names);
        if (Binding.TYPES.stream()
                .flatMap(type -> context.fleet().find(type).orElse(List.of()).stream())
                .map(Binding::new)
                .noneMatch(binding -> binding.isMarked()
                        || !binding.currentTerm().isEmpty()
                        || remembered.containsKey(binding.key()))) {
            return;
        }
        try (FleetCache live = new FleetCache(context)) {
            MoveLog log = new MoveLog(context, run);
            List<String> problems = takeBack(context, live, log, MoveOptions.DEFAULTS, accepted, names);
            log.warnOfUnfinished();
            List<Integer> entries = run.where(each -> names.contains(each.ref().name()) && !each.isFailed());
            String error = Problems.sum(
                    problems,
                    "Mend the cause and run: fedctl "
                            + Words.shell(Stream.concat(Stream.of("restore"), names.stream())
                                    .toList()));
            if (!problems.isEmpty() && !entries.isEmpty()) {
                run.update(entries.get(0), each -> each.concluded(each.entry().result(), error));
            } else {
                problems.forEach(run::warn);
            }
            FleetState state = live.now();
            names.forEach(name ->
                    tellWhatIsAway(context, new RestoreOperation(Set.of(name), Scope.ALL, remembered), state, name));
        }
    }

    private static void tellWhatIsAway(RunContext context, RestoreOperation restore, FleetState state, String name) {
        long away = state.bindings().stream()
                .filter(binding -> restore.isAway(binding, state))
                .count();
        if (away > 0) {
            context.listener()
                    .status(Words.count(away, "workload") + (away == 1 ? " is" : " are") + " away from cluster " + name
                            + ". To bring " + (away == 1 ? "it" : "them") + " home: fedctl "
                            + Words.shell(List.of("restore", name)));
        }
    }
}
