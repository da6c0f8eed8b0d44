package io.fedctl.karmada.forecast;

import static java.util.Comparator.comparing;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.KarmadaVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Works out the {@link Resilience} of a fleet. */
public final class Outages {
    private static final String SOMETHING_EVICTS =
            "Assumes that a lost cluster is emptied, by fedctl drain or by NoExecute eviction. Karmada does neither by default.";
    private static final String ANY_ZONE = "A cluster that spans several zones counts as lost with each of them.";

    private Outages() {}

    /** Plays each loss by itself, on the fleet as it is. */
    public static Resilience play(Inventory fleet, Resilience.Domain by, Instant now) {
        List<Resource> clusters = fleet.list(Cluster.TYPE);
        SortedMap<String, List<Resource>> domains = new TreeMap<>();
        List<String> unassigned = new ArrayList<>();
        Set<String> caveats = new LinkedHashSet<>(List.of(SOMETHING_EVICTS));
        for (Resource cluster : clusters) {
            List<String> names = new Cluster(cluster).fields().getOrDefault(by.toString(), List.of(cluster.name()));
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
        List<Resilience.Outage> outages = domains.entrySet().stream()
                .map(each -> new Resilience.Outage(
                        each.getKey(),
                        each.getValue().stream().map(Resource::name).toList(),
                        forecast.losing(each.getValue())))
                .sorted(comparing((Resilience.Outage each) -> -each.stranded().size())
                        .thenComparing(each -> -each.atRisk().size())
                        .thenComparing(each -> -each.unknown().size()))
                .toList();
        outages.forEach(outage -> caveats.addAll(outage.impact().caveats()));
        caveats.remove(KarmadaModel.EVICTION_IS_ON);
        return new Resilience(by, version.toString(), outages, unassigned, List.copyOf(caveats));
    }
}
