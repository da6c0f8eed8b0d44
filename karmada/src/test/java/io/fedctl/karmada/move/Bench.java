package io.fedctl.karmada.move;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.Samples;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.TaskDialect;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Three clusters and a few bindings that a test steps by hand. Its scheduler only says that it has seen each spec. */
final class Bench {
    static final String DIVIDED = "placement: {replicaScheduling: {replicaSchedulingType: Divided}}";
    static final String DUPLICATED = "placement: {clusterAffinity: {}}";
    static final String BACKUP =
            "placement: {clusterAffinities: [{affinityName: p, clusterNames: [a]}, {affinityName: s, clusterNames: [b]}]}";
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    static final Operation DRAIN = DrainOperation.of(Set.of("a"), START);
    static final Operation RESTORE = new RestoreOperation(Set.of("a"), Scope.ALL, Map.of());
    static final Operation UNCORDON = new UncordonOperation(Set.of("a"));
    static final Limits PLAIN = new Limits(20, Duration.ofMinutes(5), Duration.ZERO, false, Set.of(), Set.of());
    static final Answer<List<Resource>> FORBIDDEN =
            Answer.unreadable(new ReadFailure(ReadFailure.Type.REFUSED, "forbidden"));
    private static final Map<String, String> CUSTOM_APIS = Map.of(
            "Widget",
            "example.com/v1",
            "FlinkDeployment",
            "flink.apache.org/v1beta1",
            "Gateway",
            "gateway.networking.k8s.io/v1");
    private static final Map<String, String> APIS = Map.of(
            "Deployment",
            "apps/v1",
            "StatefulSet",
            "apps/v1",
            "DaemonSet",
            "apps/v1",
            "Job",
            "batch/v1",
            "Ingress",
            "networking.k8s.io/v1",
            "PodDisruptionBudget",
            "policy/v1",
            "Service",
            "v1",
            "Secret",
            "v1",
            "PersistentVolumeClaim",
            "v1",
            "Namespace",
            "v1");

    Instant now = START;
    Limits limits = PLAIN;
    TestProcess process = new TestProcess("ann");
    Function<Probe, Answer<List<Resource>>> members =
            probe -> probe instanceof Probe.Member ? Answer.absent() : Bench.FORBIDDEN;
    MoveStatus plan;
    final List<Cause> remarks = new ArrayList<>();
    private final Map<String, Resource> clusters = new TreeMap<>();
    private final Map<String, Binding> bindings = new TreeMap<>();
    private int version;

    /** With cluster a cordoned. */
    Bench() {
        String apis = Stream.concat(APIS.entrySet().stream(), CUSTOM_APIS.entrySet().stream())
                .map(api -> "{groupVersion: %s, resources: [{kind: %s}]}".formatted(api.getValue(), api.getKey()))
                .collect(joining(", "));
        Stream.of("a", "b", "c")
                .forEach(name -> clusters.put(
                        name,
                        Samples.resource(
                                "{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: %s}, spec: {}, status: {apiEnablements: [%s]}}"
                                        .formatted(name, apis))));
        taint("a", Cluster.CORDON.toString());
    }

    /** Adds an object that is all ready where it is placed. */
    Bench add(String name, String kind, int replicas, String spec, String placement) {
        Resource binding = Samples.resource(
                "{metadata: {name: %s, namespace: ns}, spec: {resource: {apiVersion: %s, kind: %s, name: %s}, replicas: %d, %s}}"
                        .formatted(name, APIS.getOrDefault(kind, CUSTOM_APIS.get(kind)), kind, name, replicas, spec));
        JsonNode rules = binding.at("spec", "placement");
        store(
                rules.isMissingNode()
                        ? binding
                        : binding.withLabel("propagationpolicy.karmada.io/permanent-id", "p")
                                .withAnnotation(Binding.APPLIED_PLACEMENT, Json.compact(rules)));
        if (rules.has("clusterAffinities")) {
            set(name, "p", "status", "schedulerObservingAffinityName");
        }
        place(name, placement);
        placement(placement).forEach((cluster, size) -> reports(name, cluster, size, size));
        return this;
    }

    Bench web(int replicas, String spec, String placement) {
        return add("web", "Deployment", replicas, spec, placement);
    }

    Bench place(String name, String placement) {
        store(new BindingEditor(get(name), state()).place(placement(placement)).edited());
        return this;
    }

    Bench reports(String name, String cluster, int ready, int replicas) {
        return reports(
                name,
                cluster,
                "health: %s%s"
                        .formatted(
                                ready == replicas ? "Healthy" : "Unhealthy",
                                replicas == 0
                                        ? ""
                                        : ", status: {replicas: %d, readyReplicas: %d}".formatted(replicas, ready)));
    }

