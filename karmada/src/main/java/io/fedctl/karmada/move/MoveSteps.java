package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The next step of a move towards its goal. It is the same on the way out and on the way back. */
final class MoveSteps {
    /** How long a scheduler is given to finish a run that the model does not expect it to have finished. */
    static final Duration SCHEDULER_SETTLES = Duration.ofSeconds(10);

    private final MoveContext pass;
    private final DependencyHolds dependencies;
    private final Binding binding;
    private final Move move;
    private final FleetState state;
    private final Destinations destinations;
    private final Placement placed;

    MoveSteps(MoveContext pass, DependencyHolds dependencies, Binding binding, Move move) {
        this.pass = pass;
        this.dependencies = dependencies;
        this.binding = binding;
        this.move = move;
        this.state = pass.state();
        this.destinations = new Destinations(binding, state);
        this.placed = binding.placed();
    }

    Step next() {
        Optional<Cause> stopping =
                move.stage() == Move.Stage.STOPPING ? new OldPods(pass, binding).remaining(move) : Optional.empty();
        if (stopping.isPresent()) {
            return new Step.Wait(stopping.get());
        }
        boolean scheduled = move.goal().route() == Goal.Route.SCHEDULED;
        // The scheduler's patch has no lock, so it may have put the binding back where it is held.
        if (scheduled && move.empties() && (!move.stage().isPlaced() || placed.hasAny(move.clusters()))) {
            Goal today = move.stage() == Move.Stage.DEPENDENCIES_HELD ? destinations.off(move.clusters()) : move.goal();
            return today.route() == Goal.Route.SCHEDULED
                    ? place(placed.without(move.clusters()), Move.Stage.LEAVING)
                    : retarget(today);
        }
        List<String> stale = binding.tasks().stream()
                .filter(task -> scheduled && isLeftOver(task))
                .map(EvictionTask::cluster)
                .toList();
        if (!stale.isEmpty()) {
            BindingEditor editor = editor();
            stale.forEach(editor::letGo);
            return Step.write(editor);
        }
        if (!isSettled()) {
            return new Step.Wait(binding.schedulingFailure()
                    .filter(failure -> scheduled)
                    .<Cause>map(Cause.Unschedulable::new)
                    .orElse(new Cause.BeingScheduled()));
        }
        return scheduled ? release(placed) : towardsGoal();
    }

    /** Whether no run of the scheduler can be under way, whose patch would land on top of ours. */
    boolean isSettled() {
        if (binding.whySkipped().isPresent()) {
            return true;
        }
        return (binding.isScheduled() || binding.schedulingFailure().isPresent())
                && ((destinations.isAtRest() && (binding.isScheduled() || destinations.isRescheduled(placed)))
                        || pass.timer("spec",
                                binding.key(),
                                binding.resource().at("metadata", "generation")).hasLasted(SCHEDULER_SETTLES));
    }

    /** Whether a task only bars a cluster for an earlier move, and so keeps the scheduler from a place that it may need. */
    private boolean isLeftOver(EvictionTask task) {
        String cluster = task.cluster();
        return task.isFedctls()
                && !task.keepsCopy()
                && !move.clusters().contains(cluster)
                && !binding.statusOn(cluster).isReported()
                && !RetentionRules.wouldReturn(binding, cluster, state);
    }

