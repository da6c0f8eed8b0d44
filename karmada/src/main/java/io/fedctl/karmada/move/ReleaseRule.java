package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The one rule for deleting or shrinking a copy, on the way out and on the way back: what remains must leave the workload
 * no worse than before.
 */
final class ReleaseRule {
    /** The old copy may have been short only for a moment, so a new one is waited for while it still gets better. */
    private static final Duration STANDSTILL = Duration.ofSeconds(10);

    private final MoveContext pass;
    private final Binding binding;
    private final Move move;
    private final Placement target;
    private final Placement copies;
    private final List<Cause> remarks = new ArrayList<>();

    /** For a write after which the binding has just the target's copies. */
    ReleaseRule(MoveContext pass, Binding binding, Move move, Placement target) {
        this.pass = pass;
        this.binding = binding;
        this.move = move;
        this.target = target;
        this.copies = Copies.own(binding);
    }

    /** Why that write must wait; empty if it need not. The members are asked last, when nothing else speaks against it. */
    Optional<Cause> objection() {
        if (move.isGoingBack() && !copies.exceeds(target) && !binding.purgesDirectly()) {
            return Optional.empty();
        }
        return (move.isGoingBack() ? onTheWayBack() : unplaced().or(this::onTheWayOut))
                .or(this::lastWorkingCopy)
                .or(this::onlyTerminatingCopies)
                .or(this::byPods)
                .or(this::scaledInMember)
                .or(this::unasked);
    }

    /** What the user should know of a write that has no objection. */
    List<Cause> remarks() {
        return remarks;
    }

    /** Whether nothing is on its way that could replace the old copy. */
    boolean isHopeless() {
        return unplaced().isPresent()
                || awaited()
                        .allMatch(copy -> pass.whyDown(copy).isPresent()
                                || binding.dispatchSuspension().test(copy.cluster()));
    }

    /** Whether the copies that would go are the only ones with a ready replica. */
    boolean keepsNothingReady() {
        return kept() == 0 && running() > 0;
    }

    /** An object that serves others may have nowhere to go. Its old copy then stays. */
    private Optional<Cause> unplaced() {
        if (binding.servesOthers()) {
            return Optional.empty();
        }
        return binding.schedulingFailure()
                .filter(why -> target.equals(binding.placed()) && !binding.isScheduled())
                .<Cause>map(Cause.Unschedulable::new)
                .or(() -> target.total() < binding.replicas() || (target.isEmpty() && !isScaledToZero())
                        ? Optional.of(new Cause.NotPlacedInFull())
                        : Optional.empty());
    }

    private boolean isScaledToZero() {
        return binding.replicas() == 0 && binding.groupKind().endsWith(".apps");
    }

    /** Only the clusters that gain are waited for. */
    private Stream<Copy> awaited() {
        return target.clusters().stream()
                .filter(cluster -> target.exceeds(move.origin().placement(), cluster)
                        || (move.direction() == Move.Direction.RESTORE
                                && move.clusters().contains(cluster)))
                .map(cluster -> new Copy(binding, cluster));
    }

    private Optional<Cause> onTheWayOut() {
        for (Copy copy : awaited().toList()) {
            Readiness proof = new Readiness(pass, move, copy);
            Optional<Cause> down = pass.whyDown(copy);
            if (down.isPresent() && binding.servesOthers() && move.empties()) {
                continue;
            }
            Optional<Cause> objection = down.or(
                            () -> proof.shortfall(target.on(copy.cluster())).filter(why -> !excuses(copy, why)))
                    .or(proof::doubt)
                    .or(() -> missingDependency(copy))
                    .or(() -> new PreservedState(pass, binding, move).missingFrom(copy.cluster()));
            if (objection.isPresent()) {
                return objection;
            }
            if (proof.isUnreadJob()) {
                remarks.add(new Cause.JobUnread(copy.cluster()));
            }
        }
        return Optional.empty();
    }

    /** What was not ready before the move need not be ready after it, as long as it gains all that it gives up. */
    private boolean excuses(Copy copy, Cause shortfall) {
        Baseline before = move.baseline();
        boolean explained = before.unready().stream()
                .anyMatch(cluster -> cluster.equals(copy.cluster())
                        || move.origin().placement().exceeds(target, cluster));
        if (!explained || !copy.status().isApplied() || shortfall instanceof Cause.Probing) {
            return false;
        }
        Set<String> gainers = awaited().map(Copy::cluster).collect(toSet());
        long gained = gainers.stream()
                .mapToLong(cluster -> Math.min(ready(cluster), weight(target, cluster))
                        - before.ready().on(cluster))
                .sum();
        long givenUp = Stream.concat(copies.clusters().stream(), before.ready().clusters().stream())
                .distinct()
                .filter(not(gainers::contains))
                .mapToLong(cluster -> Math.max(
                        0,
                        Math.max(before.ready().on(cluster), Math.min(ready(cluster), weight(copies, cluster)))
                                - weight(target, cluster)))
                .sum();
        long room = gainers.stream()
                .mapToLong(cluster -> weight(target, cluster) - before.ready().on(cluster))
                .sum();
        boolean excused = gained >= Math.min(givenUp, room)
                && (!binding.role().runsPods()
                        || pass.timer("short", move.id(), copy.cluster(), ready(copy.cluster())).hasLasted(pass.patience(STANDSTILL)));
        if (excused && binding.role().runsPods()) {
            remarks.add(new Cause.NoWorse(shortfall));
        }
        return excused;
    }

    private Optional<Cause> missingDependency(Copy copy) {
        return pass.state().dependenciesOf(binding).stream()
                .filter(dependency -> !dependency.statusOn(copy.cluster()).isApplied()
                        && move.origin().placement().clusters().stream()
                                .anyMatch(
                                        cluster -> dependency.statusOn(cluster).isApplied()))
                .findFirst()
                .map(dependency -> new Cause.DependencyMissing(copy.cluster(), dependency.id()));
    }

