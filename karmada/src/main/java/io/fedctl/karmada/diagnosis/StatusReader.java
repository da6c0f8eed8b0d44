package io.fedctl.karmada.diagnosis;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.impact.Usage;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.SupersededClaims;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.Capacity;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.RetentionRules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out the {@link Status} of some clusters. */
public final class StatusReader {
    private StatusReader() {}

    /**
     * Looks at the selected clusters.
     *
     * @param works those for a cluster, or empty if they cannot be read; asked only where old copies may linger
     */
    public static Status read(
            Inventory inventory,
            Instant now,
            Predicate<String> selected,
            Function<String, Optional<List<Resource>>> works) {
        CachedLister fleet = new CachedLister(inventory);
        FleetState state = FleetState.of(fleet, now);
        RetentionRules retention = new RetentionRules(state);
        DrainAdvice drains = new DrainAdvice(fleet, state);
        StayingCopies stays = new StayingCopies(state, retention, new SupersededClaims(state));
        Map<String, List<Binding>> residents = new HashMap<>();
        Map<String, Integer> away = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        List<Binding> seen = new ArrayList<>();
        List<Status.Stay> staying = new ArrayList<>();
        for (Binding binding : state.bindings()) {
            Set<String> whereabouts = binding.whereabouts();
            whereabouts.forEach(name ->
                    residents.computeIfAbsent(name, unused -> new ArrayList<>()).add(binding));
            MovedFrom.of(binding).left().stream()
                    .filter(name -> !whereabouts.contains(name))
                    .forEach(name -> away.merge(name, 1, Integer::sum));
            if (whereabouts.stream().anyMatch(selected)) {
                seen.add(binding);
            }
            stays.leftVolumes(binding, selected).forEach(staying::add);
            new WorkloadProblems(binding, state, retention, drains)
                    .find().stream()
                            .filter(problem -> problem.clusters().isEmpty()
                                    || problem.clusters().stream().anyMatch(selected))
                            .forEach(problems::add);
        }
        boolean evicts = isEvicting(state);
        List<Status.Member> members = new ArrayList<>();

        List<String> unseen = new ArrayList<>();
        RollProblems rolls = new RollProblems(state, selected);
        List<MemberCluster> chosen = state.clusters().stream()
                .filter(each -> selected.test(each.name()))
                .toList();
        for (MemberCluster cluster : chosen) {
            String name = cluster.name();
            List<Binding> there = residents.getOrDefault(name, List.of());
            members.add(member(cluster, there.size(), away.getOrDefault(name, 0)));
            there.forEach(binding -> stays.on(cluster, binding).ifPresent(staying::add));
            ClusterProblems own = new ClusterProblems(cluster, there, state, drains);
            problemsOf(own, rolls, evicts).forEach(problems::add);
            Optional<List<Resource>> sent =
                    own.mayHaveOldCopies() || away.containsKey(name) ? works.apply(name) : Optional.empty();
            sent.ifPresent(all -> own.leftBehind(all).forEach(problems::add));
            if (sent.isEmpty() && !cluster.isReady()) {
                unseen.add(name);
            }
        }
        CopyProblems.strayFences(fleet, state)
                .filter(problem -> problem.clusters().stream().anyMatch(selected))
                .forEach(problems::add);

        problems.replaceAll(rolls::deferring);
        rolls.problems().forEach(problems::add);
        problems.sort(comparing(Problem::type));
        return new Status(
                state.version().ifKnown(),
                members,
                seen.size(),
                problems,
                staying,
                Stream.concat(switchedOff(chosen), caveats(unseen)).toList(),
                now,
                oldestMove(seen),
                rolls.summaries());
    }

    private static boolean isEvicting(FleetState state) {
        return state.bindings().stream()
                .flatMap(binding -> binding.tasks().stream())
                .anyMatch(task -> task.producer().equals(EvictionTask.TAINT_MANAGER));
    }

    private static Stream<Problem> problemsOf(ClusterProblems own, RollProblems rolls, boolean evicts) {
        return Stream.of(
                        own.unready().stream(),
                        own.operation(rolls).stream(),
                        own.expiredTaints(),
                        own.unreadableNotes(),
                        own.leftDrained().stream(),
                        own.switchedOff().stream(),
                        own.evictionOff().filter(problem -> !evicts).stream())
                .flatMap(found -> found);
    }

    private static Status.Member member(MemberCluster cluster, int workloads, int away) {
        return new Status.Member(
                cluster.name(),
                cluster.isReady(),
                cluster.isCordoned(),
                cluster.resource().taints(),
                workloads,
                away,
                usage(cluster.capacity()));
    }

    private static Stream<String> switchedOff(List<MemberCluster> clusters) {
        return clusters.stream()
                .filter(cluster -> cluster.isCordoned()
                        && TrafficState.of(cluster.resource())
                                .filter(not(TrafficState::on))
                                .isPresent())
                .map(cluster -> "The traffic of " + cluster.name()
                        + " is switched off, until a restore with --traffic switches it on.");
    }

    private static Stream<String> caveats(List<String> unseen) {
        return unseen.isEmpty()
                ? Stream.empty()
                : Stream.of(
                        "Karmada's Works cannot be read, so old copies on " + Words.some(unseen) + " are not seen.");
    }

    private static SortedMap<String, Usage> usage(Capacity capacity) {
        SortedMap<String, Usage> usage = new TreeMap<>();
        Status.RESOURCES.stream()
                .filter(resource -> capacity.allocatable(resource).signum() > 0)
                .forEach(resource ->
                        usage.put(resource, new Usage(capacity.requested(resource), capacity.allocatable(resource))));
        return usage;
    }

    private static Optional<Instant> oldestMove(List<Binding> bindings) {
        return bindings.stream()
                .flatMap(binding -> Move.of(binding).flatMap(Move::since).stream())
                .min(Instant::compareTo);
    }
}
