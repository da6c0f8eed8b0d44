package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.scheduler.Webster;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Whether, and to which placement, one workload comes back. Its policy is asked again, as the clusters may have changed. */
record RestoreTarget(Binding binding, MovePolicy policy, RestoreOperation operation, FleetState state) {
    Intent intent() {
        if (binding.onlyFollows() || binding.resource().isTerminating()) {
            return Intent.NONE;
        }
        MovedFrom noted = MovedFrom.of(binding);
        if (noted.hasLeft(operation.clusters())) {
            return by(noted);
        }
        return evicted()
                .or(this::onFallback)
                .map(departure -> by(noted.and(departure)))
                .filter(not(Intent.Tidy.class::isInstance))
                .orElse(Intent.NONE);
    }

    private Intent by(MovedFrom record) {
        Set<String> restored = operation.clusters();
        MovedFrom.Departure own = record.departures().stream()
                .filter(each -> !Collections.disjoint(each.left(), restored))
                .findFirst()
                .orElseThrow();
        List<String> wanted =
                own.left().stream().filter(restored::contains).sorted().toList();
        if (policy.behaviour() instanceof MovePolicy.StaysPut stays) {
            return forget(
                    stays.why() instanceof Cause.Finished ? new Cause.FinishedAway() : new Cause.DividedJobAway());
        }
        Destinations destinations = new Destinations(binding, state);
        Optional<Cause> obstacle = binding.whySkipped()
                .<Cause>map(Cause.NoPlacement::new)
                .or(() -> wanted.stream()
                                .allMatch(cluster ->
                                        destinations.obstacle(cluster, 0, false).isPresent())
                        ? destinations.obstacle(wanted.get(0), 0, false)
                        : Optional.empty());
        if (obstacle.isPresent()) {
            return new Intent.Blocked(obstacle.get());
        }
        // An earlier placement counts too, once every cluster that it left then is back.
        MovedFrom.Departure home = record.departures().stream()
                .filter(each -> each.equals(own)
                        || (restored.containsAll(each.left())
                                && each.home().placement().hasAny(wanted)))
                .findFirst()
                .orElseThrow();
        Destinations.Found found = destinations.towards(home.home(), Set.of(), Set.of());
        if (found instanceof Destinations.Hindered hindered) {
            boolean selected = wanted.stream()
                    .flatMap(name -> state.cluster(name).stream())
                    .anyMatch(cluster -> Affinities.terms(binding).stream().anyMatch(term -> term.selects(cluster)));
            return selected ? new Intent.Blocked(hindered.why()) : forget(new Cause.Unwanted(wanted));
        }
        Goal goal = ((Destinations.Reachable) found).goal();
        if (!goal.placement().hasAny(wanted)) {
            return forget(new Cause.Unwanted(wanted));
        }
        Set<String> filled = goal.placement().where(restored::contains).clusters();
        // A cluster that cannot take it yet stays on record, so that the restore says so, and a later one fills it.
        Set<String> settled = restored.stream()
                .filter(cluster -> filled.contains(cluster)
                        || destinations.obstacle(cluster, 0, false).isEmpty())
                .collect(toSet());
        MovedFrom atHome = (goal.position().equals(home.home()) ? record.before(home) : record).without(settled);
        return new Intent.Start(() -> new Proposal(
                Move.Direction.RESTORE,
                filled,
                origin(wanted, destinations),
                goal,
                record,
                atHome,
                home.unready(),
                why(home, goal.position(), wanted)));
    }

    /** The scheduler brings a duplicated copy home as soon as the cluster opens. If it does not run there, it must go again. */
    private Position origin(List<String> wanted, Destinations destinations) {
        Position now = Position.of(binding, state);
        Placement away = now.placement().without(wanted);
        return destinations.isDivided() || away.isEmpty() ? now : Position.of(binding, away, now.affinity());
    }

    private Cause why(MovedFrom.Departure home, Position goal, List<String> wanted) {
        if (goal.equals(home.home())) {
            return new Cause.Returns(home.run());
        }
        if (!goal.affinity().equals(binding.currentTerm())) {
            return new Cause.ReturnsToAffinity(Words.quote(goal.affinity()));
        }
        return goal.placement().equals(home.home().placement())
                ? new Cause.ReturnsAfterEviction()
                : new Cause.DividedAnew(wanted);
    }

    private Intent forget(Cause why) {
        return Intent.forget(binding, operation.clusters(), state, List.of(why));
    }

    /** Karmada's own eviction leaves no record but the history's, and its task while that lasts. */
    private Optional<MovedFrom.Departure> evicted() {
        Position was = operation.remembered().get(binding.key());
        if (was == null && binding.tasks().isEmpty()) {
            return Optional.empty();
        }
        Placement evicting = Placement.of(binding.tasks().stream()
                .filter(task -> operation.clusters().contains(task.cluster())
                        && task.producer().equals(EvictionTask.TAINT_MANAGER))
                .collect(toMap(EvictionTask::cluster, EvictionTask::replicas, Math::max)));
        if (was == null && evicting.isEmpty()) {
            return Optional.empty();
        }
        Position home = was != null && was.placement().clusters().containsAll(evicting.clusters())
                ? was
                : Position.bare(withRoomFor(evicting));
        return departure(
                home,
                home.placement()
                        .without(binding.placed().clusters())
                        .where(operation.clusters()::contains)
                        .clusters());
    }

    /** The evicted copies as they still run, and the rest of the replicas where they are now, in proportion. */
    private Placement withRoomFor(Placement evicting) {
        Placement placed = binding.placed();
        long rest = binding.replicas() - evicting.total();
        if (rest <= 0 || placed.isEmpty()) {
            return evicting;
        }
        Map<String, Long> weights =
                placed.clusters().stream().collect(toMap(name -> name, name -> (long) placed.on(name)));
        Placement shares = Placement.of(Webster.divide((int) rest, weights, ""));
        Placement home = evicting.with(shares.clusters(), shares::on);
        return home.where(cluster -> home.on(cluster) > 0);
    }

    /** A workload on a later affinity belongs on an earlier one, however it got there. */
    private Optional<MovedFrom.Departure> onFallback() {
        if (binding.currentTerm().isEmpty()) {
            return Optional.empty();
        }
        return departure(
                Position.bare(Placement.NOWHERE),
                Affinities.terms(binding).stream()
                        .limit(Affinities.indexOf(binding, Affinities.inForce(binding, state)))
                        .map(term -> term.tiers().get(0))
                        .flatMap(affinity -> operation.clusters().stream()
                                .filter(name -> state.cluster(name)
                                        .filter(affinity::matches)
                                        .isPresent()))
                        .filter(name -> !binding.placed().has(name))
                        .collect(toSet()));
    }

    private Optional<MovedFrom.Departure> departure(Position home, Set<String> left) {
        return left.isEmpty() ? Optional.empty() : Optional.of(new MovedFrom.Departure(home, left, Set.of(), ""));
    }
}