    private Step towardsGoal() {
        Position goal = move.goal().position();
        boolean arrived = placed.equals(goal.placement());
        boolean schedulersNow = !goal.stillFits(binding) || destinations.isRescheduled(goal.placement());
        boolean holdsPlaced = placed.clusters().stream().anyMatch(binding::isHeldOn);
        if (move.stage().isPlaced() && (arrived || schedulersNow) && !holdsPlaced) {
            return arrived && !isOnAffinity() ? switchAffinity() : release(placed);
        }
        Destinations.Found found = move.isGoingBack() && goal.stillFits(binding)
                ? new Destinations.Reachable(move.goal())
                : move.isGoingBack()
                        ? destinations.back(move)
                        : destinations.towards(
                                goal,
                                move.empties() ? move.clusters() : Set.of(),
                                Copies.own(binding).clusters());
        if (found instanceof Destinations.Hindered hindered) {
            return new Step.Wait(hindered.why());
        }
        Goal today = ((Destinations.Reachable) found).goal();
        if (!today.position().equals(goal)) {
            // A move home that no longer reaches its cluster would end as if it had.
            return move.clusters().stream()
                    .filter(cluster -> !move.empties()
                            && !move.isGoingBack()
                            && !today.placement().has(cluster))
                    .flatMap(cluster -> destinations.obstacle(cluster, Integer.MAX_VALUE, false).stream())
                    .findFirst()
                    .<Step>map(Step.Wait::new)
                    .orElseGet(() -> retarget(today));
        }
        if (Affinities.indexOf(binding, goal.affinity()) < Affinities.indexOf(binding, binding.currentTerm())
                && !mustStopFirst(goal.placement())) {
            return fenceThenSwitch();
        }
        return shift(goal.placement());
    }

    private Step retarget(Goal goal) {
        Baseline baseline = move.isGoingBack() ? Reversals.baseline(binding, move) : move.baseline();
        return Step.write(editor().record(
                        move.with(new Move.Leg(move.isGoingBack(), goal, baseline, move.operator(), move.setback()))
                                .at(Move.Stage.DEPENDENCIES_HELD, binding)));
    }

    /** A write that only adds is made at once. One that shrinks a copy is a release, and a surge makes it safe. */
    private Step shift(Placement goal) {
        Placement copies = Copies.of(binding);
        Move.Stage arrived = move.empties() && !move.isGoingBack() ? Move.Stage.LEAVING : Move.Stage.RETURNING;
        if (SurgePlanner.donors(copies, goal).isEmpty()) {
            return place(goal, arrived);
        }
        if (move.goal().route() == Goal.Route.PACED || isDirect()) {
            return pace(goal, arrived);
        }
        return goal.exceeds(copies)
                ? place(SurgePlanner.surge(copies, goal, destinations.isDivided()), Move.Stage.SURGING)
                : release(goal);
    }

    private Step pace(Placement goal, Move.Stage arrived) {
        Optional<Cause> unready = move.stage() == Move.Stage.PARTLY_RETURNED && !move.isGoingBack()
                ? new ReleaseRule(pass, binding, move, placed).objection()
                : Optional.empty();
        if (unready.isPresent()) {
            return new Step.Wait(unready.get());
        }
        Placement kept = Copies.of(binding).without(placed.clusters()).where(goal::has);
        long running = kept.clusters().stream()
                .mapToLong(cluster -> Math.min(kept.on(cluster), new Copy(binding, cluster).ready()))
                .sum();
        Placement paced = SurgePlanner.pace(placed.isEmpty() ? Copies.own(binding) : placed, goal, running);
        Placement next = paced.equals(placed) ? goal : paced;
        return VolumeGuard.check(pass, binding, goal)
                .orElseGet(() -> place(next, next.equals(goal) ? arrived : Move.Stage.PARTLY_RETURNED));
    }