    /** Sets a copy's entry of the aggregated status, or removes it if that is null. */
    Bench reports(String name, String cluster, String entry) {
        Stream<JsonNode> others = get(name)
                .resource()
                .at("status", "aggregatedStatus")
                .valueStream()
                .filter(each -> !Json.text(each, "clusterName").equals(cluster));
        Stream<JsonNode> own = Stream.ofNullable(entry)
                .map(text -> Samples.yaml("{clusterName: %s, applied: true, %s}".formatted(cluster, text)));
        store(get(name)
                .resource()
                .with(Json.array(Stream.concat(others, own).toList(), each -> each), "status", "aggregatedStatus"));
        return this;
    }

    Bench set(String name, String yaml, String... path) {
        store(get(name)
                .resource()
                .with(
                        yaml == null
                                ? null
                                : Samples.yaml("{value: " + yaml + "}").get("value"),
                        path));
        return this;
    }

    Bench annotate(String name, String key, String text) {
        store(get(name).resource().withAnnotation(key, text));
        return this;
    }

    Bench taint(String cluster, String taints) {
        return cluster(cluster, each -> each.withTaints(Samples.taints(taints)));
    }

    Bench cluster(String name, UnaryOperator<Resource> change) {
        clusters.put(name, change.apply(clusters.get(name)));
        return this;
    }

    Bench down(String cluster) {
        return cluster(
                cluster,
                each -> each.with(
                        Samples.yaml("{conditions: [{type: Ready, status: 'False'}]}")
                                .get("conditions"),
                        "status",
                        "conditions"));
    }

    Bench later(long seconds) {
        now = now.plusSeconds(seconds);
        return this;
    }

    /** Reconciles and writes until no write is due. */
    Bench run(Operation operation) {
        for (int round = 0; round < 30; round++) {
            plan = process.reconcile(state(), operation, limits, members);
            process.cordons.forEach(cluster -> taint(cluster, Cluster.CORDON.toString()));
            plan.writes().forEach(write -> {
                store(write.after());
                remarks.addAll(write.remarks());
            });
            if (plan.writes().isEmpty() && process.cordons.isEmpty()) {
                return this;
            }
        }
        throw new AssertionError("it keeps writing: " + plan.writes());
    }

    /** Runs now, and again after some time in which nothing changes. */
    Bench run(Operation operation, long seconds) {
        return run(operation).later(seconds).run(operation);
    }

    /** Runs until a scheduler that says nothing is no longer waited for. */
    Bench settle(Operation operation) {
        return run(operation, MovePhase.Scheduling.SETTLES.toSeconds());
    }

    /** What a binding waits for or has failed of; empty if neither. */
    String why(String name) {
        return Stream.concat(plan.waits().stream(), plan.problems().stream())
                .filter(note -> note.workload().name().equals(name))
                .map(note -> note.cause().text())
                .collect(joining("; "));
    }

    /** As {@code b=4 held a}. */
    String where(String name) {
        return get(name).placed()
                + get(name).tasks().stream()
                        .map(task -> (task.keepsCopy() ? " held " : " barred ") + task.cluster())
                        .sorted()
                        .collect(joining());
    }

    Binding get(String name) {
        return bindings.get("ns/" + name);
    }

    FleetState state() {
        return new FleetState(bindings.values(), clusters.values(), KarmadaVersion.ASSUMED, TaskDialect.CURRENT, now);
    }

    static Placement placement(String text) {
        return Placement.fromJson(Samples.yaml(text));
    }

    static Answer<List<Resource>> found(String yaml) {
        return Answer.listing(List.of(Samples.resource(yaml)));
    }

    static Answer<List<Resource>> failed(String why) {
        return Answer.unreadable(new ReadFailure(ReadFailure.Type.TRANSIENT, why));
    }

    /** The answer to a probe for a Work with this manifest. */
    static Answer<List<Resource>> work(String manifest) {
        return found("{spec: {workload: {manifests: [" + manifest + "]}}}");
    }

    Bench accepting(Risk.Type... risks) {
        limits = new Limits(
                limits.maxMoving(),
                limits.moveTimeout(),
                limits.minReady(),
                limits.deleteClaims(),
                Set.of(risks),
                limits.hooks());
        return this;
    }

    private void store(Resource binding) {
        bindings.put(
                "ns/" + binding.name(),
                new Binding(binding.with(TextNode.valueOf("" + ++version), "metadata", "resourceVersion")));
    }
}
