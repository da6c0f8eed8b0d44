package io.fedctl.karmada.roll;

import static java.util.function.Predicate.not;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.gate.Consent;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.drain.ClusterOperation;
import io.fedctl.karmada.drain.ClusterPhase;
import io.fedctl.karmada.drain.Conclusion;
import io.fedctl.karmada.drain.Drain;
import io.fedctl.karmada.drain.Judgement;
import io.fedctl.karmada.drain.Restore;
import io.fedctl.karmada.drain.Resumption;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Drains or restores the clusters of a step, by the phases of the ordinary drain and restore. */
sealed interface HandoverPhase extends RollReconciler {
    /**
     * Some clusters of a roll's work, and which way their workloads go.
     *
     * @param work a drain may be part of a restore's work, on clusters that a colleague keeps cordoned
     */
    record Part(Shift shift, RollPhase work, Move.Direction direction, List<String> clusters) {
        boolean drains() {
            return direction == Move.Direction.DRAIN;
        }

        RollReconciler finish(Instant now, Plan.Builder plan) {
            return shift.finish(work, clusters, now, plan).idle();
        }

        RollReconciler refuse(Refusal why) {
            return end(clusters.get(0), "is refused: " + why.message());
        }

        RollReconciler fail(String cluster, String error) {
            return end(cluster, "failed: " + error);
        }

        private RollReconciler end(String cluster, String how) {
            return shift.fail(cluster, "the " + direction + " of cluster " + cluster + " " + how);
        }

        /** Those that a colleague has cordoned too. */
        List<String> keptClosed(Roll roll) {
            return clusters.stream()
                    .filter(roll.fleet()::containsKey)
                    .filter(roll::staysClosed)
                    .toList();
        }
    }

    /**
     * An operation that has been judged.
     *
     * @param homes by binding key, where the workloads are that Karmada is about to evict
     */
    record Prepared(Edit edit, Judgement judgement, Map<String, Position> homes, ClusterPhase first) {}

    Part part();

    @Override
    default Shift shift() {
        return part().shift();
    }

    static RollReconciler drain(Shift shift, Roll.Work work, Roll roll, ReconcileContext context, Plan.Builder plan) {
        return drain(new Part(shift, work.phase(), Move.Direction.DRAIN, work.clusters()), roll, context, plan);
    }

    private static RollReconciler drain(Part part, Roll roll, ReconcileContext context, Plan.Builder plan) {
        Driver driver = part.shift().driver();
        Consent consent = part.shift().request().rules().consent();
        List<Resource> clusters = roll.clusters(part.clusters());
        Drain.Judge gate = (drain, fresh, changes) -> judge(drain, consent, new CachedLister(fresh), changes);
        return prepare(part, clusters, context.now(), plan, (request, fleet) -> {
            Drain drain = new Drain(request, clusters, clusters.size(), gate, driver::own);
            List<Change> changes = clusters.stream().map(drain::change).toList();
            Judgement judgement = judge(drain, consent, fleet, changes);
            return new Prepared(
                    drain.firstEdit().orElseThrow(),
                    judgement,
                    request.evicts()
                            ? EvictedPlacements.ahead(judgement.impact(), FleetState.of(fleet, context.now()))
                            : Map.of(),
                    drain.startWithin(driver.header().run(), context.elapsed()));
        });
    }

    /** A cluster that a colleague has cordoned too stays empty, so whatever was on its way there goes back. */
    static RollReconciler restore(Shift shift, Roll.Work work, Roll roll, ReconcileContext context, Plan.Builder plan) {
        Part part = new Part(shift, work.phase(), Move.Direction.RESTORE, work.clusters());
        List<String> kept = part.keptClosed(roll);
        if (!kept.isEmpty()) {
            return new Keeping(
                    new Part(shift, work.phase(), Move.Direction.DRAIN, kept),
                    roll,
                    plan.forecast(fleet -> Binding.all(fleet)
                            .flatMap(binding -> Move.of(binding).stream())
                            .anyMatch(move -> move.isAbout(Set.copyOf(kept)))));
        }
        Consent gated = shift.request().rules().consent();
        Consent consent = new Consent(Set.of(), gated.accepted(), gated.refused(), gated.isDown());
        Edit open = cluster -> {
            if (Cordons.colleagues(cluster, roll.reason()).isPresent()) {
                throw new FedctlException("a colleague has cordoned " + cluster);
            }
            return Restore.open(cluster);
        };
        List<Resource> clusters = roll.clusters(part.clusters());
        return prepare(part, clusters, context.now(), plan, (request, fleet) -> {
            Restore restore = new Restore(request, clusters, EvictedPlacements.of(clusters.stream()));
            List<Change> changes = clusters.stream().map(open::apply).toList();
            return new Prepared(
                    open, judge(restore, consent, fleet, changes), Map.of(), restore.start(fleet, () -> "", Set.of()));
        });
    }

    private static RollReconciler prepare(
            Part part,
            List<Resource> clusters,
            Instant now,
            Plan.Builder plan,
            BiFunction<MoveRequest, CachedLister, Prepared> how) {
        Resumption resumed = Resumption.of(clusters, part.direction());
        MoveRequest request = resumed.applyTo(part.shift().request().moves().at(now));
        Resumption.reversals(clusters, part.direction(), now)
                .forEach(warning -> plan.tell(new Notice.Warning(warning)));
        plan.tell(new Moving(part.clusters()));
        return resumed.refusal(request)
                .map(part::refuse)
                .orElseGet(() ->
                        new Judging(part, plan.forecast(fleet -> how.apply(request, new CachedLister(fleet)))));
    }

