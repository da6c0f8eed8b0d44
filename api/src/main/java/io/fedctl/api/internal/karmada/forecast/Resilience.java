package io.fedctl.api.internal.karmada.forecast;

import static java.util.Comparator.comparing;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Usage;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the loss of each cluster, region, zone or provider would do.
 *
 * @param outages the worst first
 * @param unassigned the clusters that name no such region, zone or provider, and so are in no outage
 */
public record Resilience(
        String by, KarmadaVersion version, List<Outage> outages, List<String> unassigned, List<String> caveats) {
    public static final List<String> DOMAINS = List.of("cluster", "region", "zone", "provider");

    private static final String SOMETHING_EVICTS =
            "Assumes that a lost cluster is emptied, by fedctl drain or by NoExecute eviction. Karmada does neither by default.";
    private static final String ANY_ZONE = "A cluster that spans several zones counts as lost with each of them.";

    /** The loss of some clusters at once. Its placements leave them out, since they run nothing. */
    public record Outage(String name, List<String> clusters, Impact impact) {
        public List<Workload.Id> stranded() {
            return impact.where(Prediction::stranded);
        }

        public List<Workload.Id> atRisk() {
            return impact.where(each -> !each.stranded() && !each.risks().isEmpty());
        }

        public List<Workload.Id> unknown() {
            return impact.where(each -> each.verdict() == Verdict.UNKNOWN);
        }

        /** The resource of a destination that ends up fullest; empty if nothing arrives anywhere. */
        public Optional<Room> tightest() {
            return impact.room().stream()
                    .max(Comparator.comparingDouble(room -> Usage.after(room).share()));
        }
    }

    /** Plays each loss by itself, on the fleet as it is. */
    public static Resilience of(Inventory fleet, String by, Instant now) {
        List<Resource> clusters = fleet.list(Cluster.TYPE);
        SortedMap<String, List<Resource>> domains = new TreeMap<>();
        List<String> unassigned = new ArrayList<>();
        Set<String> caveats = new LinkedHashSet<>(List.of(SOMETHING_EVICTS));
        for (Resource cluster : clusters) {
            List<String> names = new Cluster(cluster).fields().getOrDefault(by, List.of(cluster.name()));
            names.forEach(name ->
                    domains.computeIfAbsent(name, unused -> new ArrayList<>()).add(cluster));
            if (names.isEmpty()) {
                unassigned.add(cluster.name());
            } else if (names.size() > 1) {
                caveats.add(ANY_ZONE);
            }
        }
        if (domains.isEmpty()) {
            throw new FedctlException(
                    clusters.isEmpty()
                            ? "the fleet has no clusters to lose"
                            : "no cluster names its " + by + "; set it in each cluster's spec, or use --by cluster");
        }
        KarmadaVersion version = KarmadaVersion.of(fleet);
        OutageForecast forecast = new OutageForecast(fleet, clusters, version, now, caveats::add);
        List<Outage> outages = domains.entrySet().stream()
                .map(each -> new Outage(
                        each.getKey(),
                        each.getValue().stream().map(Resource::name).toList(),
                        forecast.losing(each.getValue())))
                .sorted(comparing((Outage each) -> -each.stranded().size())
                        .thenComparing(each -> -each.atRisk().size())
                        .thenComparing(each -> -each.unknown().size()))
                .toList();
        outages.forEach(outage -> caveats.addAll(outage.impact().caveats()));
        caveats.remove(KarmadaModel.EVICTION_IS_ON);
        return new Resilience(by, version, outages, unassigned, List.copyOf(caveats));
    }
}
