package io.fedctl.cli.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Document;
import io.fedctl.api.text.Durations;
import io.fedctl.cli.view.Table.Cell;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CopyStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One workload on one cluster or node.
 *
 * @param leaving whether it has been evicted from there and has not left yet
 * @param eviction when the taints there will evict it; null for never
 * @param ready how many of its replicas there are ready; null if that is not reported
 * @param health as its copy there reports it; empty if there is none
 */
record WorkloadRow(
        Ref place,
        Workload.Id workload,
        int replicas,
        boolean leaving,
        @Nullable Eviction eviction,
        @Nullable Integer ready,
        String health) {
    /** No object can have this name. */
    private static final String NOWHERE = "<none>";

    /** The rows of the workloads that are on no object at all. */
    static List<WorkloadRow> nowhere(ResourceType type, List<Workload> workloads) {
        return workloads.stream()
                .filter(each -> each.placement().isEmpty() && each.leaving().isEmpty())
                .map(each -> new WorkloadRow(new Ref(type, "", NOWHERE), each.id(), 0, false, null, null, ""))
                .toList();
    }

    /** The rows of the workloads that are on these objects, in the objects' order. */
    static List<WorkloadRow> of(ResourceType type, List<Resource> objects, List<Workload> workloads, Instant now) {
        Map<String, List<Workload>> byPlace = new HashMap<>();
        for (Workload workload : workloads) {
            Stream.concat(workload.placement().clusters().stream(), workload.leaving().stream())
                    .distinct()
                    .forEach(name -> byPlace.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(workload));
        }
        List<WorkloadRow> rows = new ArrayList<>();
        for (Resource object : objects) {
            Ref place = Ref.of(type, object);
            List<Taint> taints = object.taints();
            for (Workload workload : byPlace.getOrDefault(object.name(), List.of())) {
                rows.add(of(place, workload, object, taints, now));
            }
        }
        return rows;
    }

    /** What a cluster that is down last reported says nothing of now. */
    private static WorkloadRow of(Ref place, Workload workload, Resource cluster, List<Taint> taints, Instant now) {
        boolean leaving = !workload.placement().has(place.name());
        Eviction eviction = leaving ? null : workload.eviction(taints, now).orElse(null);
        if (!(workload instanceof Binding binding)) {
            return new WorkloadRow(
                    place, workload.id(), workload.placement().on(place.name()), leaving, eviction, null, "");
        }
        CopyStatus status = binding.statusOn(place.name());
        boolean stale = List.of("False", "Unknown").contains(cluster.condition("Ready"));
        OptionalInt ready = status.readyReplicas(binding.id().kind());
        return new WorkloadRow(
                place,
                binding.id(),
                binding.replicasOn(place.name()),
                leaving,
                eviction,
                stale || ready.isEmpty() ? null : ready.getAsInt(),
                stale ? "Unknown" : status.health());
    }

    static List<String> headings(String name, boolean wide) {
        List<String> headings = new ArrayList<>(List.of(name, "NAMESPACE", "KIND", "WORKLOAD", "REPLICAS", "EVICTION"));
        if (wide) {
            headings.addAll(List.of("READY", "HEALTH"));
        }
        return headings;
    }

    List<Cell> cells(Instant now, boolean wide) {
        String pending = leaving ? "evicting: the old copy runs until its eviction task ends" : "";
        if (eviction != null) {
            pending = (eviction.isDue(now) ? "due" : "in " + Durations.format(Duration.between(now, eviction.at())))
                    + ": " + eviction.why();
        }
        List<Cell> cells = new ArrayList<>(List.of(
                Cell.of(place.name()),
                Cell.of(workload.namespace()),
                Cell.of(workload.kind()),
                Cell.of(workload.name()),
                Cell.of(Integer.toString(replicas)),
                new Cell(pending, pending.isEmpty() ? Colour.PLAIN : Colour.YELLOW)));
        if (wide) {
            cells.add(Cell.of(ready == null ? "" : ready + "/" + replicas));
            cells.add(new Cell(health, health.equals("Unhealthy") ? Colour.RED : Colour.PLAIN));
        }
        return cells;
    }

    JsonNode toJson() {
        return new Document()
                .put("on", place.name().equals(NOWHERE) ? "" : place.name())
                .put("binding", workload.binding())
                .put("namespace", workload.namespace())
                .put("kind", workload.kind())
                .put("name", workload.name())
                .put("replicas", replicas)
                .put("leaving", leaving)
                .putIfSet("readyReplicas", ready)
                .putIfSet("health", health)
                .putIfSet("evictsAt", eviction == null ? null : eviction.at().truncatedTo(ChronoUnit.SECONDS))
                .putIfSet("why", eviction == null ? null : eviction.why())
                .json();
    }
}
