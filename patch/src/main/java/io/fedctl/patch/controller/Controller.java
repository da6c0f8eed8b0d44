package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Observations;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Reconciler;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.write.FleetWriter;
import java.time.Duration;
import java.util.List;

/** The one loop of a drain, a restore, an uncordon and a roll: it looks, reconciles, carries the plan out, and repeats. It decides nothing. */
final class Controller {
    /** Every move causes a dozen events, and a look reads every binding, so events are left to gather. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(150);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    /** A look that takes this long means that the server or this process was stalled. */
    private static final Duration STALL = Duration.ofSeconds(8);

    private final RunContext context;
    private final FleetWriter writer;
    private final Ledger ledger;
    private final CommandRunner commands;
    private final ProbeMonitor monitor;
    private final FleetCache cache;
    private final Prober prober;
    private final BindingWriter bindings;
    private final MoveLog log;
    private final InterruptionGuard interruption;
    private final Observations observations = new Observations();
    private final long started;

    Controller(RunContext context, FleetWriter writer, Ledger ledger, CommandRunner commands, ProbeMonitor monitor) {
        this.context = context;
        this.writer = writer;
        this.ledger = ledger;
        this.commands = commands;
        this.monitor = monitor;
        this.cache = new FleetCache(context);
        this.prober = new Prober(context);
        this.interruption = new InterruptionGuard(context);
        this.log = new MoveLog(context.listener(), ledger);
        this.bindings = new BindingWriter(writer, cache, observations, log);
        this.started = context.scheduler().nanoTime();
    }

    /** Returns the phase in which it has ended. An error or an interruption ends it too. */
    <R extends Reconciler<R>> R run(R first) {
        R phase = first;
        try (cache;
                commands;
                interruption) {
            while (!phase.hasEnded()) {
                Deadline stall = context.scheduler().deadline(STALL);
                Plan<R> plan = reconcile(phase);
                if (!carryOut(plan) && !plan.next().hasEnded()) {
                    pause(plan.pause());
                }
                if (!cache.check(plan.relied()) || stall.hasPassed()) {
                    observations.interrupt();
                }
                phase = plan.next();
            }
            return phase;
        } catch (FedctlException e) {
            return phase.stop(e, this::tryLastWrite);
        } finally {
            log.close(cache.latest());
            ledger.waiting(List.of());
        }
    }

    private <R extends Reconciler<R>> Plan<R> reconcile(R phase) {
        context.cancellation().check();
        writer.fence().run();
        commands.collect().forEach(observations::add);
        FleetState state = cache.look(phase.watchesFleet());
        monitor.alarm().map(ActionResult.Alarm::new).ifPresent(observations::add);
        interruption.pending().ifPresent(observations::add);
        Plan<R> plan = observations.plan(
                phase,
                state,
                Duration.ofNanos(context.scheduler().nanoTime() - started),
                new ReconcileContext.View(cache.isJustListed(), cache.whyStale(), bindings.unanswered()),
                commands.running(),
                probes -> prober.answer(probes, state));
        monitor.observe(plan);
        plan.notices().forEach(notice -> tell(notice, state));
        ledger.waiting(plan.waitingFor());
        return plan;
    }

    /** Says whether anything came of it, so that the next look is due at once. */
    private boolean carryOut(Plan<?> plan) {
        interruption.follow(plan);
        context.cancellation().check();
        writer.fence().run();
        commands.keepRunning(
                plan.actions(Action.RunCommand.class).stream()
                        .map(Action.RunCommand::command)
                        .toList(),
                writer.fence());
        List<Action.StoreRecord> records = plan.actions(Action.StoreRecord.class);
        records.forEach(this::store);
        boolean edited = edit(plan.actions(Action.EditCluster.class));
        boolean stored = new ObjectWrites(writer, observations).write(plan.actions(Action.WriteObject.class))
                || records.stream().anyMatch(Action.StoreRecord::essential);
        boolean written = bindings.write(plan.actions(Action.WriteBinding.class));
        for (Action.Forecast<?> forecast : plan.actions(Action.Forecast.class)) {
            observations.add(
                    new ActionResult.Forecasted(forecast, forecast.prediction().apply(context.fleet())));
            cache.age();
        }
        return (plan.actions().contains(new Action.Relist()) && cache.relist()) || edited || stored || written;
    }

    private void pause(Plan.Pause pause) {
        if (pause == Plan.Pause.A_SECOND) {
            commands.awaitAny(LONGEST_PAUSE);
        } else if (pause == Plan.Pause.A_MOMENT) {
            commands.awaitAny(BETWEEN_LOOKS);
        } else if (pause == Plan.Pause.UNTIL_THE_FLEET_CHANGES && !commands.awaitAny(BETWEEN_LOOKS)) {
            cache.awaitChange(LONGEST_PAUSE);
        }
        if (pause != Plan.Pause.NONE) {
            cache.age();
        }
    }

    private void store(Action.StoreRecord record) {
        try {
            Resource cluster = writer.storeRecord(record.cluster(), record.edit());
            cache.wrote(Ref.of(Cluster.TYPE, cluster), cluster);
            ledger.stored(cluster);
        } catch (FedctlException e) {
            if (record.essential()) {
                throw e;
            }
        }
    }

    private boolean edit(List<Action.EditCluster> edits) {
        for (Ledger.Edited each : edits.isEmpty() ? List.<Ledger.Edited>of() : ledger.edit(edits)) {
            each.object()
                    .ifPresentOrElse(
                            cluster -> cache.wrote(Ref.of(Cluster.TYPE, cluster), cluster),
                            () -> observations.add(new ActionResult.ClusterRejected(each.cluster(), each.error())));
        }
        return !edits.isEmpty();
    }

    private void tell(Notice notice, FleetState state) {
        if (notice instanceof Notice.Status status) {
            context.listener().status(status.message());
        } else if (notice instanceof Notice.Warning warning) {
            context.listener().warning(warning.message());
        } else if (notice instanceof Notice.Remark remark) {
            ledger.warn(remark.message());
        } else if (notice instanceof Handover.Progress progress) {
            log.observe(state, progress);
        } else {
            ledger.tell(notice);
        }
    }

    /** After an interruption nothing more is sent. */
    private void tryLastWrite(Action action) {
        if (action instanceof Action.StoreRecord record
                && !context.cancellation().isCancelled()) {
            store(record);
        }
    }
}
