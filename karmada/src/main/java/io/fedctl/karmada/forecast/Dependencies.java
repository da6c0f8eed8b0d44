package io.fedctl.karmada.forecast;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Requirer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** ConfigMaps, Secrets and volume claims are wherever a workload that needs them is, besides their own placement. */
final class Dependencies {
    private Dependencies() {}

    /**
     * What becomes of a dependency.
     *
     * @param predictions by binding key: those of its workloads, and that of its own placement
     * @param touched whether it is to be listed even if it stays
     */
    static Optional<Prediction> follow(Binding dependency, Map<String, Prediction> predictions, boolean touched) {
        Prediction own = predictions.get(dependency.key());
        List<Prediction> workloads = dependency.requirers().stream()
                .map(each -> predictions.get(each.key()))
                .filter(Objects::nonNull)
                .toList();
        List<Prediction> all =
                Stream.concat(Stream.ofNullable(own), workloads.stream()).toList();
        Placement soon = placement(dependency, predictions, Prediction::after);
        Placement last = placement(dependency, predictions, Prediction::finalPlacement);
        List<Workload.Id> moving = workloads.stream()
                .filter(each -> each.verdict() != Verdict.STAYS || !each.after().equals(each.before()))
                .map(Prediction::workload)
                .toList();
        String follows = "follows " + Words.some(moving);
        if (all.stream().anyMatch(each -> each.verdict() == Verdict.UNKNOWN)) {
            return Optional.of(Prediction.inPlace(
                    dependency,
                    Verdict.UNKNOWN,
                    own != null && own.verdict() == Verdict.UNKNOWN ? own.why() : follows));
        }
        if (soon.equals(dependency.placement()) && last.equals(soon)) {
            String needing = Words.some(
                    workloads.isEmpty()
                            ? dependency.requirers().stream().map(Requirer::key).toList()
                            : workloads.stream().map(Prediction::workload).toList());
            return touched
                    ? Optional.of(Prediction.inPlace(dependency, Verdict.STAYS, "still required by " + needing))
                    : Optional.empty();
        }
        List<String> evicted = gone(all.stream().flatMap(each -> each.evictedFrom().stream()), soon);
        List<Prediction.Later> laters =
                all.stream().map(Prediction::later).filter(Objects::nonNull).toList();
        List<String> evictedLater = gone(laters.stream().flatMap(each -> each.evictedFrom().stream()), last);
        Prediction.Later later = evictedLater.isEmpty()
                ? null
                : new Prediction.Later(
                        laters.stream()
                                .map(Prediction.Later::at)
                                .min(Instant::compareTo)
                                .orElseThrow(),
                        evictedLater,
                        last);
        List<String> why = new ArrayList<>(moving.isEmpty() ? List.of() : List.of(follows));
        if (own != null && own.verdict() != Verdict.STAYS) {
            why.add(own.why());
        }
        return Optional.of(Prediction.of(
                dependency.id(),
                dependency.placement(),
                evicted,
                soon,
                later,
                own != null && own.stranded() && last.isEmpty(),
                why,
                own == null ? List.of() : own.remedy()));
    }

    private static Placement placement(
            Binding dependency, Map<String, Prediction> predictions, Function<Prediction, Placement> when) {
        List<String> needed = dependency.requirers().stream()
                .flatMap(requirer -> Optional.ofNullable(predictions.get(requirer.key()))
                        .map(when.andThen(Placement::clusters))
                        .orElse(requirer.clusters())
                        .stream())
                .toList();
        return Optional.ofNullable(predictions.get(dependency.key()))
                .map(when)
                .orElse(dependency.placed())
                .with(needed, cluster -> 0);
    }

    private static List<String> gone(Stream<String> clusters, Placement placement) {
        return clusters.filter(not(placement::has)).distinct().sorted().toList();
    }
}
