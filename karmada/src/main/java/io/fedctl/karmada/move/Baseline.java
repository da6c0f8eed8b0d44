package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.BatchStatus;
import io.fedctl.karmada.model.Binding;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How well a workload ran when its move was decided. The move must leave it no worse.
 *
 * @param ready the ready replicas of each copy
 * @param unready the clusters where it fell short
 */
record Baseline(Placement ready, Set<String> unready) {
    static Baseline of(Binding binding, Set<String> clusters) {
        return new Baseline(
                Placement.of(clusters, cluster -> {
                    Copy copy = new Copy(binding, cluster);
                    return Math.min(Math.max(1, copy.size()), ready(copy));
                }),
                clusters.stream()
                        .filter(cluster -> fallsShort(new Copy(binding, cluster)))
                        .collect(toSet()));
    }

    /** That of copies of which nothing is known, and which are therefore held to their full size. */
    static Baseline assumed(Placement placement) {
        return new Baseline(placement, Set.of());
    }

    /** As {@link Copy#ready}, but a Job counts only its Pods. */
    static int ready(Copy copy) {
        BatchStatus job = copy.binding().batchStatusOn(copy.cluster());
        return copy.binding().isJob() && !job.isFinished() ? job.pods() : copy.ready();
    }

    Baseline alsoUnready(Set<String> clusters) {
        return new Baseline(
                ready, Stream.concat(unready.stream(), clusters.stream()).collect(toSet()));
    }

    /** A workload that has not reported gets the benefit of the doubt, so its replacement has to run. */
    private static boolean fallsShort(Copy copy) {
        Binding binding = copy.binding();
        if (!copy.status().isReported()) {
            return binding.servesOthers();
        }
        return copy.shortfall(copy.size()).isPresent()
                || (binding.isJob()
                        && copy.shortfall(binding.batchStatusOn(copy.cluster()), copy.size())
                                .isPresent());
    }
}
