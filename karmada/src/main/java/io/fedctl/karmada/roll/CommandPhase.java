package io.fedctl.karmada.roll;

import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.text.Durations;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Runs COMMAND or the check for the clusters of a step, side by side. A cluster on which it fails is set aside while the
 * failure budget lasts. After any other failure it starts no more, but lets those that run end.
 *
 * @param started since when each cluster's has been running
 * @param budget how many more clusters may be set aside
 */
record CommandPhase(
        Shift shift,
        RollPhase phase,
        List<String> queued,
        Map<String, Instant> started,
        List<RollReconciler.Failure> failures,
        int budget)
        implements RollReconciler {

    static CommandPhase of(Shift shift, Roll.Work work, Roll roll) {
        return new CommandPhase(
                shift,
                work.phase(),
                work.clusters(),
                Map.of(),
                List.of(),
                shift.request().maxFailed() - roll.failed().size());
    }

    @Override
    public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
        if (phase == RollPhase.CHECKING && !shift.request().checks()) {
            return shift.finish(phase, queued, context.now(), plan).idle();
        }
        Map<String, Instant> running = new TreeMap<>(started);
        List<Failure> failed = new ArrayList<>(failures);
        List<String> setAside = new ArrayList<>();
        started.forEach((cluster, since) -> outcomeOn(cluster, since, context).ifPresent(error -> {
            running.remove(cluster);
            if (error.isEmpty()) {
                shift.finish(phase, List.of(cluster), context.now(), plan);
            } else if (setAside.size() < budget) {
                setAside.add(cluster);

                plan.add(shift.driver().setAside(cluster, error, context.now()));
                plan.tell(new Notice.Warning(error + "; it stays drained, and the roll goes on"));
            } else {
                failed.add(new Failure(cluster, error, false));
            }
        }));
        if (failed.isEmpty() && context.alarm().isPresent()) {
            String first = started.isEmpty() ? queued.get(0) : Collections.min(started.keySet());
            failed.add(new Failure(first, context.alarm().orElseThrow().text(), false));
        }
        Deque<String> rest = new ArrayDeque<>(failed.isEmpty() ? queued : List.of());
        while (!rest.isEmpty() && running.size() < shift.request().parallel()) {
            String cluster = rest.remove();
            Optional<String> objection =
                    phase == RollPhase.MAINTAINING ? whyNotClosed(cluster, plan) : Optional.empty();
            if (objection.isPresent()) {
                failed.add(new Failure(
                        cluster, "COMMAND is not run on cluster " + cluster + ": " + objection.get(), false));
                rest.clear();
            } else {
                running.put(cluster, context.now());
            }
        }
        if (running.isEmpty()) {
            failed.stream().skip(1).forEach(other -> plan.tell(new Notice.Warning(other.message())));
            return failed.isEmpty()
                    ? shift.idle()
                    : shift.fail(failed.get(0).cluster(), failed.get(0).message());
        }
        running.keySet().forEach(cluster -> plan.add(new Action.RunCommand(new ClusterCommand(phase, cluster))));
        plan.pause(Plan.Pause.A_SECOND);
        return new CommandPhase(shift, phase, List.copyOf(rest), running, failed, budget - setAside.size());
    }

    /** A cluster may have waited long for its COMMAND, and a colleague may have filled it again meanwhile. */
    private static Optional<String> whyNotClosed(String cluster, Plan.Builder plan) {
        Optional<String> opened = Optional.of(new Cause.Uncordoned(cluster).text());
        return plan.read(new Probe.Template(Cluster.TYPE.apiVersion(), Cluster.TYPE.kind(), "", cluster))
                .match(
                        found -> opened.filter(why -> !Karmada.CORDON.isOn(found.get(0))),
                        () -> Optional.of("it was deleted"),
                        failure -> Optional.of(failure.message()));
    }

    /** The error of a cluster's command, which is the empty string if it has succeeded; nothing while it runs. */
    private Optional<String> outcomeOn(String cluster, Instant since, ReconcileContext context) {
        ClusterCommand command = new ClusterCommand(phase, cluster);
        Duration limit = phase == RollPhase.CHECKING ? shift.request().timeout() : Duration.ZERO;
        return context.results(ActionResult.CommandEnded.class)
                .filter(ended -> ended.command().equals(command))
                .findFirst()
                .map(ended -> ended.error()
                        .map(error -> command.title() + " failed on cluster " + cluster + ": " + error)
                        .orElse(""))
                .or(() -> !limit.isZero() && new Timer(since, context.now()).hasLasted(limit)
                        ? Optional.of(command.title() + " on cluster " + cluster + " was stopped after "
                                + Durations.format(limit))
                        : Optional.empty());
    }
}
