package io.fedctl.patch.controller.roll;

import static java.util.function.Predicate.not;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.roll.Cordons;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.EvictedPlacements;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.Soak;
import io.fedctl.patch.controller.DrainPlan;
import io.fedctl.patch.controller.DrainRun;
import io.fedctl.patch.controller.NextSteps;
import io.fedctl.patch.controller.RestoreRun;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Oversight;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Does the work of a step's phases, and records each as done. */
final class StepWork {
    private final RunContext context;
    private final RunOptions options;
    private final RollPlan plan;
    private final Driver driver;
    private final RollProgress progress;
    private final RollReport report;
    private final RollStore store;
    private final TaintAttribution stamp;
    /** For a context that is guarded by the lease. */
    StepWork(
            RunContext context,
            RunOptions options,
            RollPlan plan,
            Driver driver,
            RollProgress progress,
            RollReport report) {
        this.context = context;
        this.options = options.withOversight(Oversight.NONE);
        this.plan = plan;
        this.driver = driver;
        this.progress = progress;
        this.report = report;
        this.store = new RollStore(context, options.reason());
        this.stamp = SharedCordons.ofRoll(plan.stamp());
    }

    void begin(List<String> clusters, int number, int steps, FleetState state) {

        clusters.forEach(name ->
                record(name, cluster -> driver.begin(cluster, number, steps, Soak.unhealthy(name, state), now())));
    }

    void perform(Roll.Work work, Roll roll) {
        List<String> clusters = work.clusters();
        Consumer<String> done = name -> record(name, cluster -> driver.finish(cluster, work.phase(), now()));
        Duration timeout = plan.options().move().timeout();
        ClusterWaits waits = new ClusterWaits(context, progress, timeout);
        TaskRunner tasks = new TaskRunner(context, options.parallel());
        switch (work.phase()) {
            case DRAINING -> {
                drain(clusters);
                clusters.forEach(done);
            }
            case MAINTAINING -> tasks.run(plan.command(), "COMMAND", clusters, Duration.ZERO, done);
            case AWAITING_READY -> {
                waits.awaitReady(clusters);
                clusters.forEach(done);
            }
            case CHECKING ->
                tasks.run(plan.options().check().orElse(cluster -> {}), "the check", clusters, timeout, done);
            case RESTORING -> restore(clusters, roll).forEach(done);
            case SOAKING -> {
                waits.soak(clusters, plan.options().soak(), roll);
                report.settleMoves();
                clusters.forEach(done.andThen(report::rolled));
            }
            case PENDING, DONE -> throw new IllegalArgumentException(work.phase() + " has no work");
        }
    }

    private void drain(List<String> clusters) {
        TaintAttribution fresh = new TaintAttribution(stamp.by(), now(), stamp.reason(), stamp.ttl(), stamp.plan());
        DrainPlan drain = new DrainPlan(
                plan.options().move().withMaxUnavailable(clusters.size()),
                fresh,
                impact -> {
                    warnOfShortages(impact);
                    if (evicts()) {
                        Map<String, Position> homes =
                                EvictedPlacements.ahead(impact, FleetState.of(context.fleet(), now()));
                        clusters.forEach(name -> noteEvictions(name, homes));
                    }
                },
                NextSteps.LEFT_TO_CALLER);
        Report done = DrainRun.execute(context, options, drain, tasks(clusters, drain.edit()))
                .report();
        require(done, "drain");
    }

    /** The first release kept only in its history where the workloads of a step were before Karmada evicted them. */
    void recallEvictions(Roll roll, Supplier<Optional<Report>> earlier) {
        for (String name : roll.where(phase -> evicts() && phase.isUnderWay() && phase != RollPhase.SOAKING)) {
            Resource cluster = roll.cluster(name);
            boolean untouched = roll.phase(name) == RollPhase.DRAINING && !Cluster.DRAIN.isAmong(cluster.taints());
            if (!untouched && !EvictedPlacements.isOn(cluster)) {
                earlier.get().stream()
                        .flatMap(run -> run.steps().stream())
                        .filter(step -> step.clusters().contains(name))
                        .map(step -> EvictedPlacements.asPredicted(step.impact()))
                        .filter(not(Map::isEmpty))
                        .findFirst()
                        .ifPresentOrElse(
                                homes -> noteEvictions(name, homes),
                                () -> report.warn("no history here says what Karmada evicted from cluster " + name
                                        + ", so replicas that it divided among other clusters stay there"));
            }
        }
    }

