package io.fedctl.karmada.forecast;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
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
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays the loss of clusters as a change: they stop being Ready, and get the taints that make Karmada fail over. */
final class OutageForecast {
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

    OutageForecast(
            Inventory fleet, List<Resource> clusters, KarmadaVersion version, Instant now, Consumer<String> caveats) {
        this.fleet = fleet;
        this.clusters = MemberCluster.byName(clusters, version);
        this.reader = new FleetReader(fleet, this.clusters, FleetReader.Reach.WIDE);
        this.policies = new Policies(fleet);
        this.version = version;
        this.now = now;
        Binding.all(fleet, lacking -> caveats.accept(KarmadaModel.noneJudged(lacking)))
                .filter(binding -> !binding.resource().isTerminating())
                .forEach(binding -> {
                    binding.whereabouts().forEach(cluster -> file(residents, cluster, binding));
                    binding.requirers().forEach(requirer -> file(dependencies, requirer.key(), binding));
                });
    }

    Impact losing(List<Resource> lost) {
        Set<String> names = lost.stream().map(Resource::name).collect(toSet());
        KarmadaForecast forecast = new KarmadaForecast(
                clusters, lost.stream().map(OutageForecast::loss).toList(), version, now);
        ImpactBuilder impact = new ImpactBuilder(fleet, forecast, policies, reader, true);
        RunningRisks survivors = forecast.runningRisks(reader);
        Set<Binding> struck = new LinkedHashSet<>();
        lost.forEach(cluster -> struck.addAll(residents.getOrDefault(cluster.name(), List.of())));
        for (Binding binding : struck) {
            impact.add(
                    binding,
                    forecast.predict(binding).map(placed -> running(binding, placed, names, survivors)),
                    true,
                    false);
        }
        struck.stream()
                .flatMap(binding -> dependencies.getOrDefault(binding.key(), List.of()).stream())
                .distinct()
                .filter(dependency -> !struck.contains(dependency))
                .forEach(dependency -> impact.add(dependency, Optional.empty(), false, false));
        return impact.build(List.of());
    }

    /** A cluster that has these taints already is judged as if they were new. */
    private static Change loss(Resource cluster) {
        List<Taint> others = cluster.taints().stream()
                .filter(taint -> !taint.key().equals(Cluster.NOT_READY))
                .toList();
        Resource down = cluster.withTaints(
                        Stream.concat(others.stream(), LOST.stream()).toList())
                .with(
                        Json.array().add(Json.object().put("type", "Ready").put("status", "False")),
                        "status",
                        "conditions");
        return Change.of(cluster.withTaints(others), down, Result.TAINTED);
    }

    /** A toleration keeps replicas bound to a lost cluster, but not running. */
    private Prediction running(Binding binding, Prediction placed, Set<String> lost, RunningRisks survivors) {
        if (placed.verdict() == Verdict.UNKNOWN) {
            return placed;
        }
        Prediction.Later later = placed.later();
        Placement last = placed.finalPlacement().without(lost);
        List<Risk> risks = lost.stream()
                .filter(each -> placed.after().on(each) > 0)
                .sorted()
                .map(each -> new Risk(
                        Risk.Type.NOT_READY,
                        each,
                        "it is lost, and keeps " + Words.count(placed.after().on(each), "replica")
                                + (placed.finalPlacement().has(each) ? "" : " until the toleration runs out")))
                .toList();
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

    private static void file(Map<String, List<Binding>> index, String key, Binding binding) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(binding);
    }
}
