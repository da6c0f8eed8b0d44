package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toSet;

import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Plan;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One process's part in a roll.
 *
 * @param rolled the clusters that it has finished
 */
public record Shift(Driver driver, RollSteps steps, Set<String> rolled) {
    public RollReconciler idle() {
        return new RollReconciler.Idle(this, Optional.empty());
    }

    RollRequest request() {
        return steps.request();
    }

    Shift with(RollSteps newSteps) {
        return new Shift(driver, newSteps, rolled);
    }

    /** Stores a phase as done on some clusters, which begins their next. */
    Shift finish(RollPhase phase, Collection<String> clusters, Instant now, Plan.Builder plan) {
        clusters.forEach(
                name -> plan.add(new Action.StoreRecord(name, cluster -> driver.finish(cluster, phase, now), true)));
        return phase == RollPhase.SOAKING
                ? new Shift(
                        driver,
                        steps,
                        Stream.concat(rolled.stream(), clusters.stream()).collect(toSet()))
                : this;
    }

    RollReconciler fail(String cluster, String why) {
        return new RollReconciler.Ended(
                this, Optional.of(new RollReconciler.Failure(cluster, why, false)), Optional.empty());
    }
}
