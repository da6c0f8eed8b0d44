package io.fedctl.karmada.scheduler;

import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.ReplicaDemand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Chooses among the candidates by a Karmada placement's spread constraints. */
record ClusterSpreading(PlacementRules rules, ReplicaDemand demand) {
    private static final PlacementRules.Spread UNCONSTRAINED = new PlacementRules.Spread(0, 0);

    /** The chosen clusters, in the order in which replicas are divided over them. */
    List<Candidate> select(List<Candidate> candidates) throws NoPlacementException {
        if (rules.takesEveryCluster()) {
            return candidates;
        }
        List<Candidate> ranked = new ArrayList<>(candidates);
        ranked.sort(Candidate.BEST_FIRST);
        if (rules.spread().isEmpty() || rules.strategy() == PlacementRules.Strategy.STATIC_WEIGHT) {
            return ranked;
        }
        PlacementRules.Spread regions = rules.spread().get("region");
        PlacementRules.Spread clusters = rules.spread().get("cluster");
        if (regions != null) {
            return new RegionSpreading(
                            regions,
                            Objects.requireNonNullElse(clusters, UNCONSTRAINED),
                            isDivided(),
                            demand.replicas())
                    .select(ranked);
        }
        if (clusters == null) {
            throw new NotModelledException("spreading by zone or provider without a cluster or region constraint");
        }
        return overClusters(ranked, clusters);
    }

    /** Takes the best clusters. While they lack room, each from the last to the first gives way to a roomier one. */
    private List<Candidate> overClusters(List<Candidate> ranked, PlacementRules.Spread spread)
            throws NoPlacementException {
        if (ranked.size() < spread.minGroups() || spread.maxGroups() == 0) {
            throw NoPlacementException.unmet(
                    spread.maxGroups() == 0
                            ? "its spread constraint has no maxGroups, which selects no cluster"
                            : "its spread constraint needs " + spread.minGroups() + " clusters, and only "
                                    + ranked.size() + " can take it");
        }
        int count = Math.min(ranked.size(), spread.maxGroups());
        List<Candidate> chosen = ranked.subList(0, count);
        for (int place = count - 1; place >= 0 && lacksRoom(chosen); place--) {
            int roomiest = place;
            for (int other = count; other < ranked.size(); other++) {
                roomiest = ranked.get(other).available() > ranked.get(roomiest).available() ? other : roomiest;
            }
            Collections.swap(ranked, place, roomiest);
        }
        if (lacksRoom(chosen)) {
            throw NoPlacementException.unmet("its spread constraint allows " + Words.count(count, "cluster")
                    + ", with room for " + Candidate.available(chosen) + " of its " + demand.replicas() + " replicas");
        }
        return chosen;
    }

    private boolean lacksRoom(List<Candidate> chosen) {
        return isDivided() && Candidate.available(chosen) < demand.replicas();
    }

    private boolean isDivided() {
        return rules.strategy() != PlacementRules.Strategy.DUPLICATED;
    }
}
