package io.fedctl.platforms.ocm;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.Samples;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A hub whose clusters are all in one set, which is bound to the Placements' namespace. */
final class SampleHub {
    static final Instant NOW = Instant.parse("2030-01-01T10:00:00Z");

    private final List<Resource> objects = new ArrayList<>();

    SampleHub() {
        add(
                "ManagedClusterSet",
                "metadata: {name: all}, spec: {clusterSelector: {selectorType: LabelSelector, labelSelector: {}}}");
        add("ManagedClusterSetBinding", "metadata: {name: all, namespace: apps}");
    }

    SampleHub cluster(String name, int cpus, String taints) {
        return add(
                "ManagedCluster",
                "metadata: {name: %1$s, labels: {name: %1$s}}, spec: {taints: [%3$s]}, status: {allocatable: {cpu: %2$d}, capacity: {cpu: %2$d}}"
                        .formatted(name, cpus, taints));
    }

    SampleHub placement(String name, String spec, Collection<String> decided) {
        return add("Placement", "metadata: {name: %s, namespace: apps}, spec: {%s}".formatted(name, spec))
                .decision(name, decided);
    }

    SampleHub decision(String placement, Collection<String> clusters) {
        return add(
                "PlacementDecision",
                "metadata: {name: %1$s-1, namespace: apps, labels: {%2$s/placement: %1$s}}, status: {decisions: [%3$s]}"
                        .formatted(
                                placement,
                                OcmModel.GROUP,
                                clusters.stream()
                                        .map(each -> "{clusterName: " + each + "}")
                                        .collect(joining(","))));
    }

    SampleHub add(String kind, String fields) {
        objects.add(Samples.resource("{apiVersion: %s/v1, kind: %s, %s}".formatted(OcmModel.GROUP, kind, fields)));
        return this;
    }

    Resource get(String name) {
        return objects.stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Adds {@code x} with an effect, or removes every taint for {@code -}. */
    Change taint(String cluster, String effect) {
        Resource before = get(cluster);
        List<Taint> taints = effect.equals("-")
                ? List.of()
                : Stream.concat(
                                before.taints().stream(),
                                Stream.of(Taint.fromJson(Samples.yaml("{key: x, effect: " + effect + "}"))))
                        .toList();
        return Change.of(before, before.withTaints(taints), Result.MODIFIED);
    }

    Impact predict(Change... changes) {
        return new OcmModel()
                .predict(
                        type -> objects.stream()
                                .filter(object -> object.kind().equals(type.kind()))
                                .toList(),
                        List.of(changes),
                        NOW);
    }
}
