package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Cause;
import java.util.List;
import java.util.Optional;

/** The release of the new copies of a move that goes back. It asks no more of the old ones than the workload has to lose. */
final class RollbackRelease extends ReleaseRule {
    RollbackRelease(MoveContext context, ActiveMove active, Placement target) {
        super(context, active, target);
    }

    @Override
    Optional<Cause> objectionToEnd() {
        return copies.exceeds(target) || binding.purgesDirectly()
                ? unready()
                        .or(this::lastWorkingCopy)
                        .or(() -> byPods(List.of()))
                        .or(this::unasked)
                : Optional.empty();
    }

    @Override
    Optional<Cause> objectionToNextShare() {
        return Optional.empty();
    }

    @Override
    boolean shiftsTraffic() {
        return needsProof();
    }

    @Override
    boolean needsProof() {
        return !active.policy().servesOthers() && copies.exceeds(target);
    }

    /** The old copies are not trusted: they must have as many ready as the workload had, or as the new ones have now. */
    private Optional<Cause> unready() {
        if (!binding.role().runsPods()) {
            return Optional.empty();
        }
        long all = sum(target.clusters(), cluster -> weight(target, cluster));
        long needed = Math.min(
                Math.min(all, running()), Math.max(move.baseline().ready().total(), running() - kept()));
        return kept() < needed
                ? first(remaining(), copy -> context.whyDown(copy).or(() -> shortfall(copy)))
                : first(remaining().filter(this::isUp), this::doubt);
    }

    private Optional<Cause> doubt(Copy copy) {
        return binding.purgesDirectly() && !copy.status().isReported()
                ? Optional.of(new Cause.NoStatus(copy.cluster()))
                : replacement(copy).doubt();
    }
}
