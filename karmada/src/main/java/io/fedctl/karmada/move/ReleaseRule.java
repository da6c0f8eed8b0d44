package io.fedctl.karmada.move;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.OwnedPods;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The rule for deleting or shrinking a copy: what remains must leave the workload no worse than before. On the way out the new
 * copies must prove that, and on the way back the old ones.
 */
abstract sealed class ReleaseRule permits ForwardRelease, RollbackRelease {
    final MoveContext context;
    final ActiveMove active;
    final Binding binding;
    final Move move;
    final Placement target;
    final Placement copies;
    private final List<Cause> remarks = new ArrayList<>();

    ReleaseRule(MoveContext context, ActiveMove active, Placement target) {
        this.context = context;
        this.active = active;
        this.binding = active.binding();
        this.move = active.move();
        this.target = target;
        this.copies = active.copies();
    }

    /** For a write after which the binding has just the target's copies. */
    static ReleaseRule of(MoveContext context, ActiveMove active, Placement target) {
        return active.move().isGoingBack()
                ? new RollbackRelease(context, active, target)
                : new ForwardRelease(context, active, target);
    }

    /** Why that write, which ends the move, must wait; empty if it need not. */
    abstract Optional<Cause> objectionToEnd();

    /** Why no more of its replicas may shift yet, once the target's share has. */
    abstract Optional<Cause> objectionToNextShare();

    /** Whether requests must go elsewhere afterwards, so that {@code --before-release} is due. */
    abstract boolean shiftsTraffic();

    /** Whether {@code --min-ready} applies. */
    abstract boolean needsProof();

    /** What the user should know of a write that has no objection. */
    List<Cause> remarks() {
        return remarks;
    }

    /** Whether the copies that would go are the only ones with a ready replica. */
    boolean keepsNothingReady() {
        return kept() == 0 && running() > 0;
    }

    Optional<Cause> lastWorkingCopy() {
        List<Copy> remaining = remaining().toList();
        if (!binding.role().runsPods() || remaining.isEmpty()) {
            return Optional.empty();
        }
        if (remaining.stream().noneMatch(this::isUp)) {
            return context.whyDown(remaining.get(0));
        }
        return keepsNothingReady() && !isScaledToZero()
                ? first(remaining(), copy -> Readiness.of(copy).shortfall(target.on(copy.cluster())))
                        .or(() -> Optional.of(new Cause.WouldLoseReplicas(target, running())))
                : Optional.empty();
    }

    /** Where Karmada's Healthy says nothing of Pods, each copy that gains must have its own ready, or else one that remains. */
    Optional<Cause> byPods(List<Copy> gaining) {
        Set<String> old = copies.without(target.clusters()).clusters();
        List<Copy> judged = gaining.isEmpty() ? remaining().filter(this::isUp).toList() : gaining;
        List<Cause> objections = judged.stream()
                .filter(copy -> !active.policy().servesOthers() && OwnedPods.decideReadiness(copy))
                .flatMap(copy -> replacement(copy).fewerPodsThan(old).stream())
                .toList();
        return objections.stream()
                .filter(why -> !gaining.isEmpty() || objections.size() == judged.size())
                .findFirst();
    }

    /** The members are asked last. One that does not answer shows as down at the next look, which then decides again. */
    Optional<Cause> unasked() {
        List<String> open = target.clusters().stream()
                .filter(cluster -> !active.policy().servesOthers()
                        && active.state().isReady(cluster)
                        && context.awaitsWordFrom(cluster))
                .toList();
        return open.stream().findFirst().map(Cause.Probing::new);
    }

    Optional<Cause> shortfall(Copy copy) {
        return replacement(copy).readiness().shortfall(target.on(copy.cluster()));
    }

    Replacement replacement(Copy copy) {
        return new Replacement(context, move, copy);
    }

    Stream<Copy> remaining() {
        return target.clusters().stream().map(active::copyOn);
    }

    boolean isUp(Copy copy) {
        return context.whyDown(copy).isEmpty();
    }

    boolean isScaledToZero() {
        return binding.replicas() == 0 && binding.groupKind().endsWith(".apps");
    }

    /** The ready replicas that the write keeps. */
    long kept() {
        return sum(target.clusters(), cluster -> Math.min(ready(cluster), weight(target, cluster)));
    }

    /** Those that there are now. A member that has not answered is not relied on, but nor is it taken to have nothing to lose. */
    long running() {
        return sum(copies.with(target.clusters(), target::on).clusters(), cluster -> {
            Copy copy = active.copyOn(cluster);
            boolean silent = !isUp(copy) && copy.whyDown(active.state()).isEmpty() && copies.has(cluster);
            return silent ? Math.max(0, copy.ready() - weight(target, cluster)) : ready(cluster);
        });
    }

    int ready(String cluster) {
        Copy copy = active.copyOn(cluster);
        return isUp(copy) && Copies.of(binding).has(cluster) ? copy.ready() : 0;
    }

    /** A copy without replicas counts as one. */
    int weight(Placement placement, String cluster) {
        return placement.has(cluster) && binding.replicas() == 0 ? 1 : placement.on(cluster);
    }

    static long sum(Set<String> clusters, ToLongFunction<String> replicas) {
        return clusters.stream().mapToLong(replicas).sum();
    }

    /** Every copy is judged, so that those which need time to settle do so side by side. */
    static Optional<Cause> first(Stream<Copy> judged, Function<Copy, Optional<Cause>> objection) {
        return judged.flatMap(objection.andThen(Optional::stream)).toList().stream()
                .findFirst();
    }
}
