package io.fedctl.karmada.roll;

import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Durations;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Waits for Ready, or through the soak, until every cluster has passed on a fresh list. Time in which the fleet was not seen
 * does not count.
 *
 * @param watchedSince when the fleet has been in sight from
 * @param holding the clusters that have been well at some time, whose timeout is longer by the wait's length
 */
record WaitPhase(
        Shift shift,
        RollPhase phase,
        Map<String, ClusterWait> waits,
        Instant began,
        Instant watchedSince,
        Set<String> holding)
        implements RollReconciler {
    /**
     * How long a soak waits for the copies that its restore has shrunk to say so. Until then, they would pass for changed by their
     * owners, and to the next step's gate for autoscaled.
     */
    private static final Duration SHRINKING_SHOWS_WITHIN = Duration.ofSeconds(10);

    static WaitPhase of(Shift shift, Roll.Work work, Roll roll, Instant now) {
        Map<String, ClusterWait> waits = new TreeMap<>();
        for (String name : work.clusters()) {
            List<String> excused = roll.recordOf(name).orElseThrow().unhealthy();
            boolean soaks = work.phase() == RollPhase.SOAKING;
            waits.put(name, soaks ? Soak.of(name, shift.request().soak(), excused) : ReadyWait.of(name));
        }
        return new WaitPhase(shift, work.phase(), waits, now, now, Set.of());
    }

    @Override
    public RollReconciler reconcile(ReconcileContext context, Plan.Builder plan) {
        if (context.alarm().isPresent()) {
            return shift.fail(
                    Collections.min(waits.keySet()),
                    context.alarm().orElseThrow().text());
        }
        Instant inSight = context.view().isStale()
                ? context.now()
                : plan.timer("in sight").since();
        if (phase == RollPhase.SOAKING
                && !new Timer(began, context.now()).hasLasted(SHRINKING_SHOWS_WITHIN)
                && waits.keySet().stream().anyMatch(name -> Soak.isShrinking(name, context.state()))) {
            plan.pause(Plan.Pause.UNTIL_THE_FLEET_CHANGES);
            return this;
        }
        Map<String, ClusterWait> next = new TreeMap<>();
        Set<String> well = new HashSet<>(holding);
        boolean passed = true;
        for (Map.Entry<String, ClusterWait> each : waits.entrySet()) {
            String cluster = each.getKey();
            ClusterWait wait = (inSight.equals(watchedSince)
                            ? each.getValue()
                            : each.getValue().interrupted())
                    .after(context.state());
            Observation seen = context.view()
                    .whyStale()
                    .<Observation>map(why -> new Observation.Lacking("the fleet cannot be watched: " + why))
                    .orElseGet(() -> wait.observation(context.state()));
            if (seen instanceof Observation.Failed failed) {
                return shift.fail(cluster, "cluster " + cluster + " did not stay healthy: " + failed.why());
            } else if (seen instanceof Observation.Lacking lacking) {
                Duration timeout = shift.request().timeout();
                if (!timeout.isZero()
                        && new Timer(began, context.now())
                                .hasLasted(well.contains(cluster) ? timeout.plus(wait.length()) : timeout)) {
                    return shift.fail(
                            cluster,
                            "timed out after " + Durations.format(timeout) + " on cluster " + cluster + ": "
                                    + lacking.what());
                }
                plan.tell(new Waits(cluster, "recovery: " + lacking.what()));
            } else if (seen instanceof Observation.Holding hold) {
                well.add(cluster);
                plan.tell(new Waits(
                        cluster, wait.ending() + context.now().plus(hold.left()).truncatedTo(ChronoUnit.SECONDS)));
            }
            passed &= seen instanceof Observation.Passed;
            next.put(cluster, wait);
            plan.relyOn(new Ref(Cluster.TYPE, "", cluster));
        }
        if (passed && !plan.relist()) {
            return shift.finish(phase, waits.keySet(), context.now(), plan).idle();
        }
        plan.pause(Plan.Pause.UNTIL_THE_FLEET_CHANGES);
        return new WaitPhase(shift, phase, next, began, inSight, well);
    }

    @Override
    public boolean watchesFleet() {
        return true;
    }
}
