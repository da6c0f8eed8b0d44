package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The release of the old copies of a move that arrives. Every copy that gains replicas must run. */
final class ForwardRelease extends ReleaseRule {
    /** The old copy may have been short only for a moment, so a new one is waited for while it still gets better. */
    private static final Duration STANDSTILL = Duration.ofSeconds(10);

    private final Placement origin;
    /** The part of the target that is waited for. */
    private final Placement gaining;

    ForwardRelease(MoveContext context, ActiveMove active, Placement target) {
        super(context, active, target);
        this.origin = move.origin().placement();
        // Once it has been scaled down, a copy may have to grow again and yet be smaller than it was.
        boolean rescaled = binding.replicas() < move.origin().replicas()
                && active.destinations().isDivided();
        this.gaining = target.where(cluster -> rescaled
                || target.exceeds(origin, cluster)
                || (!move.empties() && move.clusters().contains(cluster)));
    }

    @Override
    Optional<Cause> objectionToEnd() {
        return objection().or(() -> new Companions(context, binding, move).objection());
    }

    @Override
    Optional<Cause> objectionToNextShare() {
        return objection();
    }

    @Override
    boolean shiftsTraffic() {
        return needsProof() && target.exceeds(origin) && origin.exceeds(target);
    }

    @Override
    boolean needsProof() {
        return !active.policy().servesOthers();
    }

    /** What speaks against it in the workload itself. */
    Optional<Cause> objection() {
        return unplaced()
                .or(() -> first(awaited(), this::unready))
                .or(this::lastWorkingCopy)
                .or(this::onlyTerminatingCopies)
                .or(() -> byPods(awaited().toList()))
                .or(this::scaledInMember)
                .or(this::unasked);
    }

    /** Whether nothing is on its way that could replace the old copy. */
    boolean isHopeless() {
        return unplaced().isPresent() || awaited().allMatch(copy -> !isUp(copy) || copy.isSuspended());
    }

    private Stream<Copy> awaited() {
        return gaining.clusters().stream().map(active::copyOn);
    }

    /** An object that serves others may have nowhere to go. Its old copy then stays. */
    private Optional<Cause> unplaced() {
        if (active.policy().servesOthers()) {
            return Optional.empty();
        }
        boolean partial = target.total() < binding.replicas() || (target.isEmpty() && !isScaledToZero());
        return binding.schedulingFailure()
                .filter(why -> target.equals(binding.placed()) && !binding.isScheduled())
                .<Cause>map(Cause.Unschedulable::new)
                .or(() -> partial ? Optional.of(new Cause.NotPlacedInFull()) : Optional.empty());
    }

    private Optional<Cause> unready(Copy copy) {
        if (!isUp(copy)) {
            return context.whyDown(copy).filter(why -> !(active.policy().servesOthers() && move.empties()));
        }
        Replacement replacement = replacement(copy);
        Optional<Cause> objection = shortfall(copy)
                .filter(why -> !excuses(copy, why))
                .or(replacement::doubt)
                .or(() -> missingDependency(copy.cluster()))
                .or(() -> new PreservedState(active).missingFrom(context, copy.cluster()));
        if (objection.isEmpty() && replacement.readiness().isUnreadJob()) {
            remarks().add(new Cause.JobUnread(copy.cluster()));
        }
        return objection;
    }

    /** What was not ready before the move need not be ready after it, as long as it gains all that it gives up. */
    private boolean excuses(Copy copy, Cause shortfall) {
        boolean explained = move.baseline().unready().stream()
                .anyMatch(cluster -> cluster.equals(copy.cluster()) || origin.exceeds(target, cluster));
        if (!explained || !copy.status().isApplied() || shortfall instanceof Cause.Probing) {
            return false;
        }
        Placement before = move.baseline().ready();
        long gained = sum(
                gaining.clusters(), cluster -> Math.min(ready(cluster), weight(target, cluster)) - before.on(cluster));
        long room = sum(gaining.clusters(), cluster -> weight(target, cluster) - before.on(cluster));
        long givenUp = sum(
                copies.with(before.clusters(), before::on)
                        .without(gaining.clusters())
                        .clusters(),
                cluster -> {
                    int had = Math.max(before.on(cluster), Math.min(ready(cluster), weight(copies, cluster)));
                    return Math.max(0, had - weight(target, cluster));
                });
        boolean enough = gained >= Math.min(givenUp, room);
        if (!enough || !binding.role().runsPods()) {
            return enough;
        }
        boolean still = context.timer("short", move.id(), copy.cluster(), ready(copy.cluster()))
                .hasLasted(context.patience(STANDSTILL));
        if (still) {
            remarks().add(new Cause.NoWorse(shortfall));
        }
        return still;
    }

    private Optional<Cause> missingDependency(String cluster) {
        return active.state().dependenciesOf(binding).stream()
                .filter(dependency -> !dependency.statusOn(cluster).isApplied()
                        && origin.clusters().stream()
                                .anyMatch(old -> dependency.statusOn(old).isApplied()))
                .findFirst()
                .map(dependency -> new Cause.DependencyMissing(cluster, dependency.id()));
    }

    /** With nothing to wait for, one of the copies that remain must be real. They are asked about one at a time. */
    private Optional<Cause> onlyTerminatingCopies() {
        Optional<Cause> objection = Optional.empty();
        boolean unchecked = !active.policy().servesOthers() && gaining.isEmpty();
        for (String cluster : target.where(each -> unchecked && ready(each) > 0).clusters()) {
            objection = replacement(active.copyOn(cluster)).terminating();
            if (objection.filter(Cause.StillTerminating.class::isInstance).isEmpty()) {
                break;
            }
        }
        return objection;
    }

    /** An autoscaler in the member may have grown the old copy since the gate looked. */
    private Optional<Cause> scaledInMember() {
        if (context.request().allows(Risk.Type.SCALED_IN_MEMBER) || binding.replicas() == 0 || gaining.isEmpty()) {
            return Optional.empty();
        }
        long gained = sum(gaining.clusters(), cluster -> ready(cluster) - origin.on(cluster));
        return first(
                copies.without(target.clusters()).clusters().stream()
                        .map(active::copyOn)
                        .filter(old -> isUp(old) && old.steady().orElse(0) > Math.max(old.size(), gained)),
                old -> Readiness.of(old, context).surplus());
    }
}