    /** Writes a placement, and holds every copy that is not in it. */
    private Step place(Placement next, Move.Stage stage) {
        Optional<Cause> early = terminatingCopy(next).or(() -> dependencies.require(binding, move, next));
        if (early.isPresent()) {
            return new Step.Wait(early.get());
        }
        Set<String> left = (isDirect() ? Copies.own(binding) : placed)
                .without(next.clusters())
                .clusters();
        Optional<Step> unsafe = isDirect() && !left.isEmpty() ? whyNotPurged(next, left) : Optional.empty();
        if (unsafe.isPresent()) {
            return unsafe.get();
        }
        BindingEditor editor = editor().unfence();
        next.clusters().forEach(cluster -> editor.letGo(cluster).cancel(cluster));
        left.forEach(cluster -> {
            if (isDirect()) {
                editor.bar(cluster);
            } else {
                editor.hold(cluster, placed.on(cluster));
            }
        });
        // New replicas get their full time, however long ago the move was decided.
        Move stored = move.with(
                Move.Progress.of(binding, stage, move.stage().isPlaced() ? move.since() : Optional.of(state.now())));
        if (move.goal().route() != Goal.Route.SCHEDULED) {
            editor.place(next)
                    .fence(Affinities.between(
                            binding,
                            binding.currentTerm(),
                            move.goal().position().affinity(),
                            state));
        }
        editor.place(next).record(stored);
        if (!isDirect()) {
            return Step.write(editor);
        }
        boolean replacesAll = !left.isEmpty() && !Copies.own(binding).hasAny(next.clusters());
        OldPods pods = new OldPods(pass, binding);
        if (replacesAll && pods.canBeWatched()) {
            editor.unfence()
                    .place(Placement.NOWHERE)
                    .fenceForAWhile(allClusters())
                    .record(move.with(new Move.Progress(
                            Move.Stage.STOPPING, move.since(), Copies.own(binding), Map.of(), pods.labels())));
        }
        new PreservedState(pass, binding, move).handOn(left, editor);
        return new Step.Write(
                editor.edited(),
                replacesAll && !pods.canBeWatched() ? List.of(new Cause.MayOverlap(left)) : List.of());
    }

    /** These copies are deleted before any other is made, so all that guards them is asked now. */
    private Optional<Step> whyNotPurged(Placement next, Set<String> left) {
        return VolumeGuard.check(pass, binding, next)
                .or(() -> Copies.own(binding).hasAny(next.clusters())
                        ? Optional.empty()
                        : new OldPods(pass, binding).obstacle())
                .or(() -> new PreservedState(pass, binding, move).obstacle(left, editor()));
    }

    /** A copy that is being deleted is still called Healthy, and would pass for the replacement. */
    private Optional<Cause> terminatingCopy(Placement next) {
        boolean anywhere = move.goal().route() == Goal.Route.SCHEDULED;
        return binding.terminatingCopies().stream()
                .filter(cluster ->
                        state.isReady(cluster) && (anywhere ? !state.isCordoned(cluster) : next.has(cluster)))
                .findFirst()
                .map(Cause.StillTerminating::new);
    }

    /** Leaves the binding with just the target's copies, and ends the move. */
    private Step release(Placement target) {
        Optional<Cause> unheld = dependencies.require(binding, move, placed);
        ReleaseRule rule = new ReleaseRule(pass, binding, move, target);
        Optional<Cause> objection = rule.objection().or(() -> new Companions(pass, binding, move).objection());
        if (objection.filter(why -> !(why instanceof Cause.Probing)).isPresent()) {
            return new Step.Wait(objection.get());
        }
        Hook hook = new Hook(
                Hook.Point.BEFORE_RELEASE,
                binding.id(),
                move.direction(),
                move.isGoingBack(),
                leaving(target),
                Set.copyOf(target.clusters()));
        boolean moves = !binding.servesOthers()
                && (move.isGoingBack()
                        ? Copies.own(binding).exceeds(target)
                        : target.exceeds(move.origin().placement())
                                && move.origin().placement().exceeds(target));
        Duration proof = binding.servesOthers() || (move.isGoingBack() && !moves)
                ? Duration.ZERO
                : pass.options().minReady();
        Optional<Cause> early = pass.timer("ready", move.id(), move.isGoingBack(), target).hasLasted(proof)
                ? objection
                : objection.or(() -> Optional.of(new Cause.Proving(proof)));
        if (early.isPresent()) {
            return new Step.Wait(early.get());
        }
        return VolumeGuard.check(pass, binding, target)
                .or(() -> moves ? call(hook) : Optional.empty())
                .or(() -> unheld.map(Step.Wait::new))
                .orElseGet(() -> finish(target, rule.remarks()));
    }

