package io.fedctl.api.impact.internal.karmada;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Plays one change through, a binding at a time: evict, reschedule, and again when tolerations run out. */
final class KarmadaForecast {
    private final Map<String, MemberCluster> before = new TreeMap<>();
    private final Map<String, MemberCluster> after = new TreeMap<>();
    /** The old and new state of the clusters whose change wakes the scheduler. */
    private final List<MemberCluster> waking = new ArrayList<>();

    private final Map<String, List<Taint>> added;
    private final Instant now;

    KarmadaForecast(List<Resource> clusters, List<Change> changes, Instant now) {
        this.added = Departures.addedTaints(changes);
        this.now = now;
        clusters.forEach(cluster -> before.put(cluster.name(), new MemberCluster(new Cluster(cluster))));
        after.putAll(before);
        for (Change change : changes) {
            MemberCluster old = new MemberCluster(new Cluster(change.before()));
            MemberCluster fresh = new MemberCluster(new Cluster(change.after()));
            before.put(old.name(), old);
            after.put(fresh.name(), fresh);
            if (!old.taints().equals(fresh.taints()) || !old.labels().equals(fresh.labels())) {
                waking.addAll(List.of(old, fresh));
            }
        }
    }

    /** Empty if the binding is on no changed cluster and the change makes no difference to it. */
    Optional<Prediction> predict(Binding binding) {
        boolean onChanged = binding.placement().keySet().stream().anyMatch(added::containsKey);

        Optional<Prediction> prediction = NotModelledException.orUnknown(binding, () -> {
            Prediction with = play(binding, after, waking);
            boolean differs =
                    onChanged || (with.verdict() != Verdict.STAYS && !sameFate(with, play(binding, before, List.of())));
            return differs ? Optional.of(with) : Optional.empty();
        });
        return prediction.filter(each -> onChanged || each.verdict() != Verdict.UNKNOWN || mayAttract());
    }

    /** Whether the change could draw a binding that cannot be modelled onto a cluster where it is not now. */
    private boolean mayAttract() {
        return added.keySet().stream().anyMatch(name -> {
            MemberCluster old = requireNonNull(before.get(name));
            MemberCluster fresh = requireNonNull(after.get(name));
            return !old.labels().equals(fresh.labels())
                    || !old.taints().stream().allMatch(taint -> taint.isAmong(fresh.taints()));
        });
    }

    private Prediction play(Binding binding, Map<String, MemberCluster> clusters, List<MemberCluster> woken) {
        Function<String, List<Taint>> taintsOf = name -> Optional.ofNullable(clusters.get(name))
                .map(MemberCluster::taints)
                .orElse(List.of());
        Departures departures = Departures.of(binding, taintsOf, now);
        Set<String> why = departures.why();
        Rescheduling course = new Rescheduling(binding, clusters, why);
        if (departures.due().isEmpty()) {
            course.wake(woken);
        } else {
            course.evict(departures.due().keySet());
        }
        Map<String, Integer> soon = course.placement();
        departures.pending().keySet().retainAll(soon.keySet());
        Prediction.Later later = null;
        if (!departures.pending().isEmpty()) {
            // The scheduler ignores time limits, so it may pick another cluster whose taint has outlasted the
            // toleration.
            for (Set<String> next = departures.pending().keySet();
                    !next.isEmpty();
                    next = evicting(binding, course.placement(), taintsOf)) {
                course.evict(next);
            }
            later = departures.later(course.placement());
        } else if (!soon.equals(binding.placement())) {
            evicting(binding, soon, taintsOf)
                    .forEach(name -> why.add(name + " will evict it in turn, when its toleration there runs out"));
        }
        if (departures.isEmpty() && soon.equals(binding.placement())) {
            return Predictions.inPlace(binding, Verdict.STAYS, whyItStays(binding));
        }
        List<String> remedy = departures.remedy(binding, binding.policyArguments(), taintsOf, now);
        return Predictions.of(binding, departures.due().keySet(), soon, later, course.isStranded(), why, remedy);
    }

    /** The clusters of a placement whose taints the binding does not tolerate for good. */
    private Set<String> evicting(
            Binding binding, Map<String, Integer> placement, Function<String, List<Taint>> taintsOf) {
        return placement.keySet().stream()
                .filter(name -> binding.eviction(taintsOf.apply(name), now).isPresent())
                .collect(toCollection(TreeSet::new));
    }

    private String whyItStays(Binding binding) {
        return binding.isEvictable()
                ? Departures.whyItStays(Departures.reaching(binding, added), Effect.NO_EXECUTE)
                : "it has no applied-placement annotation, so Karmada never evicts it";
    }

    private static boolean sameFate(Prediction a, Prediction b) {
        return a.after().equals(b.after())
                && a.finalPlacement().equals(b.finalPlacement())
                && a.stranded() == b.stranded();
    }
}
