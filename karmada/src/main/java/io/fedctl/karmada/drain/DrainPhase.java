package io.fedctl.karmada.drain;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.SuggestedRestore;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The phases of a drain whose clusters are cordoned. Each turn passes through them in this order:
 *
 * <ol>
 *   <li>{@link Queued}: the next clusters are chosen, and checked on a fresh list.
 *   <li>{@link Judging}: the gates judge what is left.
 *   <li>{@link Emptying}: the workloads are handed over, and then the clusters are tainted.
 *   <li>{@link Evicting}: Karmada deletes what is left, Works and all.
 *   <li>{@link Verifying}: what Karmada has moved by itself must run.
 * </ol>
 */
sealed interface DrainPhase extends ClusterPhase {
    /** No cluster has its turn. */
    record Queued(DrainQueue queue) implements DrainPhase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            if (context.view().isStale()
                    && context.isPast(queue.since(), queue.request().options().timeout())) {
                return queue.giveUp("timed out" + context.view().caveat());
            }
            if (context.alarm().isPresent()) {
                return queue.giveUp(context.alarm().orElseThrow().text());
            }
            if (plan.relist()) {
                return this;
            }
            FleetState state = context.state();
            List<String> turn = queue.nextTurn(state);
            List<Conclusion> changed = turn.stream()
                    .flatMap(name -> whyLeftAlone(name, state).map(why -> Conclusion.failure(name, why, "")).stream())
                    .toList();
            if (!changed.isEmpty()) {
                return queue.after(changed);
            }
            List<Change> rest = queue.waiting().stream()
                    .flatMap(name -> state.cluster(name).stream())
                    .map(cluster -> queue.drain().change(cluster.resource()))
                    .toList();
            return new Judging(
                    queue, turn, plan.forecast(fleet -> queue.drain().gate().judge(queue.drain(), fleet, rest)));
        }

        /** A colleague may have opened, relabelled or replaced the cluster while it waited. */
        private Optional<String> whyLeftAlone(String name, FleetState state) {
            Resource first = queue.drain().firstRead(name);
            Resource now = state.cluster(name).map(MemberCluster::resource).orElse(null);
            if (now == null || !now.uid().equals(first.uid())) {
                return Optional.of(first + " was " + (now == null ? "deleted" : "replaced by another of that name"));
            }
            try {
                queue.drain().stillMeant().accept(now);
                return uncordoned(List.of(name), state);
            } catch (FedctlException noLongerMeant) {
                return Optional.of(noLongerMeant.getMessage());
            }
        }

        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return queue.giveUp(cause.getMessage());
        }
    }

    /** The forecast for these clusters and those after them is being made. */
    record Judging(DrainQueue queue, List<String> clusters, Action.Forecast<Judgement> forecast) implements DrainPhase {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            Judgement judgement = context.valueOf(forecast);
            if (judgement.refusal().isPresent()) {
                return queue.giveUp("a gate refuses what is left");
            }
            Map<Workload.Id, String> takenDown = Drain.takenDown(judgement.impact());
            takenDown.forEach((workload, warning) -> {
                if (!queue.abandoned().contains(workload)) {
                    plan.tell(new Notice.Warning(warning));
                }
            });
            MoveRequest request = queue.request();
            Set<String> abandoned =
                    takenDown.keySet().stream().map(Binding::key).collect(toSet());
            DrainOperation operation =
                    queue.drain().moves(Set.copyOf(clusters), request.scope(), context.now(), abandoned, queue.run());
            List<Resource> recorded = request.evicts() && !operation.permanent()
                    ? List.of()
                    : clusters.stream().map(queue.drain()::firstRead).toList();
            clusters.forEach(name -> plan.tell(new Notice.Status("cluster/" + name + ": cordoned, "
                    + (request.evicts() ? "evicting" : "handing its workloads over"))));
            plan.tell(new Notice.TurnBegan());
            DrainTurn turn = new DrainTurn(
                    queue.abandoning(takenDown.keySet()),
                    clusters,
                    operation,
                    Heartbeat.begin(
                            OperationRecord.of(Move.Direction.DRAIN, request, context.now()), recorded, plan::add),
                    Remains.of(operation, request, context.state()));
            return new Emptying(turn, Handover.begin(operation, request, queue.since(), turn.timeout()));
        }

        @Override
        public ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return queue.giveUp(cause.getMessage());
        }
    }

    /** A phase in which some clusters have their turn. */
    sealed interface InTurn extends DrainPhase {
        DrainTurn turn();

        @Override
        default ClusterPhase stop(FedctlException cause, Consumer<Action> lastWrites) {
            return turn().stop(cause, lastWrites);
        }
    }

    /** The workloads are on their way, unless they are left to Karmada's eviction. */
    record Emptying(DrainTurn turn, Handover handover) implements InTurn {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            Handover next = turn.request().evicts() ? handover : handover.reconcile(context, plan);
            if (!turn.request().evicts() && !next.hasEnded()) {
                return new Emptying(turn.beating(context, plan), next);
            }
            return setback(turn, next, context, plan)
                    .orElseGet(() -> taint(turn.reviewed(context.state(), next), next, context, plan));
        }

        private static ClusterPhase taint(
                DrainTurn turn, Handover handover, ReconcileContext context, Plan.Builder plan) {
            turn.clusters()
                    .forEach(name -> plan.add(new Action.EditCluster(
                            name, turn.remainsOn(name).seal(turn.request().attribution()))));
            Set<String> leftToKarmada = context.state().bindings().stream()
                    .filter(binding -> binding.placed().hasAny(turn.clusters())
                            || !Collections.disjoint(binding.leaving(), turn.clusters()))
                    .filter(binding -> !turn.operation().abandons(binding)
                            && (turn.request().evicts()
                                    || !MovedFrom.of(binding).hasLeft(turn.clusters())))
                    .map(Binding::key)
                    .collect(toSet());
            return new Evicting(
                    turn,
                    handover,
                    EvictionWait.begin(turn.clusters(), turn.operation().scope(), context.now()),
                    leftToKarmada);
        }
    }

    /** Someone has uncordoned a cluster. They take its moves back too, but may have missed one that started just then. */
    record TakingBack(DrainTurn turn, Handover handover, String why) implements InTurn {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            Handover next = handover.reconcile(context, plan);
            return next.hasEnded() ? turn.fail(why, "", plan) : new TakingBack(turn, next, why);
        }
    }

    /**
     * The handover goes on meanwhile, as holds may outlast others' evictions, and something may have arrived before the taint.
     *
     * @param leftToKarmada the keys of the bindings that were still there when the taint was added
     */
    record Evicting(DrainTurn turn, Handover handover, EvictionWait eviction, Set<String> leftToKarmada)
            implements InTurn {
        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            if (turn.clusters().stream()
                    .anyMatch(name -> context.rejectionOf(name).isPresent())) {
                String ofTheRest = "not drained: another cluster of its turn could not be tainted";
                return turn.end(
                        name -> Conclusion.failure(
                                name, context.rejectionOf(name).orElse(ofTheRest), ""),
                        plan);
            }
            Handover next = turn.request().evicts() ? handover : handover.reconcile(context, plan);
            if (!turn.request().evicts() && !next.hasEnded()) {
                return new Evicting(turn.beating(context, plan), next, eviction, leftToKarmada);
            }
            return setback(turn, next, context, plan)
                    .or(() -> uncordoned(turn.clusters(), context.state()).map(why -> turn.fail(why, "", plan)))
                    .orElseGet(() -> await(next, context, plan));
        }

        private ClusterPhase await(Handover next, ReconcileContext context, Plan.Builder plan) {
            EvictionWait seen = eviction.after(context.state(), context.view().whyStale());
            boolean late = turn.isLate(context);
            if (seen.isOver() && !(late && context.view().isStale())) {
                return plan.relist()
                        ? new Evicting(turn.beating(context, plan), next, seen, leftToKarmada)
                        : new Verifying(turn, seen, leftToKarmada, context.now());
            }
            if (seen.isOver()) {
                return turn.fail("timed out" + context.view().caveat(), "", plan);
            }
            if (late || seen.isHopeless(context.now())) {
                return new Verifying(turn, seen, Set.of(), context.now()).conclude(context, plan, late, List.of());
            }
            plan.await(seen.blockers());
            plan.relyOn(new Ref(Cluster.TYPE, "", turn.clusters().get(0)));
            return new Evicting(turn.beating(context, plan), next, seen, leftToKarmada);
        }
    }

    /** Karmada ends an eviction after ten minutes, healthy or not, so the replacements that it has made are checked. */
    record Verifying(DrainTurn turn, EvictionWait eviction, Set<String> leftToKarmada, Instant since)
            implements InTurn {
        /** How long replacements may stay unhealthy once Karmada has deleted the old copies. */
        private static final Duration PATIENCE = Duration.ofSeconds(30);

        @Override
        public ClusterPhase reconcile(ReconcileContext context, Plan.Builder plan) {
            List<String> unhealthy = unhealthy(context.state());
            Duration patience =
                    Collections.min(List.of(PATIENCE, turn.request().options().moveTimeout()));
            if (unhealthy.isEmpty() || new Timer(since, context.now()).hasLasted(patience) || turn.isLate(context)) {
                return conclude(context, plan, false, unhealthy);
            }
            plan.await(unhealthy);
            return new Verifying(turn.beating(context, plan), eviction, leftToKarmada, since);
        }

        private List<String> unhealthy(FleetState state) {
            return leftToKarmada.stream()
                    .sorted()
                    .flatMap(key -> state.binding(key).stream())
                    .filter(binding -> !binding.isClaim()
                            && Collections.disjoint(binding.placement().clusters(), turn.clusters())
                            && turn.clusters().stream().noneMatch(binding::isHeldOn))
                    .flatMap(binding ->
                            troubleOf(binding, state).stream().map(why -> binding.id() + " (" + why.text() + ")"))
                    .toList();
        }

        private static Optional<Cause> troubleOf(Binding binding, FleetState state) {
            return Health.trouble(binding, Health.tellingClusters(binding, state), state, false);
        }

        private ClusterPhase conclude(
                ReconcileContext context, Plan.Builder plan, boolean timedOut, List<String> unhealthy) {
            Function<String, Conclusion> conclusionOf =
                    name -> Conclusion.of(name, turn.remainsOn(name).result(), eviction.remarks(name))
                            .unless(errorOn(name, context.state(), timedOut, unhealthy), "");
            return turn.lookingBack(context.state()).end(conclusionOf, plan);
        }

        private String errorOn(String cluster, FleetState state, boolean timedOut, List<String> unhealthy) {
            if (!eviction.isDrained(cluster)) {
                return eviction.explain(cluster, turn.timeout(), timedOut);
            }
            if (!unhealthy.isEmpty()) {
                return "Karmada has deleted old copies whose replacements do not run: " + String.join("; ", unhealthy)
                        + ". " + SuggestedRestore.of(cluster, state) + " brings them back";
            }
            return turn.operation().permanent()
                    ? new Retirement(cluster, turn.request().accepted())
                            .obstacle(state, turn.remainsOn(cluster).leftRunning())
                            .orElse("")
                    : "";
        }
    }

    /** What follows a handover that has failed; empty if it has not. */
    private static Optional<ClusterPhase> setback(
            DrainTurn turn, Handover handover, ReconcileContext context, Plan.Builder plan) {
        return handover.ending().filter(ending -> !ending.problems().isEmpty()).map(ending -> {
            String why = Handover.Ending.summary(ending.problems());
            Set<String> opened = turn.clusters().stream()
                    .filter(not(context.state()::isCordoned))
                    .collect(toSet());
            return ending.overtaken()
                    ? new TakingBack(turn, Uncordon.takeBack(opened, turn.request(), context.elapsed()), why)
                    : turn.fail(why, ". Mend the cause and run the drain again, or fedctl uncordon to stop", plan);
        });
    }

    private static Optional<String> uncordoned(List<String> clusters, FleetState state) {
        return clusters.stream()
                .filter(not(state::isCordoned))
                .findFirst()
                .map(name -> new Cause.Uncordoned(name).text());
    }
}
