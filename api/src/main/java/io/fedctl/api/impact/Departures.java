package io.fedctl.api.impact;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.edit.Change;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The clusters that one workload must leave, split into those it leaves at once and those it leaves later. */
public record Departures(SortedMap<String, Eviction> due, SortedMap<String, Eviction> pending) {

    /** The departures that a workload would face on these clusters. */
    public static Departures of(
            Workload workload, Set<String> clusters, Function<String, List<Taint>> taintsOf, Instant now) {
        Departures departures = new Departures(new TreeMap<>(), new TreeMap<>());
        for (String cluster : clusters) {
            List<Taint> taints = taintsOf.apply(cluster);
            if (!taints.isEmpty()) {
                workload.eviction(taints, now)
                        .ifPresent(eviction ->
                                (eviction.isDue(now) ? departures.due : departures.pending).put(cluster, eviction));
            }
        }
        return departures;
    }

    public boolean isEmpty() {
        return due.isEmpty() && pending.isEmpty();
    }

    public SortedSet<String> clusters() {
        SortedSet<String> clusters = new TreeSet<>(due.keySet());
        clusters.addAll(pending.keySet());
        return clusters;
    }

    public Optional<Eviction> from(String cluster) {
        return Optional.ofNullable(due.getOrDefault(cluster, pending.get(cluster)));
    }

    public Stream<Eviction> all() {
        return Stream.concat(due.values().stream(), pending.values().stream());
    }

    /** The reasons, as a set that more can be added to. */
    public Set<String> why() {
        return isEmpty() ? new LinkedHashSet<>() : all().map(Eviction::why).collect(toCollection(LinkedHashSet::new));
    }

    /** The pending evictions, which must not be none, and the placement that they lead to. */
    public Prediction.Later later(Placement after) {
        return new Prediction.Later(
                Eviction.earliest(pending.values().stream()).orElseThrow().at(), List.copyOf(pending.keySet()), after);
    }

    /** The {@code tolerate} command for a policy that would keep the workload on all these clusters. */
    public List<String> remedy(
            Workload workload, List<String> policy, Function<String, List<Taint>> taintsOf, Instant now) {
        if (isEmpty() || policy.isEmpty()) {
            return List.of();
        }
        Stream<String> tolerations = Stream.concat(due.keySet().stream(), pending.keySet().stream())
                .flatMap(cluster -> taintsOf.apply(cluster).stream())
                .filter(taint -> workload.eviction(List.of(taint), now).isPresent())
                .map(Taint::toString)
                .distinct();
        return Stream.of(Stream.of("tolerate"), policy.stream(), tolerations)
                .flatMap(words -> words)
                .toList();
    }

    /** Why a workload stays under the taints that a change adds. */
    public static String whyItStays(Collection<Taint> added, Effect evicting) {
        List<Taint> tolerated = added.stream()
                .filter(taint -> taint.effect().equals(evicting))
                .map(Taint::untimed)
                .distinct()
                .toList();
        if (!tolerated.isEmpty()) {
            return "tolerates " + Words.some(tolerated);
        }
        return added.isEmpty()
                ? "nothing evicts it"
                : added.iterator().next() + " does not evict what is already placed";
    }

    /** The taints that changes add, by the name of the changed object. Every changed object has an entry. */
    public static Map<String, List<Taint>> addedTaints(List<Change> changes) {
        Map<String, List<Taint>> added = new TreeMap<>();
        for (Change change : changes) {
            List<Taint> before = change.before().taints();
            added.put(
                    change.after().name(),
                    change.after().taints().stream()
                            .filter(taint -> !taint.isAmong(before))
                            .toList());
        }
        return added;
    }

    /** The added taints on the objects where a workload is placed. */
    public static List<Taint> reaching(Workload workload, Map<String, List<Taint>> added) {
        return workload.placement().clusters().stream()
                .flatMap(name -> added.getOrDefault(name, List.of()).stream())
                .toList();
    }
}
