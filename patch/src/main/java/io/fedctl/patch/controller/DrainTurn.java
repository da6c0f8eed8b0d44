package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.ActiveRun;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Empties a few cordoned clusters, and concludes their entries. */
final class DrainTurn {
    /** How long replacements may stay unhealthy once Karmada has deleted the old copies. */
    private static final Duration HEALTH_PATIENCE = Duration.ofSeconds(30);

    private final RunContext context;
    private final DrainPlan plan;
    private final ActiveRun run;
    private final MoveLog log;
    private final List<Integer> wave;
    private final DrainOperation operation;
    private final Deadline deadline;

    /** For the clusters at these places in the run, which are the operation's. */
    DrainTurn(
            RunContext context,
            DrainPlan plan,
            ActiveRun run,
            MoveLog log,
            List<Integer> wave,
            DrainOperation operation,
            Deadline deadline) {
        this.context = context;
        this.plan = plan;
        this.run = run;
        this.log = log;
        this.wave = wave;
        this.operation = operation;
        this.deadline = deadline;
    }

    /** An edit that changes nothing, and refuses a cluster that is no longer cordoned. */
    static Change stillCordoned(Resource cluster) {
        if (!Karmada.CORDON.isOn(cluster)) {
            throw new FedctlException(new Cause.Uncordoned(cluster.name()).text());
        }
        return Change.of(cluster, cluster, Result.UNCHANGED);
    }

    void take(RecordedOptions.Method method, Accepted accepted) {
        boolean byHandover = method == RecordedOptions.Method.HANDOVER;
        try (FleetCache live = new FleetCache(context)) {
            wave.forEach(index -> context.listener()
                    .status(run.get(index).ref() + ": cordoned, "
                            + (byHandover ? "handing its workloads over" : "evicting")));
            MigrationController controller =
                    new MigrationController(context, live, log, plan.options(), accepted, operation);
            Map<String, Remains> remains = remains(method, live.now());
            BooleanSupplier handOver = () -> !byHandover || succeeds(controller, live, accepted);
            if (!handOver.getAsBoolean()) {
                return;
            }
            FleetState state = live.now();
            remains(method, state)
                    .forEach((name, now) -> remains.merge(name, now, (earlier, later) -> later.after(earlier)));
            Set<String> leftToKarmada = state.bindings().stream()
                    .filter(binding -> binding.placed().hasAny(operation.clusters())
                            || !Collections.disjoint(binding.leaving(), operation.clusters()))
                    .filter(binding -> !operation.abandons(binding) && !log.knows(binding.key()))
                    .map(Binding::key)
                    .collect(toSet());
            seal(live, remains);
            DrainWatch watch = new DrainWatch(context, live, clusters(), operation.scope());
            // The controller goes on, as holds may outlast others' evictions, and something may have arrived before the
            // taint.
            while (isWell() && handOver.getAsBoolean()) {
                boolean over = watch.look() || watch.isHopeless();
                reopened(live.now()).ifPresent(this::fail);
                if (isWell() && (over || !live.awaitChange(deadline))) {
                    conclude(watch, leftToKarmada, live, remains, accepted, !over);
                    return;
                }
                live.check(() -> List.of(run.get(wave.get(0)).ref()));
            }
        } finally {
            context.listener().waiting(List.of());
        }
    }

    private Map<String, Remains> remains(RecordedOptions.Method method, FleetState state) {
        return operation.clusters().stream()
                .collect(toMap(name -> name, name -> Remains.of(operation, method, name, state)));
    }

    private boolean succeeds(MigrationController controller, FleetCache live, Accepted accepted) {
        MigrationController.Ending ending = controller.run(deadline);
        if (ending.overtaken()) {
            // Whoever uncordoned it takes the moves back too, but may have missed one that started just then.
            FleetState state = live.now();
            Reopening.takeBack(
                    context,
                    live,
                    log,
                    plan.options(),
                    accepted,
                    operation.clusters().stream().filter(not(state::isCordoned)).collect(toSet()));
        }
        if (!ending.problems().isEmpty()) {
            fail(Problems.sum(
                    ending.problems(),
                    ending.overtaken()
                            ? ""
                            : plan.nextSteps()
                                    .say("Mend the cause and run the drain again, or fedctl uncordon to stop")));
        }
        return ending.problems().isEmpty();
    }

