package io.fedctl.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Json;
import io.fedctl.cli.output.Table.Cell;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One workload on one cluster or node.
 *
 * @param leaving whether it has been evicted from there and has not left yet
 * @param eviction when the taints there will evict it; null for never
 */
public record WorkloadRow(
        Ref place,
        Workload.Id workload,
        int replicas,
        boolean leaving,
        @Nullable Eviction eviction) {
    /** The rows of the workloads that are on these objects, in the objects' order. */
    public static List<WorkloadRow> of(
            ResourceType type, List<Resource> objects, List<Workload> workloads, Instant now) {
        Map<String, List<Workload>> byPlace = new HashMap<>();
        for (Workload workload : workloads) {
            Stream.concat(workload.placement().keySet().stream(), workload.leaving().stream())
                    .distinct()
                    .forEach(name -> byPlace.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(workload));
        }
        List<WorkloadRow> rows = new ArrayList<>();
        for (Resource object : objects) {
            Ref place = Ref.of(type, object);
            List<Taint> taints = object.taints();
            for (Workload workload : byPlace.getOrDefault(object.name(), List.of())) {
                Integer replicas = workload.placement().get(object.name());
                Eviction eviction =
                        replicas == null ? null : workload.eviction(taints, now).orElse(null);
                rows.add(new WorkloadRow(
                        place, workload.id(), replicas == null ? 0 : replicas, replicas == null, eviction));
            }
        }
        return rows;
    }

    static List<String> headings(List<WorkloadRow> rows) {
        return List.of(
                Listings.nameHeading(rows.stream().map(WorkloadRow::place)),
                "NAMESPACE",
                "KIND",
                "WORKLOAD",
                "REPLICAS",
                "EVICTION");
    }

    List<Cell> cells(Instant now) {
        String pending = leaving ? "evicting: the old copy runs until its eviction task ends" : "";
        if (eviction != null) {
            pending = (eviction.isDue(now) ? "due" : "in " + Durations.format(Duration.between(now, eviction.at())))
                    + ": " + eviction.why();
        }
        return List.of(
                Cell.of(place.name()),
                Cell.of(workload.namespace()),
                Cell.of(workload.kind()),
                Cell.of(workload.name()),
                Cell.of(Integer.toString(replicas)),
                new Cell(pending, pending.isEmpty() ? Colour.PLAIN : Colour.YELLOW));
    }

    JsonNode toJson() {
        ObjectNode json = Json.object()
                .put("on", place.name())
                .put("binding", workload.binding())
                .put("namespace", workload.namespace())
                .put("kind", workload.kind())
                .put("name", workload.name())
                .put("replicas", replicas)
                .put("leaving", leaving);
        return eviction == null
                ? json
                : json.put(
                                "evictsAt",
                                eviction.at().truncatedTo(ChronoUnit.SECONDS).toString())
                        .put("why", eviction.why());
    }
}
