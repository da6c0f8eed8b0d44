package io.fedctl.api.impact.internal.ocm;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Plays one change through for each Open Cluster Management Placement.
 *
 * @param clusters every cluster as it is after the change
 */
record OcmForecast(
        Map<String, Resource> clusters,
        OcmClusterSets sets,
        List<Change> changes,
        Map<String, List<Taint>> added,
        Instant now) {
    /** The clusters that are certain to be selected, and whether the controller has more to choose from. */
    private record Selection(Map<String, Integer> certain, boolean open) {}

    Optional<Prediction> predict(OcmPlacement placement) {
        boolean onChanged = placement.placement().keySet().stream().anyMatch(added::containsKey);
        List<String> opened = changes.stream()
                .filter(change ->
                        !placement.placement().containsKey(change.after().name()))
                .filter(change -> qualifies(placement, change.after()) && !qualifies(placement, change.before()))
                .map(change -> change.after().name())
                .toList();
        if (!onChanged && opened.isEmpty()) {
            return Optional.empty();
        }
        placement.requireWellFormed();
        Function<String, List<Taint>> taintsOf = name ->
                Optional.ofNullable(clusters.get(name)).map(Resource::taints).orElse(List.of());
        Departures departures = Departures.of(placement, taintsOf, now);
        Set<String> why = departures.why();
        Set<String> gone = new HashSet<>(departures.due().keySet());
        changes.stream()
                .filter(change -> placement
                                .placement()
                                .containsKey(change.after().name())
                        && !change.before().labels().equals(change.after().labels()))
                .filter(change ->
                        !placement.meetsPredicates(change.after()) || !sets.offer(change.after(), placement.resource()))
                .forEach(change -> {
                    gone.add(change.after().name());
                    why.add(change.after().name() + " no longer has the labels that it selects");
                });
        Selection soon = select(placement, gone, opened, why);
        Selection last = soon;
        Prediction.Later later = null;
        if (!departures.pending().isEmpty()) {
            gone.addAll(departures.pending().keySet());
            last = select(placement, gone, opened, why);
            later = departures.later(last.certain());
        }
        if (departures.isEmpty() && soon.open()) {
            return Optional.of(Predictions.inPlace(placement, Verdict.UNKNOWN, String.join("; ", why)));
        }
        if (departures.isEmpty() && soon.certain().equals(placement.placement())) {
            String reason = Departures.whyItStays(Departures.reaching(placement, added), Effect.NO_SELECT);
            return onChanged ? Optional.of(Predictions.inPlace(placement, Verdict.STAYS, reason)) : Optional.empty();
        }
        boolean stranded = !departures.isEmpty()
                && !last.open()
                && last.certain().size() < placement.wanted().orElse(1);
        if (stranded) {
            why.add(
                    last.certain().isEmpty()
                            ? "no other cluster qualifies"
                            : "fewer clusters qualify than its numberOfClusters");
        }
        List<String> policy = List.of(
                "placement/" + placement.id().name(), "-n", placement.id().namespace());
        return Optional.of(Predictions.of(
                placement,
                departures.due().keySet(),
                soon.certain(),
                later,
                stranded,
                why,
                departures.remedy(placement, policy, taintsOf, now)));
    }

    /** Incumbents stay. Without a number, every cluster that qualified before is among them already. */
    private Selection select(OcmPlacement placement, Set<String> gone, List<String> opened, Set<String> why) {
        Map<String, Integer> selected = new HashMap<>(placement.placement());
        selected.keySet().removeAll(gone);
        int vacancies = placement.wanted().orElse(Integer.MAX_VALUE) - selected.size();
        if (vacancies <= 0) {
            return new Selection(selected, false);
        }
        List<String> candidates = placement.wanted().isEmpty()
                ? opened
                : clusters.values().stream()
                        .filter(cluster ->
                                !placement.placement().containsKey(cluster.name()) && qualifies(placement, cluster))
                        .map(Resource::name)
                        .toList();
        if (candidates.size() > vacancies) {
            why.add(Words.count(vacancies, "more cluster") + " will be chosen by score, which is not modelled, among "
                    + Words.some(candidates));
            return new Selection(selected, true);
        }
        candidates.forEach(name -> selected.put(name, 0));
        if (!candidates.isEmpty()) {
            why.add(Words.some(candidates) + " can take it");
        }
        return new Selection(selected, false);
    }

    private boolean qualifies(OcmPlacement placement, Resource cluster) {
        return sets.offer(cluster, placement.resource()) && placement.admits(cluster, now);
    }
}
