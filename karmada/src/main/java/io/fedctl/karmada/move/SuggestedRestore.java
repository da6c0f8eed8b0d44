package io.fedctl.karmada.move;

import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.TrafficState;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The restore that a message suggests, with the flags without which it would be refused. */
public record SuggestedRestore(Collection<String> clusters, boolean copyData, boolean traffic) {

    public static SuggestedRestore of(Collection<String> clusters, FleetState state) {
        return new SuggestedRestore(
                clusters,
                state.markedBindings().stream().anyMatch(binding -> needsItsData(binding, Set.copyOf(clusters))),
                clusters.stream()
                        .flatMap(name -> state.cluster(name).stream())
                        .flatMap(cluster -> TrafficState.of(cluster.resource()).stream())
                        .anyMatch(now -> !now.isSettled(true)));
    }

    public static SuggestedRestore of(String cluster, FleetState state) {
        return of(List.of(cluster), state);
    }

    /** Whether its newest data has left the clusters, by a move that has ended or is under way. */
    private static boolean needsItsData(Binding binding, Set<String> clusters) {
        return VolumeLineage.of(binding).superseded().stream().anyMatch(claim -> clusters.contains(claim.cluster()))
                && (MovedFrom.of(binding).hasLeft(clusters)
                        || Move.of(binding)
                                .filter(move -> move.isAbout(clusters))
                                .isPresent());
    }

    public SuggestedRestore withData() {
        return new SuggestedRestore(clusters, true, traffic);
    }

    public SuggestedRestore withTraffic() {
        return new SuggestedRestore(clusters, copyData, true);
    }

    /** A user's command is never stored, so it has a placeholder for that. */
    @Override
    public String toString() {
        return "fedctl restore " + Words.shell(List.copyOf(new TreeSet<>(clusters))) + (copyData ? " --copy-data" : "")
                + (traffic ? " --traffic CMD" : "");
    }
}
