package io.fedctl.api.internal.karmada.diagnosis;

import static java.util.Comparator.comparing;

import io.fedctl.api.impact.internal.common.Quantities;
import io.fedctl.api.impact.internal.common.Usage;
import io.fedctl.api.internal.karmada.migration.MovedFrom;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Capacity;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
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

/**
 * The state of some clusters, and what is wrong on them.
 *
 * @param workloads how many are on them, each counted once
 * @param problems the worst first
 * @param caveats what could not be seen
 * @param time when the fleet was read
 * @param oldestMove when the oldest unfinished move began
 */
public record Status(
        KarmadaVersion version,
        List<Member> clusters,
        int workloads,
        List<Problem> problems,
        List<String> caveats,
        Instant time,
        Optional<Instant> oldestMove) {
    /**
     * One cluster.
     *
     * @param away how many workloads a drain has moved off it that no restore has brought back
     * @param usage by resource, for those of CPU and memory that it reports
     */
    public record Member(
            String name,
            boolean ready,
            boolean cordoned,
            List<Taint> taints,
            int workloads,
            int away,
            SortedMap<String, Usage> usage) {}

    public static final List<String> RESOURCES = List.of(Quantities.CPU, "memory");

    /**
     * Looks at the selected clusters.
     *
     * @param works those for a cluster, or empty if they cannot be read; asked only for one that is down
     */
    public static Status of(
            Survey survey, Predicate<String> selected, Function<String, Optional<List<Resource>>> works) {
        Map<String, List<Binding>> residents = new HashMap<>();
        Map<String, Integer> away = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        int workloads = 0;
        boolean evicts = false;
        for (Binding binding : survey.scene().bindings()) {
            Set<String> whereabouts = binding.whereabouts();
            whereabouts.forEach(name ->
                    residents.computeIfAbsent(name, unused -> new ArrayList<>()).add(binding));
            MovedFrom.of(binding).left().stream()
                    .filter(name -> !whereabouts.contains(name))
                    .forEach(name -> away.merge(name, 1, Integer::sum));
            workloads += whereabouts.stream().anyMatch(selected) ? 1 : 0;
            evicts |= binding.tasks().stream().anyMatch(task -> task.producer().equals(EvictionTask.TAINT_MANAGER));
            new WorkloadProblems(binding, survey)
                    .find().stream()
                            .filter(problem -> problem.clusters().isEmpty()
                                    || problem.clusters().stream().anyMatch(selected))
                            .forEach(problems::add);
        }
        List<Member> members = new ArrayList<>();
        List<String> unseen = new ArrayList<>();
        for (MemberCluster cluster : survey.clusters()) {
            String name = cluster.name();
            if (!selected.test(name)) {
                continue;
            }
            List<Binding> there = residents.getOrDefault(name, List.of());
            members.add(new Member(
                    name,
                    cluster.isReady(),
                    cluster.isCordoned(),
                    survey.objectOf(cluster).taints(),
                    there.size(),
                    away.getOrDefault(name, 0),
                    usage(cluster.capacity())));
            ClusterProblems own = new ClusterProblems(cluster, there, survey);
            own.unready().ifPresent(problems::add);
            own.expiredTaints().forEach(problems::add);
            own.unreadableNotes().forEach(problems::add);
            if (!evicts) {
                own.evictionOff().ifPresent(problems::add);
            }
            if (!cluster.isReady()) {
                works.apply(name)
                        .ifPresentOrElse(all -> own.leftBehind(all).forEach(problems::add), () -> unseen.add(name));
            }
        }
        problems.sort(comparing(Problem::type));
        return new Status(
                survey.version(),
                members,
                workloads,
                problems,
                unseen.isEmpty()
                        ? List.of()
                        : List.of("Karmada's Works cannot be read, so old copies on " + Words.some(unseen)
                                + " are not seen."),
                survey.scene().now(),
                Optional.empty());
    }

    private static SortedMap<String, Usage> usage(Capacity capacity) {
        SortedMap<String, Usage> usage = new TreeMap<>();
        RESOURCES.stream()
                .filter(resource -> capacity.allocatable(resource).signum() > 0)
                .forEach(resource ->
                        usage.put(resource, new Usage(capacity.requested(resource), capacity.allocatable(resource))));
        return usage;
    }
}