    private boolean evicts() {
        return plan.options().move().method() == RecordedOptions.Method.TAINT;
    }

    private void noteEvictions(String name, Map<String, Position> homes) {
        store.update(name, cluster -> {
            driver.own(cluster);
            return EvictedPlacements.noting(homes, options.reason(), cluster);
        });
    }

    /** The drain itself warns of the other risks. */
    private void warnOfShortages(Impact impact) {
        for (Risk.Type type :
                List.of(Risk.Type.NO_ROOM, Risk.Type.NOT_READY, Risk.Type.NOT_DISPATCHED, Risk.Type.DOWNTIME)) {
            List<Workload.Id> struck = impact.where(each -> each.has(type));
            if (!struck.isEmpty() && !options.terms().accept().risks().contains(type)) {
                context.listener().warning("at risk (" + type + ") in this step: " + Words.some(struck));
            }
        }
    }

    /** Returns the clusters that need no more. The rest are tried again, as a colleague's cordon came in between. */
    private List<String> restore(List<String> clusters, Roll roll) {
        List<String> kept =
                clusters.stream().filter(name -> isKept(roll.cluster(name))).toList();
        if (!kept.isEmpty()) {
            if (Binding.all(context.fleet())
                    .flatMap(binding -> Move.of(binding).stream())
                    .anyMatch(move -> move.isAbout(Set.copyOf(kept)))) {
                drain(kept);
            }
            return kept;
        }
        RunOptions ungated = new RunOptions(
                DryRun.NONE,
                false,
                options.parallel(),
                false,
                Set.of(),
                options.command(),
                options.reason(), options.terms(), Oversight.NONE);
        List<Task> tasks = tasks(clusters, cluster -> {
            if (isKept(cluster)) {
                throw new FedctlException("a colleague has cordoned " + cluster);
            }
            return RestoreRun.open(cluster);
        });
        Report done = RestoreRun.execute(
                        context,
                        ungated,
                        tasks,
                        plan.options().move(),
                        EvictedPlacements.of(clusters.stream().map(roll::cluster)))
                .report();
        if (!done.succeeded() && !context.cancellation().isCancelled()) {
            List<Resource> after = clusters.stream()
                    .map(name -> store.update(name, this::adopting))
                    .toList();
            if (after.stream().anyMatch(this::isKept)) {
                report.addMoves(done);
                return List.of();
            }
        }
        require(done, "restore");
        return clusters;
    }

    private Resource adopting(Resource cluster) {
        driver.own(cluster);
        return Cordons.adopt(cluster, stamp);
    }

    private boolean isKept(Resource cluster) {
        return Cordons.colleagues(cluster, options.reason()).isPresent();
    }

    /** Each write to a cluster is planned on its latest state, so none is made once another driver has claimed it. */
    private List<Task> tasks(List<String> clusters, Edit edit) {
        progress.moving(clusters);
        Selection selection = Selection.named(Cluster.TYPE, clusters);
        return Task.of(Lookup.read(context.fleet(), selection, options.parallel()), selection, type -> cluster -> {
                    driver.own(cluster);
                    return edit.apply(cluster);
                });
    }

    private void require(Report done, String verb) {
        report.add(done);
        if (!done.succeeded()) {
            Report.Entry failed = done.changes().stream()
                    .filter(entry -> !entry.error().isEmpty())
                    .findFirst()
                    .orElse(done.changes().get(0));
            String name = failed.ref().name();
            throw new StepFailure(
                    name,
                    "the " + verb + " of cluster " + name
                            + (done.refusal().isEmpty()
                                    ? " failed: " + failed.error()
                                    : " is refused: " + done.refusal()));
        }
    }

    private void record(String name, UnaryOperator<Resource> edit) {
        Resource stored = store.update(name, edit);
        report.saw(stored);
        progress.entered(name, driver.own(stored));
    }

    private Instant now() {
        return context.clock().instant();
    }
}