    /** The old copies are not trusted: they must have as many ready as the workload had, or as the new ones have now. */
    private Optional<Cause> onTheWayBack() {
        if (!binding.role().runsPods()) {
            return Optional.empty();
        }
        long kept = kept();
        long all = target.clusters().stream()
                .mapToLong(cluster -> weight(target, cluster))
                .sum();
        long needed = Math.min(
                Math.min(all, running()), Math.max(move.baseline().ready().total(), running() - kept));
        List<Copy> remaining = target.clusters().stream()
                .map(cluster -> new Copy(binding, cluster))
                .toList();
        if (kept < needed) {
            return remaining.stream()
                    .flatMap(copy -> pass
                            .whyDown(copy)
                            .or(() -> new Readiness(pass, move, copy).shortfall(target.on(copy.cluster())))
                            .stream())
                    .findFirst();
        }
        return remaining.stream()
                .filter(copy -> pass.whyDown(copy).isEmpty())
                .flatMap(copy -> (binding.purgesDirectly() && !copy.status().isReported()
                                ? Optional.<Cause>of(new Cause.NoStatus(copy.cluster()))
                                : new Readiness(pass, move, copy).doubt())
                        .stream())
                .findFirst();
    }

    private Optional<Cause> lastWorkingCopy() {
        List<Copy> remaining = target.clusters().stream()
                .map(cluster -> new Copy(binding, cluster))
                .toList();
        if (!binding.role().runsPods() || remaining.isEmpty()) {
            return Optional.empty();
        }
        if (remaining.stream().allMatch(copy -> pass.whyDown(copy).isPresent())) {
            return pass.whyDown(remaining.get(0));
        }
        return keepsNothingReady() && !isScaledToZero()
                ? remaining.stream()
                        .flatMap(copy -> copy.shortfall(target.on(copy.cluster())).stream())
                        .findFirst()
                        .or(() -> Optional.of(new Cause.WouldLoseReplicas(target, running())))
                : Optional.empty();
    }

    /** With nothing to wait for, one of the copies that remain must be real. They are asked about one at a time. */
    private Optional<Cause> onlyTerminatingCopies() {
        Optional<Cause> objection = Optional.empty();
        boolean unchecked = !binding.servesOthers()
                && !move.isGoingBack()
                && awaited().findAny().isEmpty();
        for (String cluster : target.where(each -> unchecked && ready(each) > 0).clusters()) {
            objection = new Readiness(pass, move, new Copy(binding, cluster)).terminating();
            if (objection.filter(Cause.StillTerminating.class::isInstance).isEmpty()) {
                break;
            }
        }
        return objection;
    }

    /** Where Karmada's Healthy says nothing of Pods, each copy that gains must have its own ready, or else one that remains. */
    private Optional<Cause> byPods() {
        Set<String> old = copies.without(target.clusters()).clusters();
        List<Copy> gaining = move.isGoingBack() ? List.of() : awaited().toList();
        List<Copy> judged = gaining.isEmpty()
                ? target.clusters().stream()
                        .map(cluster -> new Copy(binding, cluster))
                        .filter(copy -> pass.whyDown(copy).isEmpty())
                        .toList()
                : gaining;
        List<Cause> objections = judged.stream()
                .filter(copy -> !binding.servesOthers() && OwnedPods.decideReadiness(copy))
                .flatMap(copy -> new PodReadiness(pass, move, copy, old).objection().stream())
                .toList();
        return objections.stream()
                .filter(why -> !gaining.isEmpty() || objections.size() == judged.size())
                .findFirst();
    }

    /** An autoscaler in the member may have grown the old copy since the gate looked. */
    private Optional<Cause> scaledInMember() {
        if (pass.request().allows(Risk.Type.SCALED_IN_MEMBER)
                || binding.replicas() == 0
                || move.isGoingBack()
                || awaited().findAny().isEmpty()) {
            return Optional.empty();
        }
        long gained = awaited()
                .mapToLong(copy ->
                        ready(copy.cluster()) - move.origin().placement().on(copy.cluster()))
                .sum();
        return copies.without(target.clusters()).clusters().stream()
                .map(cluster -> new Copy(binding, cluster))
                .filter(old -> pass.whyDown(old).isEmpty() && old.steady().orElse(0) > Math.max(old.size(), gained))
                .flatMap(old -> new Readiness(pass, move, old).surplus().stream())
                .findFirst();
    }

    /** A member that does not answer shows as down in the next pass, which then decides again. */
    private Optional<Cause> unasked() {
        List<String> open = target.clusters().stream()
                .filter(cluster ->
                        !binding.servesOthers() && pass.state().isReady(cluster) && pass.awaitsWordFrom(cluster))
                .toList();
        return open.stream().findFirst().map(Cause.Probing::new);
    }

    private long kept() {
        return target.clusters().stream()
                .mapToLong(cluster -> Math.min(ready(cluster), weight(target, cluster)))
                .sum();
    }

    private long running() {
        return Stream.concat(copies.clusters().stream(), target.clusters().stream())
                .distinct()
                .mapToLong(this::ready)
                .sum();
    }

    private int ready(String cluster) {
        Copy copy = new Copy(binding, cluster);
        return pass.whyDown(copy).isPresent() || !Copies.of(binding).has(cluster) ? 0 : Baseline.ready(copy);
    }

    /** A copy without replicas counts as one. */
    private int weight(Placement placement, String cluster) {
        return placement.has(cluster) && binding.replicas() == 0 ? 1 : placement.on(cluster);
    }
}
