package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Cause;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps a run going until the copies that its moves have shrunk report at their new size, since the next line of a runbook
 * looks at them. Until then a surged copy may well be Unhealthy. Their moves have ended, so nothing else depends on this.
 */
record ShrunkCopies(MoveContext context) {
    /** For the write that ends a move with this placement. */
    void note(ActiveMove active, Placement target) {
        Placement earlier = active.move().progress().sizes();
        target.clusters().stream()
                .filter(cluster -> Math.max(earlier.on(cluster), active.copies().on(cluster)) > target.on(cluster))
                .forEach(cluster -> context.note(new Attempts.Fact.Shrunk(
                        active.binding().key(), cluster, context.state().now())));
    }

    /** By binding key. */
    Map<String, Step> waits() {
        Map<String, Step> waits = new TreeMap<>();
        for (Attempts.Fact fact : context.earlier().facts()) {
            if (fact instanceof Attempts.Fact.Shrunk shrunk && lags(shrunk)) {
                waits.put(shrunk.binding(), new Step.Wait(new Cause.StaleStatus(shrunk.cluster())));
            }
        }
        return waits;
    }

    private boolean lags(Attempts.Fact.Shrunk shrunk) {
        return context.state().now().isBefore(shrunk.at().plus(Replacement.STATUS_SETTLES))
                && context.state()
                        .binding(shrunk.binding())
                        .map(binding -> new Copy(binding, shrunk.cluster()))
                        .filter(copy -> context.whyDown(copy).isEmpty())
                        .filter(copy -> copy.status().replicas() > copy.size()
                                || !copy.status().isHealthy())
                        .isPresent();
    }
}
