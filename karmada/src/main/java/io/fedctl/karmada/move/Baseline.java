package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Readiness;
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
                    return Math.min(Math.max(1, copy.size()), copy.ready());
                }),
                clusters.stream()
                        .filter(cluster -> fallsShort(new Copy(binding, cluster)))
                        .collect(toSet()));
    }

    /** That of copies of which nothing is known, and which are therefore held to their full size. */
    static Baseline assumed(Placement placement) {
        return new Baseline(placement, Set.of());
    }

    Baseline alsoUnready(Set<String> clusters) {
        return new Baseline(
                ready, Stream.concat(unready.stream(), clusters.stream()).collect(toSet()));
    }

    /** The better of this, and how the binding runs where it is placed now. */
    Baseline orAsPlaced(Binding binding) {
        Baseline now = of(binding, binding.placed().clusters());
        return now.ready().total() > ready.total() ? now : this;
    }

    /** A workload that has not reported gets the benefit of the doubt, so its replacement has to run. */
    private static boolean fallsShort(Copy copy) {
        return copy.status().isReported()
                ? Readiness.of(copy).shortfall(copy.size()).isPresent()
                : copy.binding().servesOthers();
    }
}
