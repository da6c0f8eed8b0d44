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
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.Capacity;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovePolicy;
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
        SupersededClaims superseded = new SupersededClaims(state);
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
            leftVolumes(binding, state, selected).forEach(staying::add);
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
        for (MemberCluster cluster : chosen(state, selected)) {
            String name = cluster.name();
            List<Binding> there = residents.getOrDefault(name, List.of());
            members.add(member(cluster, there.size(), away.getOrDefault(name, 0)));
            there.forEach(binding -> whyStaying(binding, cluster, retention)
                    .ifPresent(why -> staying.add(new Status.Stay(binding.id(), name, why.text()))));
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
        staying.replaceAll(stay -> state.binding(Binding.key(stay.workload()))
                .flatMap(binding -> superseded.newestOf(binding, stay.cluster()))
                .map(newest -> new Status.Stay(stay.workload(), stay.cluster(), new Cause.Superseded(newest).text()))
                .orElse(stay));
        problems.replaceAll(rolls::deferring);
        rolls.problems().forEach(problems::add);
        problems.sort(comparing(Problem::type));
        return new Status(
                knownVersion(state),
                members,
                seen.size(),
                problems,
                staying,
                Stream.concat(switchedOff(chosen(state, selected)), caveats(unseen).stream())
                        .toList(),
                now,
                oldestMove(seen),
                rolls.summaries());
    }

    private static boolean isEvicting(FleetState state) {
        return state.bindings().stream()
                .flatMap(binding -> binding.tasks().stream())
                .anyMatch(task -> task.producer().equals(EvictionTask.TAINT_MANAGER));
    }

    private static Optional<String> knownVersion(FleetState state) {
        return Optional.of(state.version())
                .filter(version -> !version.assumed())
                .map(Object::toString);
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

    private static List<String> caveats(List<String> unseen) {
        return unseen.isEmpty()
                ? List.of()
                : List.of("Karmada's Works cannot be read, so old copies on " + Words.some(unseen) + " are not seen.");
    }

    private static Optional<Cause> whyStaying(Binding binding, MemberCluster cluster, RetentionRules retention) {
        return MovePolicy.whyNeverMoved(binding)
                .filter(why -> cluster.isCordoned())
                .or(() -> retention.whyStaying(binding, cluster.name()));
    }

    /** One that the member shows to be gone is left out. A drain by an earlier release recorded only where it had been. */
    private static Stream<Status.Stay> leftVolumes(Binding binding, FleetState state, Predicate<String> selected) {
        if (!VolumeGuard.arePossible(binding)) {
            return Stream.empty();
        }
        Function<String, VolumeGuard> on =
                cluster -> new VolumeGuard(binding, cluster, true, new Manifests(state.reader(), false));
        SortedMap<String, List<String>> left =
                new TreeMap<>(LeftVolumes.of(binding).byCluster());
        MovedFrom.of(binding)
                .left()
                .forEach(cluster -> left.computeIfAbsent(
                        cluster, unused -> on.apply(cluster).outlivingIt()));
        return left.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty()
                        && selected.test(each.getKey())
                        && state.cluster(each.getKey()).isPresent()
                        && !binding.whereabouts().contains(each.getKey()))
                .filter(each -> on.apply(each.getKey()).inMember().match(claims -> true, () -> false, failure -> true))
                .map(each ->
                        new Status.Stay(binding.id(), each.getKey(), new Cause.LeftVolumes(each.getValue()).text()));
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

    private static List<MemberCluster> chosen(FleetState state, Predicate<String> selected) {
        return state.clusters().stream()
                .filter(each -> selected.test(each.name()))
                .toList();
    }
}
