package io.fedctl.karmada.scheduler;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.ReplicaDemand;
import io.fedctl.karmada.model.Schedulability;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One binding before Karmada's scheduler: filter the clusters, spread over them, divide the replicas. */
public record Scheduler(PlacementRules rules, ReplicaDemand demand, KarmadaVersion version) {
    /**
     * Where the binding stands.
     *
     * @param term the index of the affinity term in force
     * @param failure why the last run found no valid placement; null if it did
     */
    public record Outcome(
            Placement placement, int term, @Nullable String failure) {}

    /** The scheduler for a binding. It throws if the binding is placed by means that the model lacks. */
    public static Scheduler of(Binding binding, KarmadaVersion version) {
        Schedulability.requireModelled(binding);
        return new Scheduler(PlacementRules.fromJson(binding.rules()), ReplicaDemand.of(binding, version), version);
    }

    /** Asks the model about a binding; empty if it cannot tell. */
    public static <T> Optional<T> ask(Binding binding, KarmadaVersion version, Function<Scheduler, T> question) {
        try {
            return Optional.of(question.apply(of(binding, version)));
        } catch (FedctlException notModelled) {
            return Optional.empty();
        }
    }

    /** Where a binding stands with this placement, under the affinity term of this name. */
    public Outcome at(Placement placement, String term) {
        return new Outcome(placement, rules.termIndex(term), null);
    }

    public String termOf(Outcome outcome) {
        return rules.terms().get(outcome.term()).name();
    }

    /** Whether a run would look at the clusters at all. A divided binding with all its replicas placed is left alone. */
    public boolean reruns(Placement placement, Map<String, MemberCluster> clusters) {
        return !demand.hasReplicas()
                || rules.strategy() == PlacementRules.Strategy.DUPLICATED
                || demand.fresh()
                || placement.total() != demand.replicas()
                || anyIsTerminating(placement.clusters(), clusters);
    }

    private static boolean anyIsTerminating(Set<String> names, Map<String, MemberCluster> clusters) {
        for (String name : names) {
            MemberCluster cluster = clusters.get(name);
            if (cluster != null && cluster.isTerminating()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Tries the affinity terms from the one in force, and an earlier one only for a rebalance on a Karmada that does.
     *
     * @param barred the clusters in the binding's eviction tasks
     */
    public Outcome schedule(Outcome from, Set<String> barred, Collection<MemberCluster> clusters) {
        if (!rules.unmodelled().isEmpty()) {
            throw new NotModelledException(rules.unmodelled().get(0));
        }
        NoPlacementException first = null;
        for (int term = demand.fresh() && version.rebalancesFromFirstAffinity() ? 0 : from.term();
                term < rules.terms().size();
                term++) {
            try {
                List<Candidate> candidates = filter(rules.terms().get(term), from.placement(), barred, clusters);
                List<Candidate> chosen = new ClusterSpreading(rules, demand).select(candidates);
                Placement placement = Placement.of(new ReplicaDivision(rules, demand, version).assign(chosen));
                return new Outcome(placement, term, null);
            } catch (NoPlacementException e) {
                first = first == null ? e : first;
            }
        }
        String fallbacks = from.term() < rules.terms().size() - 1 ? ", and its fallback affinities fail too" : "";
        return new Outcome(
                requireNonNull(first).clearsPlacement() ? Placement.NOWHERE : from.placement(),
                from.term(),
                first.why() + fallbacks);
    }

    private List<Candidate> filter(
            PlacementRules.Term term, Placement current, Set<String> barred, Collection<MemberCluster> clusters)
            throws NoPlacementException {
        List<Candidate> candidates = new ArrayList<>();
        List<String> rejections = new ArrayList<>();
        for (MemberCluster cluster : clusters) {
            int tier = tierOf(term, cluster);
            if (tier < 0) {
                continue;
            }
            boolean there = current.has(cluster.name());
            String rejection = barred.contains(cluster.name()) ? "evicts it" : rejection(cluster, there);
            if (rejection == null) {
                candidates.add(
                        new Candidate(cluster, tier, there, there ? current.on(cluster.name()) : 0, free(cluster)));
            } else if (candidates.isEmpty()) {
                rejections.add(cluster.name() + " " + rejection);
            }
        }
        if (candidates.isEmpty()) {
            String among = rejections.size() < clusters.size() ? "in its affinity " : "";
            String why = "no cluster " + among + "fits: " + Words.some(rejections);
            throw NoPlacementException.noClusterFits(rejections.isEmpty() ? "no cluster matches its affinity" : why);
        }
        return candidates;
    }

    /** Which of a term's affinities a cluster matches first; -1 for none. */
    public int tierOf(PlacementRules.Term term, MemberCluster cluster) {
        int tiers = demand.hasReplicas() ? term.tiers().size() : 1;
        for (int tier = 0; tier < tiers; tier++) {
            if (term.tiers().get(tier).matches(cluster)) {
                return tier;
            }
        }
        return -1;
    }

    /** Why the filters reject a cluster, or null. A current target is exempt from those for the API and taints. */
    public @Nullable String rejection(MemberCluster cluster, boolean current) {
        if (cluster.isTerminating()) {
            return "is being deleted";
        }
        if (!rules.spread().isEmpty()) {
            for (String field : rules.spread().keySet()) {
                if (!field.equals("cluster") && cluster.field(field).isEmpty()) {
                    return "has no " + field + " to spread over";
                }
            }
        }
        if (current) {
            return null;
        }
        for (Taint taint : cluster.taints()) {
            if (!tolerates(taint)) {
                return "has " + taint;
            }
        }
        return cluster.serves(demand.api()) ? null : "does not serve " + demand.api();
    }

    /** The taints that keep it from being placed on a cluster. */
    public List<Taint> untolerated(MemberCluster cluster) {
        return cluster.taints().stream().filter(taint -> !tolerates(taint)).toList();
    }

    private boolean tolerates(Taint taint) {
        for (Toleration toleration : rules.tolerations()) {
            if (toleration.tolerates(taint)) {
                return true;
            }
        }
        return false;
    }

    private long free(MemberCluster cluster) {
        return demand.replicas() == 0 || rules.takesEveryCluster()
                ? Integer.MAX_VALUE
                : cluster.capacity().freeReplicas(demand);
    }
}