    private static Judgement judge(
            ClusterOperation operation, Consent consent, CachedLister fleet, List<Change> changes) {
        Instant now = operation.request().attribution().at().truncatedTo(ChronoUnit.SECONDS);
        Impact impact = operation.predict(fleet, changes, now);
        return new Judgement(
                impact, consent.where(not(FleetState.of(fleet, now)::isReady)).judge(impact));
    }

    /** The bindings are being searched for moves to clusters that stay cordoned. */
    record Keeping(Part part, Roll roll, Action.Forecast<Boolean> anyMove) implements HandoverPhase {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            return context.valueOf(anyMove) ? drain(part, roll, context, plan) : part.finish(context.now(), plan);
        }
    }

    /** The operation's forecast is being made. */
    record Judging(Part part, Action.Forecast<Prepared> forecast) implements HandoverPhase {
        private static final List<Risk.Type> SHORTAGES =
                List.of(Risk.Type.NO_ROOM, Risk.Type.NOT_READY, Risk.Type.NOT_DISPATCHED, Risk.Type.DOWNTIME);

        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            Prepared prepared = context.valueOf(forecast);
            Impact impact = prepared.judgement().impact();
            impact.warnings().forEach(warning -> plan.tell(new Notice.Remark(warning)));
            if (prepared.judgement().refusal().isPresent()) {
                return part.refuse(prepared.judgement().refusal().orElseThrow());
            }
            if (part.drains()) {
                warnOfShortages(impact, plan);
            }
            for (String name : part.clusters()) {
                if (part.drains() && shift().request().moves().evicts()) {
                    plan.add(new Action.StoreRecord(
                            name, cluster -> shift().driver().noteEvictions(cluster, prepared.homes()), true));
                }
                plan.add(new Action.EditCluster(name, prepared.edit()));
            }
            return new Edited(part, prepared.first());
        }

        /** The drain itself warns of the other risks. */
        private void warnOfShortages(Impact impact, Plan.Builder plan) {
            for (Risk.Type type : SHORTAGES) {
                List<Workload.Id> struck = impact.where(each -> each.has(type));
                if (!struck.isEmpty()
                        && !shift().request().moves().accepted().risks().contains(type)) {
                    plan.tell(new Notice.Warning("at risk (" + type + ") in this step: " + Words.some(struck)));
                }
            }
        }

        @Override
        public RollReconciler stop(FedctlException cause, Consumer<Action> lastWrites) {
            return cause instanceof Driver.LostException
                    ? HandoverPhase.super.stop(cause, lastWrites)
                    : part.fail(part.clusters().get(0), cause.getMessage());
        }
    }

    /** The clusters are being cordoned, or opened. */
    record Edited(Part part, ClusterPhase first) implements HandoverPhase {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            return part.clusters().stream()
                    .flatMap(name -> context.rejectionOf(name).map(error -> failed(part, name, error, plan)).stream())
                    .findFirst()
                    .orElseGet(() -> new Running(part, first));
        }
    }

    /** The drain or the restore is under way. */
    record Running(Part part, ClusterPhase phase) implements HandoverPhase {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            if (!(phase instanceof ClusterPhase.Ended ended)) {
                return new Running(part, phase.reconcile(context, plan));
            }
            ended.conclusions().stream()
                    .flatMap(each -> each.remarks().stream())
                    .forEach(remark -> plan.tell(new Notice.Remark(remark)));
            return ended.failure()
                    .map(failure -> failed(part, failure.cluster(), failure.error(), plan))
                    .orElseGet(() -> part.finish(context.now(), plan));
        }

        @Override
        public RollReconciler stop(FedctlException cause, Consumer<Action> lastWrites) {
            Optional<Conclusion> failure = phase.stop(cause, lastWrites) instanceof ClusterPhase.Ended ended
                    ? ended.failure()
                    : Optional.empty();
            return failure.map(each -> part.fail(each.cluster(), each.error()))
                    .orElseGet(() -> HandoverPhase.super.stop(cause, lastWrites));
        }

        @Override
        public boolean watchesFleet() {
            return !phase.hasEnded() && phase.watchesFleet();
        }
    }

    /** A restore has failed. If that is because a colleague's cordon came in between, it is tried again without that cluster. */
    record Failing(Part part, String cluster, String error, Action.Forecast<Boolean> anyKept) implements HandoverPhase {
        @Override
        public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
            return context.valueOf(anyKept) ? shift().idle() : part.fail(cluster, error);
        }
    }

    private static RollReconciler failed(Part part, String cluster, String error, Plan.Builder plan) {
        if (part.drains()) {
            return part.fail(cluster, error);
        }
        String reason = part.shift().request().reason();
        Action.Forecast<Boolean> anyKept = plan.forecast(
                fleet -> !part.keptClosed(Roll.read(reason, fleet)).isEmpty());
        return new Failing(part, cluster, error, anyKept);
    }
}
