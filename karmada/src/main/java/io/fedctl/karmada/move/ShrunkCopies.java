package io.fedctl.karmada.move;

import static java.util.Comparator.comparing;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** The copies that have yet to report. */
    List<WorkloadNote> waits() {
        return context.earlier().facts().stream()
                .flatMap(
                        fact -> fact instanceof Attempts.Fact.Shrunk shrunk ? waitFor(shrunk).stream() : Stream.empty())
                .sorted(comparing(WorkloadNote::toString))
                .distinct()
                .toList();
    }

    private Optional<WorkloadNote> waitFor(Attempts.Fact.Shrunk shrunk) {
        FleetState state = context.state();
        return state.binding(shrunk.binding())
                .filter(binding -> state.now().isBefore(shrunk.at().plus(Replacement.STATUS_SETTLES)))
                .filter(binding -> lags(new Copy(binding, shrunk.cluster())))
                .map(binding -> new WorkloadNote(binding.id(), new Cause.StaleStatus(shrunk.cluster())));
    }

    private boolean lags(Copy copy) {
        return context.whyDown(copy).isEmpty()
                && (copy.status().replicas() > copy.size() || !copy.status().isHealthy());
    }
}