    /** Adds the drain's taint, but never the cordon again, whose note may be a colleague's by now. */
    private void seal(FleetCache live, Map<String, Remains> remains) {
        Cordon drain = new Cordon.ByTaint(Karmada.CORDON.rules(), Cluster.DRAIN, null);
        Edit seal = cluster -> {
            Remains there = requireNonNull(remains.get(cluster.name()));
            Edit step = there.allowsEviction()
                    ? drain.on(plan.stamp())
                    : there.placed() ? drain.off() : DrainTurn::stillCordoned;
            Change change = step.apply(stillCordoned(cluster).after());
            return change.needsWrite() ? change.withResult(Result.TAINTED) : change;
        };
        wave.forEach(index -> run.update(index, each -> each.nextStep(seal, requireNonNull(each.object()))));
        run.write();
        run.record();
        wave.forEach(index ->
                live.wrote(run.get(index).ref(), requireNonNull(run.get(index).object())));
        if (!isWell()) {
            fail("not drained: "
                    + (context.cancellation().isCancelled()
                            ? "interrupted"
                            : "another cluster of its turn could not be tainted"));
        }
    }

    private void conclude(
            DrainWatch watch,
            Set<String> leftToKarmada,
            FleetCache live,
            Map<String, Remains> remains,
            Accepted accepted,
            boolean timedOut) {
        List<String> unhealthy =
                clusters().stream().allMatch(watch::isDrained) ? awaitHealth(leftToKarmada, live) : List.of();
        for (int index : wave) {
            Resource cluster = requireNonNull(run.get(index).object());
            Remains there = requireNonNull(remains.get(cluster.name()));
            watch.remarks(cluster).forEach(run::warn);
            Optional<String> error = !watch.isDrained(cluster)
                    ? Optional.of(watch.explain(cluster, plan.options().timeout(), timedOut))
                    : unhealthy.isEmpty()
                            ? retire(cluster.name(), live.now(), there, accepted)
                            : Optional.of("Karmada has deleted old copies whose replacements do not run: "
                                    + String.join("; ", unhealthy) + ". fedctl restore " + cluster.name()
                                    + " brings them back");
            Result success = there.result();
            run.update(
                    index,
                    each -> each.concluded(
                            error.isEmpty() ? success : each.entry().result(), error.orElse("")));
        }
    }

    private Optional<String> retire(String name, FleetState state, Remains remains, Accepted accepted) {
        return plan.options().permanent()
                ? new Retirement(context, run, name, accepted).obstacle(state, remains.leftRunning())
                : Optional.empty();
    }

    /** Karmada ends an eviction after ten minutes, healthy or not. Returns those that are not. */
    private List<String> awaitHealth(Set<String> keys, FleetCache live) {
        Instant until = context.clock()
                .instant()
                .plus(Collections.min(List.of(HEALTH_PATIENCE, plan.options().moveTimeout())));
        while (true) {
            FleetState state = live.now();
            List<String> unhealthy = state.bindings().stream()
                    .filter(binding -> keys.contains(binding.key())
                            && !binding.isClaim()
                            && Collections.disjoint(binding.placement().clusters(), operation.clusters())
                            && operation.clusters().stream().noneMatch(binding::isHeldOn))
                    .flatMap(binding -> Health.trouble(
                            binding,
                            cluster -> state.isReady(cluster)
                                    || binding.placement().clusters().stream().noneMatch(state::isReady),
                            state,
                            false)
                            .map(why -> binding.id() + " (" + why.text() + ")")
                            .stream())
                    .toList();
            context.listener().waiting(unhealthy);
            if (unhealthy.isEmpty() || !state.now().isBefore(until) || !live.awaitChange(deadline)) {
                return unhealthy;
            }
        }
    }

    private Optional<String> reopened(FleetState state) {
        return operation.clusters().stream()
                .filter(not(state::isCordoned))
                .findFirst()
                .map(name -> new Cause.Uncordoned(name).text());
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
}
