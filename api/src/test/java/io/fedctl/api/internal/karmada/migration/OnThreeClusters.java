package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The scene for tests of moves: clusters a, b and c. Cluster a is cordoned, unless a test says otherwise. */
abstract class OnThreeClusters {
    static final Operation DRAIN = new DrainOperation(Set.of("a"), Instant.EPOCH, Set.of());
    static final Operation RESTORE = new RestoreOperation(Set.of("a"), Map.of());
    static final String DIVIDED = "{replicaScheduling: {replicaSchedulingType: Divided}}";

    final Map<String, String> taints = new HashMap<>(Map.of("a", MemberCluster.CORDON.toString()));
    Set<String> down = Set.of();
    Map<String, String> unready = Map.of();
    Usage usage = (workload, object, cluster) -> true;
    List<Binding> others = List.of();
    Instant now = Instant.EPOCH;

    Binding after(Operation errand, Binding binding, Action expected) {
        Step step = Move.next(binding, scene(binding), errand, false);
        assertThat(step.action()).as(step.why()).isEqualTo(expected);
        return new Binding(step.binding());
    }

    Step tidy(Binding binding, boolean deleteClaims) {
        return new Holds(scene(binding), usage).tidy(binding, any -> true, any -> deleteClaims);
    }

    FleetState scene(Binding binding) {
        List<Resource> clusters = Stream.of("a", "b", "c")
                .map(name -> Samples.resource(
                                "{metadata: {name: %s}, status: {apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}]}, {groupVersion: v1, resources: [{kind: PersistentVolumeClaim}]}]}}"
                                        .formatted(name))
                        .withTaints(Samples.taints(taints.get(name))))
                .toList();
        return new FleetState(
                Stream.concat(others.stream(), Stream.of(binding)).toList(),
                clusters,
                new Probes(down, unready),
                new FleetState.Setting(KarmadaVersion.ASSUMED, TaskDialect.CURRENT, "run"),
                now);
    }

    static Binding binding(String rules, String placed) {
        Resource resource = Samples.resource(
                "{metadata: {name: w, namespace: ns, labels: {propagationpolicy.karmada.io/permanent-id: p}}, spec: {resource: {apiVersion: apps/v1, kind: Deployment}, replicas: 4, placement: %s}}"
                        .formatted(rules));
        return placedOn(
                new Binding(resource.withAnnotation(
                        "policy.karmada.io/applied-placement", Json.compact(Samples.yaml(rules)))),
                placed);
    }

    static Binding placedOn(Binding binding, String placed) {
        return with(binding, "spec", "clusters", each(placed, "{name: %s, replicas: %s}"));
    }

    static Binding reporting(Binding binding, String ready) {
        return with(
                binding,
                "status",
                "aggregatedStatus",
                each(
                        ready,
                        "{clusterName: %s, applied: true, health: Healthy, status: {replicas: %s, readyReplicas: %2$s}}"));
    }

    static String each(String placement, String format) {
        return Samples.yaml(placement)
                .propertyStream()
                .map(entry -> format.formatted(entry.getKey(), entry.getValue()))
                .collect(joining(", ", "[", "]"));
    }

    static Binding with(Binding binding, String part, String field, String yaml) {
        return new Binding(
                binding.resource().with(Samples.yaml("value: " + yaml).get("value"), part, field));
    }
}