    /** The hook may shift traffic, so the move says that it was called before it is. */
    private Optional<Step> call(Hook hook) {
        return pass.options().hooks().contains(hook.point()) && move.releaseHook() != Move.ReleaseHook.CALLED
                ? Optional.of(Step.write(editor().record(move.with(Move.ReleaseHook.CALLED))))
                : pass.await(hook).map(Step.Wait::new);
    }

    /** The old copies of an object that serves others stay held, until {@link RetentionRules} has no reason for them. */
    Step finish(Placement target, List<Cause> remarks) {
        if (!placed.equals(target) && !isOnAffinity()) {
            return place(target, Move.Stage.RETURNING);
        }
        BindingEditor editor =
                editor().unfence().place(target).endMove().record(move.isGoingBack() ? move.atOrigin() : move.atGoal());
        target.clusters().forEach(cluster -> editor.letGo(cluster).cancel(cluster));
        Set<String> left = binding.servesOthers() ? Set.of() : leaving(target);
        Binding after = new Binding(
                editor.record(VolumeGuard.after(pass, binding, left, target)).edited());
        left.forEach(cluster -> RetentionRules.letGo(after, cluster, editor, state));
        Stream<Cause> unmanaged = binding.preservesResources() && !left.isEmpty()
                ? Stream.of(new Cause.LeftUnmanaged(left))
                : Stream.empty();
        return new Step.Write(
                editor.edited(), Stream.concat(remarks.stream(), unmanaged).toList());
    }

    private Set<String> leaving(Placement target) {
        return Stream.concat(
                        placed.clusters().stream(),
                        binding.tasks().stream()
                                .filter(task -> task.isFedctls() && task.isHeld() && !BindingEditor.isFence(task))
                                .map(EvictionTask::cluster))
                .filter(cluster -> !target.has(cluster) && (Copies.own(binding).has(cluster) || isDirect()))
                .collect(toCollection(TreeSet::new));
    }

    /**
     * Between the status and the spec, a run of the scheduler would jump to the earlier affinity with nothing held, or set the
     * status back. So it is first left nothing to choose: the copies of a binding that it would place anew are all held.
     */
    private Step fenceThenSwitch() {
        Placement kept = destinations.isRescheduled(placed) ? Placement.NOWHERE : placed;
        List<String> fence = kept.isEmpty()
                ? allClusters()
                : Affinities.between(
                        binding, binding.currentTerm(), move.goal().position().affinity(), state);
        if (placed.equals(kept)
                && fence.stream()
                        .allMatch(cluster ->
                                placed.has(cluster) || binding.taskOn(cluster).isPresent())) {
            return switchAffinity();
        }
        Optional<Cause> early =
                terminatingCopy(move.goal().placement()).or(() -> dependencies.require(binding, move, kept));
        if (early.isPresent()) {
            return new Step.Wait(early.get());
        }
        BindingEditor editor = editor().place(kept);
        placed.without(kept.clusters()).forEach(editor::hold);
        return Step.write(editor.fence(fence).record(move.at(Move.Stage.AFFINITY_SWITCHED, binding)));
    }

    private List<String> allClusters() {
        return state.clusters().stream().map(MemberCluster::name).toList();
    }

    private Step switchAffinity() {
        return new Step.Write(
                binding.resource()
                        .with(
                                TextNode.valueOf(move.goal().position().affinity()),
                                "status",
                                "schedulerObservingAffinityName"),
                List.of());
    }

    private boolean isOnAffinity() {
        return Affinities.indexOf(binding, move.goal().position().affinity())
                == Affinities.indexOf(binding, binding.currentTerm());
    }

    /** Whether two copies must never run at once. */
    private boolean isDirect() {
        return binding.purgesDirectly() && !binding.servesOthers();
    }

    private boolean mustStopFirst(Placement next) {
        return isDirect()
                && !placed.isEmpty()
                && !placed.hasAny(next.clusters())
                && new OldPods(pass, binding).canBeWatched();
    }

    private BindingEditor editor() {
        return new BindingEditor(binding, state);
    }
}
