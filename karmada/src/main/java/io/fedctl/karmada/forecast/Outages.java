package io.fedctl.karmada.forecast;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetReader;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Reader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Works out the {@link Resilience} of a fleet. The loss of clusters is played as a change: they stop being Ready, and get the
 * taints that make Karmada fail over.
 */
public final class Outages {
    private static final String SOMETHING_EVICTS =
            "Assumes that a lost cluster is emptied, by fedctl drain or by NoExecute eviction. Karmada does neither by default.";
    private static final String ANY_ZONE = "A cluster that spans several zones counts as lost with each of them.";
    private static final List<Taint> LOST = List.of(
            new Taint(Cluster.NOT_READY, "", Effect.NO_SCHEDULE), new Taint(Cluster.NOT_READY, "", Effect.NO_EXECUTE));

    private final Inventory fleet;
    private final Map<String, MemberCluster> clusters;
    private final Map<String, List<Binding>> residents = new HashMap<>();
    private final Map<String, List<Binding>> dependencies = new HashMap<>();
    private final Reader reader;
    private final Policies policies;
    private final KarmadaVersion version;
    private final Instant now;

    private Outages(Inventory fleet, List<Resource> clusters, Instant now, Set<String> caveats) {
        this.version = KarmadaVersion.of(fleet);
        this.fleet = fleet;
        this.clusters = MemberCluster.byName(clusters, version);
        this.reader = new FleetReader(fleet, this.clusters, FleetReader.Reach.WIDE);
        this.policies = new Policies(fleet);

        this.now = now;
        Binding.all(fleet, lacking -> caveats.add(KarmadaModel.noneJudged(lacking)))
                .filter(binding -> !binding.resource().isTerminating())
                .forEach(binding -> {
                    binding.whereabouts().forEach(cluster -> file(residents, cluster, binding));
                    binding.requirers().forEach(requirer -> file(dependencies, requirer.key(), binding));
                });
    }

    /** Plays each loss by itself, on the fleet as it is. */
    public static Resilience play(Inventory fleet, Resilience.Domain by, Instant now) {
        List<Resource> clusters = fleet.list(Cluster.TYPE);
        SortedMap<String, List<Resource>> domains = new TreeMap<>();
        List<String> unassigned = new ArrayList<>();
        Set<String> caveats = new LinkedHashSet<>(List.of(SOMETHING_EVICTS));
        for (Resource cluster : clusters) {
            List<String> names = new Cluster(cluster).fields().getOrDefault(by.toString(), List.of(cluster.name()));
            names.forEach(name -> file(domains, name, cluster));
            if (names.isEmpty()) {
                unassigned.add(cluster.name());
            } else if (names.size() > 1) {
                caveats.add(ANY_ZONE);
            }
        }
        if (domains.isEmpty()) {
            String unnamed = "no cluster names its " + by + "; set it in each cluster's spec, or use --by cluster";
            throw new FedctlException(clusters.isEmpty() ? "the fleet has no clusters to lose" : unnamed);
        }
        if (!unassigned.isEmpty()) {
            caveats.add("No " + by + " is set on " + Words.all(unassigned)
                    + ", whose loss is not played; --by cluster plays it.");
        }
        Outages forecast = new Outages(fleet, clusters, now, caveats);
        List<Resilience.Outage> outages = domains.entrySet().stream()
                .map(each -> forecast.losing(each.getKey(), each.getValue()))
                .sorted(comparing((Resilience.Outage each) -> -each.stranded().size())
                        .thenComparing(each -> -each.atRisk().size())
                        .thenComparing(each -> -each.unknown().size()))
                .toList();
        outages.forEach(outage -> caveats.addAll(outage.impact().caveats()));
        caveats.remove(KarmadaModel.EVICTION_IS_ON);
        return new Resilience(by, forecast.version.toString(), outages, unassigned, List.copyOf(caveats));
    }

    private Resilience.Outage losing(String domain, List<Resource> lost) {
        Set<String> names = lost.stream().map(Resource::name).collect(toSet());
        KarmadaForecast forecast =
                new KarmadaForecast(clusters, lost.stream().map(Outages::loss).toList(), version, now);
        ImpactBuilder impact = new ImpactBuilder(fleet, forecast, policies, reader, true);
        RunningRisks survivors = forecast.runningRisks(reader);
        Set<Binding> struck = new LinkedHashSet<>();
        lost.forEach(cluster -> struck.addAll(residents.getOrDefault(cluster.name(), List.of())));
        for (Binding binding : struck) {
            Optional<Prediction> own = forecast.predict(binding);
            impact.add(binding, own.map(placed -> running(binding, placed, names, survivors)), true, false);
        }
        struck.stream()
                .flatMap(binding -> dependencies.getOrDefault(binding.key(), List.of()).stream())
                .distinct()
                .filter(dependency -> !struck.contains(dependency))
                .forEach(dependency -> impact.add(dependency, Optional.empty(), false, false));
        return new Resilience.Outage(
                domain,
                lost.stream().map(Resource::name).toList(),
                impact.build(List.of(), (binding, prediction) -> false));
    }

    /** A cluster that has these taints already is judged as if they were new. */
    private static Change loss(Resource cluster) {
        List<Taint> others = cluster.taints().stream()
                .filter(taint -> !taint.key().equals(Cluster.NOT_READY))
                .toList();
        ArrayNode unready = Json.array().add(Json.object().put("type", "Ready").put("status", "False"));
        List<Taint> taints = Stream.concat(others.stream(), LOST.stream()).toList();
        Resource down = cluster.withTaints(taints).with(unready, "status", "conditions");
        return Change.of(cluster.withTaints(others), down, Result.TAINTED);
    }

    /** A toleration keeps replicas bound to a lost cluster, but not running. */
    private Prediction running(Binding binding, Prediction placed, Set<String> lost, RunningRisks survivors) {
        if (placed.verdict() == Verdict.UNKNOWN) {
            return placed;
        }
        Prediction.Later later = placed.later();
        Placement last = placed.finalPlacement().without(lost);
        List<Risk> risks = new ArrayList<>();
        placed.after().forEach((cluster, replicas) -> {
            if (replicas > 0 && lost.contains(cluster)) {
                String until = placed.finalPlacement().has(cluster) ? "" : " until the toleration runs out";
                String why = "it is lost, and keeps " + Words.count(replicas, "replica") + until;
                risks.add(new Risk(Risk.Type.NOT_READY, cluster, why));
            }
        });
        boolean nothingRuns = last.size() < placed.finalPlacement().size()
                && binding.requirers().isEmpty()
                && last.clusters().stream()
                        .allMatch(each -> !clusters.containsKey(each)
                                || survivors.whyIdle(binding, each, lost).isPresent());
        return new Prediction(
                        placed.workload(),
                        placed.verdict(),
                        placed.evictedFrom(),
                        placed.before(),
                        placed.after().without(lost),
                        later == null ? null : new Prediction.Later(later.at(), later.evictedFrom(), last),
                        placed.stranded(),
                        placed.why(),
                        List.of(),
                        List.of())
                .amended(
                        placed.stranded() || nothingRuns,
                        nothingRuns ? List.of("it stays bound to what is lost, and runs nowhere") : List.of(),
                        risks);
    }

    private static <T> void file(Map<String, List<T>> index, String key, T value) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
    }
}
