package io.fedctl.patch.internal.migration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.internal.karmada.migration.DrainOperation;
import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Readiness;
import io.fedctl.api.internal.karmada.migration.UncordonOperation;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.report.Terms;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.internal.ActiveRun;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Empties a few cordoned clusters, and concludes their entries.
 *
 * @param wave their places in the run
 * @param abandoned the keys of the bindings that may be stranded
 */
record DrainTurn(
        RunContext context,
        DrainPlan plan,
        ActiveRun run,
        MoveLog log,
        List<Integer> wave,
        Set<String> abandoned,
        Deadline deadline) {
    /** How long replacements may stay unhealthy once Karmada has deleted the old copies. */
    private static final Duration HEALTH_PATIENCE = Duration.ofSeconds(30);

    /** An edit that changes nothing, and refuses a cluster that is no longer cordoned. */
    static Change stillCordoned(Resource cluster) {
        if (!DrainPlan.CORDON.isOn(cluster)) {
            throw new FedctlException(uncordoned(cluster.name()));
        }
        return Change.of(cluster, cluster, Result.UNCHANGED);
    }

    void take(Terms.Method method) {
        boolean byHandover = method == Terms.Method.HANDOVER;
        try (FleetCache live = new FleetCache(context, FleetCache.settingOf(context.fleet(), run.record()))) {
            wave.forEach(index -> context.listener()
                    .status(run.get(index).ref() + ": cordoned, "
                            + (byHandover ? "handing its workloads over" : "evicting")));
            MigrationController loop = new MigrationController(
                    context,
                    run,
                    live,
                    log,
                    plan.options(),
                    new DrainOperation(names(), context.clock().instant(), abandoned));
            BooleanSupplier handOver = () -> !byHandover || succeeds(loop, live);
            if (!handOver.getAsBoolean()) {
                return;
            }
            Set<String> leftToKarmada = live.now().bindings().stream()
                    .filter(binding -> !Collections.disjoint(binding.assigned().keySet(), names())
                            || !Collections.disjoint(binding.leaving(), names()))
                    .map(Binding::key)
                    .filter(key -> !abandoned.contains(key) && !log.knows(key))
                    .collect(toSet());
            seal(live);
            DrainWatch watch = new DrainWatch(context, live.watch(), clusters());
            // The loop goes on, as holds may outlast others' evictions, and something may have arrived before the
            // taint.
            while (isWell() && handOver.getAsBoolean()) {
                boolean over = watch.look() || watch.isHopeless();
                reopened(live.now()).ifPresent(this::fail);
                if (isWell() && (over || !live.watch().awaitChange(deadline))) {
                    conclude(watch, leftToKarmada, live, !over);
                    return;
                }
            }
        } finally {
            context.listener().waiting(List.of());
        }
    }

    private boolean succeeds(MigrationController handover, FleetCache live) {
        List<String> problems = handover.run(deadline, this::reopened);
        if (reopened(live.now()).isPresent()) {
            // Whoever uncordoned it takes the moves back too, but may have missed one that started just then.
            Set<String> open = names().stream()
                    .filter(name -> !live.now().isCordoned(name))
                    .collect(toSet());
            new MigrationController(context, run, live, log, plan.options(), new UncordonOperation(open))
                    .run(Deadline.after(Reopening.PATIENCE), scene -> Optional.empty());
            fail(String.join("; ", problems));
        } else if (!problems.isEmpty()) {
            fail(String.join("; ", problems) + ". Mend the cause and run the drain again, or fedctl uncordon to stop");
        }
        return problems.isEmpty();
    }

    /** Adds the drain's taint, but never the cordon again, whose note may be a colleague's by now. */
    private void seal(FleetCache live) {
        Edit drain = new Cordon.ByTaint(DrainPlan.CORDON.rules(), MemberCluster.DRAIN, null).on(plan.stamp());
        Edit seal = cluster -> {
            Change change = drain.apply(stillCordoned(cluster).after());
            return change.needsWrite() ? change.withResult(Result.TAINTED) : change;
        };
        wave.forEach(index -> run.update(index, each -> each.nextStep(seal, requireNonNull(each.object()))));
        run.write();
        run.record();
        wave.forEach(index ->
                live.saw(run.get(index).ref(), requireNonNull(run.get(index).object())));
        if (!isWell()) {
            fail("not drained: "
                    + (context.cancellation().isCancelled()
                            ? "interrupted"
                            : "another cluster of its turn could not be tainted"));
        }
    }

    private void conclude(DrainWatch watch, Set<String> leftToKarmada, FleetCache live, boolean timedOut) {
        List<String> unhealthy =
                clusters().stream().allMatch(watch::isDrained) ? awaitHealth(leftToKarmada, live) : List.of();
        for (int index : wave) {
            Resource cluster = requireNonNull(run.get(index).object());
            watch.remarks(cluster).forEach(run::warn);
            String error = !watch.isDrained(cluster)
                    ? watch.explain(cluster, plan.options().timeout(), timedOut)
                    : unhealthy.isEmpty()
                            ? ""
                            : "Karmada has deleted old copies whose replacements do not run: "
                                    + String.join("; ", unhealthy) + ". fedctl restore " + cluster.name()
                                    + " brings them back";
            run.update(
                    index,
                    each -> each.concluded(
                            error.isEmpty() ? Result.DRAINED : each.entry().result(), error));
        }
    }

    /** Karmada ends an eviction after ten minutes, healthy or not. Returns those that are not. */
    private List<String> awaitHealth(Set<String> keys, FleetCache live) {
        Instant until = context.clock()
                .instant()
                .plus(Collections.min(List.of(HEALTH_PATIENCE, plan.options().moveTimeout())));
        while (true) {
            FleetState scene = live.now();
            List<String> unhealthy = scene.bindings().stream()
                    .filter(binding -> keys.contains(binding.key())
                            && !binding.isClaim()
                            && Collections.disjoint(binding.placement().keySet(), names()))
                    .flatMap(binding -> Readiness.trouble(
                            binding,
                            cluster -> scene.whyDown(cluster).isEmpty()
                                    || binding.placement().keySet().stream()
                                            .allMatch(
                                                    each -> scene.whyDown(each).isPresent()),
                            scene,
                            false)
                            .map(why -> binding.id() + " (" + why + ")")
                            .stream())
                    .toList();
            context.listener().waiting(unhealthy);
            if (unhealthy.isEmpty()
                    || !scene.now().isBefore(until)
                    || !live.watch().awaitChange(deadline)) {
                return unhealthy;
            }
        }
    }

    private Optional<String> reopened(FleetState scene) {
        return names().stream()
                .filter(name -> !scene.isCordoned(name))
                .findFirst()
                .map(DrainTurn::uncordoned);
    }

    private void fail(String why) {
        wave.stream()
                .filter(index -> !run.get(index).isFailed())
                .forEach(index ->
                        run.update(index, each -> each.concluded(each.entry().result(), why)));
    }

    private boolean isWell() {
        return wave.stream().noneMatch(index -> run.get(index).isFailed());
    }

    private List<Resource> clusters() {
        return wave.stream()
                .map(index -> requireNonNull(run.get(index).object()))
                .toList();
    }

    private Set<String> names() {
        return clusters().stream().map(Resource::name).collect(toSet());
    }

    private static String uncordoned(String name) {
        return "someone has uncordoned cluster " + name + ", so its drain stops";
    }
}
