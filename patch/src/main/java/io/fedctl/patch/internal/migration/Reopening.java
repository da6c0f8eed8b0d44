package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.MovedFrom;
import io.fedctl.api.internal.karmada.migration.RestoreOperation;
import io.fedctl.api.internal.karmada.migration.UncordonOperation;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.ActiveRun;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A run that opens Karmada clusters, such as {@code uncordon}: it also takes back the moves that were emptying them. */
public final class Reopening {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private Reopening() {}

    /**
     * Makes the tasks' edits, then reverses what is in flight and says what is away.
     *
     * @param clusters the objects to do that for; those that are not Karmada's clusters, or whose edit failed, are passed over
     */
    public static Outcome execute(RunContext context, RunOptions options, List<Task> tasks, Collection<Ref> clusters) {
        ActiveRun run = new ActiveRun(context, options, tasks);
        if (run.admit(!clusters.isEmpty())) {
            run.write();
            Set<String> names = clusters.stream()
                    .filter(ref -> ref.type().equals(Cluster.TYPE))
                    .filter(ref -> run.where(each -> each.ref().equals(ref) && each.isFailed())
                            .isEmpty())
                    .map(Ref::name)
                    .collect(toCollection(TreeSet::new));
            if (!names.isEmpty()
                    && options.dryRun() == DryRun.NONE
                    && !context.fleet().origin().offline()
                    && !run.isHalted()) {
                try {
                    reverse(context, run, names);
                } catch (FedctlException e) {
                    run.warn("could not look for workloads that a drain is moving, or has moved: " + e.getMessage());
                }
            }
        }
        return run.finish();
    }

    private static void reverse(RunContext context, ActiveRun run, Set<String> names) {
        List<Binding> bindings = Binding.TYPES.stream()
                .flatMap(type -> context.fleet().find(type).orElse(List.of()).stream())
                .map(Binding::new)
                .toList();
        RestoreOperation homecoming = new RestoreOperation(names, EvictionHistory.of(context, names));
        if (bindings.stream()
                .noneMatch(binding -> !binding.tasks().isEmpty()
                        || !binding.currentTerm().isEmpty()
                        || !MovedFrom.of(binding).departures().isEmpty()
                        || homecoming.remembered().containsKey(binding.key()))) {
            return;
        }
        try (FleetCache live = new FleetCache(context, FleetCache.settingOf(context.fleet(), ""))) {
            List<String> problems = new MigrationController(
                            context,
                            run,
                            live,
                            new MoveLog(context, run),
                            MoveOptions.DEFAULTS,
                            new UncordonOperation(names))
                    .run(Deadline.after(PATIENCE), scene -> Optional.empty());
            List<Integer> entries = run.where(each -> names.contains(each.ref().name()) && !each.isFailed());
            if (!problems.isEmpty() && !entries.isEmpty()) {
                run.update(entries.get(0), each -> each.concluded(each.entry().result(), String.join("; ", problems)));
            } else {
                problems.forEach(run::warn);
            }
            FleetState scene = live.now();
            for (String name : names) {
                RestoreOperation one = new RestoreOperation(Set.of(name), homecoming.remembered());
                long away = scene.bindings().stream()
                        .filter(binding -> one.isAway(binding, scene))
                        .count();
                if (away > 0) {
                    context.listener()
                            .status(Words.count(away, "workload") + (away == 1 ? " is" : " are") + " away from cluster "
                                    + name + ". To bring " + (away == 1 ? "it" : "them") + " home: fedctl "
                                    + Words.shell(List.of("restore", name)));
                }
            }
        }
    }
}
