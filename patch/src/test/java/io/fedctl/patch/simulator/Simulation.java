package io.fedctl.patch.simulator;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.scheduler.Scheduler;
import io.fedctl.kube.Environment;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.history.History;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link World}, and the fedctl processes that work on it. */
final class Simulation implements AutoCloseable {
    final World world;
    final Faults faults = new Faults();
    final Scripts scripts;
    final List<Fedctl> processes = new ArrayList<>();

    /** That of the processes which start from now on; null for none. */
    History history;

    /** How far their clocks are ahead. */
    Duration clockSkew = Duration.ZERO;

    private final Map<JsonNode, Resource> resources = new IdentityHashMap<>();
    private final Map<List<Object>, Resource> works = new HashMap<>();
    private final Map<JsonNode, MemberCluster> members = new IdentityHashMap<>();

    Simulation(long seed) {
        world = new World(seed, this::place);
        scripts = new Scripts(world);
    }

    Fedctl start(String line) {
        return start(line, Fedctl::obey);
    }

    /** For a request that no command line stands for. The oracle goes by the line. */
    Fedctl start(String line, Function<Fedctl, Report> work) {
        Run run = new Run("p" + (processes.size() + 1), Command.of(line), world.time.now());
        run.isAlone = isQuiet();
        running().forEach(other -> other.run.isAlone = false);
        Fedctl process = new Fedctl(this, run, work);
        processes.add(process);
        return process;
    }

    Fedctl run(String line) {
        return start(line).join();
    }

    void keepHistoryIn(Path home) {
        history = History.of(new Environment(Map.of("HOME", home.toString()), home, false, warning -> {}, line -> {}));
    }

    /** Asks the facade something, in a process of its own. */
    <T> T ask(Function<FleetClient, T> question) {
        List<T> answer = new ArrayList<>();
        start("ask", process -> {
                    answer.add(question.apply(process.client()));
                    return null;
                })
                .ok();
        return answer.get(0);
    }

    /** What {@code fedctl status} finds wrong, a line each. */
    String problems() {
        return ask(FleetClient::status).problems().stream()
                .map(Object::toString)
                .collect(joining("\n"));
    }

    /** That of the latest run which has changed something, and has lived to tell. */
    Report lastReport() {
        return processes.stream()
                .map(process -> process.report)
                .filter(report -> report != null && report.isReal() && report.mayHaveChanged())
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new FedctlException("there is nothing to undo"));
    }

    List<Fedctl> running() {
        return processes.stream().filter(Fedctl::isRunning).toList();
    }

    boolean isQuiet() {
        return processes.stream().noneMatch(Fedctl::isRunning);
    }

    /** Kills what still runs, and lets its threads end. */
    @Override
    public void close() {
        processes.forEach(Fedctl::kill);
        world.time.sleep(Timeline.SECOND, () -> processes.stream().noneMatch(each -> each.process.hasThreads()));
    }

    /** The same version of an object is the same instance, as in a real watch's cache. */
    Resource resource(JsonNode object) {
        return resources.computeIfAbsent(object, Resource::of);
    }

    Resource work(Copy copy) {
        return works.computeIfAbsent(
                List.of(copy, copy.asked, copy.overrides, copy.terminating, copy.template.storage),
                unused -> Resource.of(Manifests.work(copy)));
    }

    Stream<Resource> list(SortedMap<String, JsonNode> objects, ResourceType type) {
        return objects.subMap(type.plural() + "/", type.plural() + "0").values().stream()
                .map(this::resource);
    }

    /** The world borrows the product's model of Karmada's scheduler, which recorded fleets check. */
    private Controllers.Decision place(JsonNode json, List<JsonNode> clusters) {
        Binding binding = new Binding(resource(json));
        Scheduler scheduler = Scheduler.of(binding, KarmadaVersion.ASSUMED);
        BindingJson read = new BindingJson(json);
        Scheduler.Outcome outcome = new Scheduler.Outcome(
                Placement.of(read.scheduled()), scheduler.rules().termIndex(read.affinity()), null);
        boolean runs = scheduler.reruns(outcome.placement(), Map.of());
        if (runs) {
            outcome = scheduler.schedule(
                    outcome,
                    read.tasks().stream().map(BindingJson::clusterOf).collect(toSet()),
                    clusters.stream()
                            .map(cluster -> members.computeIfAbsent(
                                    cluster, unused -> new MemberCluster(resource(cluster), KarmadaVersion.ASSUMED)))
                            .toList());
        }
        Map<String, Integer> placement = new TreeMap<>();
        outcome.placement().forEach(placement::put);
        return new Controllers.Decision(
                placement, scheduler.rules().terms().get(outcome.term()).name(), outcome.failure(), runs);
    }
}
