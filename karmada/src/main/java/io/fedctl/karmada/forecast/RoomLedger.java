package io.fedctl.karmada.forecast;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Capacity;
import io.fedctl.karmada.model.MemberCluster;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sums what arrives on each cluster. Karmada judges every workload against the same free room, or ignores room. */
final class RoomLedger {
    /** The replicas that all make the same request. A large fleet has few of these. */
    private static final class Shape {
        final Map<String, BigDecimal> request;
        final Map<String, Long> arriving = new HashMap<>();
        final Map<String, Optional<Risk>> risks = new HashMap<>();

        Shape(Map<String, BigDecimal> request) {
            this.request = request;
        }
    }

    private final Map<String, MemberCluster> clusters;
    private final Map<JsonNode, Shape> shapes = new HashMap<>();
    private final Map<Workload.Id, Map.Entry<Shape, Set<String>>> workloads = new HashMap<>();
    private final Map<String, List<Room>> room = new HashMap<>();

    RoomLedger(Map<String, MemberCluster> clusters) {
        this.clusters = clusters;
    }

    /** Counts a workload's arrivals. All are to be counted before anything is asked. */
    void add(Binding binding, Placement arrivals) {
        Placement gaining = arrivals.where(cluster -> arrivals.on(cluster) > 0);
        if (!gaining.isEmpty()) {
            Shape shape = shapes.computeIfAbsent(binding.request(), request -> new Shape(perReplica(request)));
            gaining.forEach((cluster, replicas) -> shape.arriving.merge(cluster, (long) replicas, Long::sum));
            workloads.put(binding.id(), Map.entry(shape, gaining.clusters()));
        }
    }

    List<Room> room() {
        return destinations().flatMap(cluster -> roomOn(cluster).stream()).toList();
    }

    /** The destinations that do not report their resources. */
    List<String> unreported() {
        return destinations().filter(cluster -> capacityOf(cluster).isEmpty()).toList();
    }

    /** Any of the workloads that compete for too little room may be the one whose Pods stay Pending. */
    List<Risk> risks(Prediction prediction) {
        Map.Entry<Shape, Set<String>> arrival = workloads.get(prediction.workload());
        if (arrival == null) {
            return List.of();
        }
        Shape shape = arrival.getKey();
        Function<String, Optional<Risk>> judge =
                cluster -> shortage(cluster, shape.request).map(why -> new Risk(Risk.Type.NO_ROOM, cluster, why));
        List<Risk> risks = new ArrayList<>();
        arrival.getValue()
                .forEach(cluster -> shape.risks.computeIfAbsent(cluster, judge).ifPresent(risks::add));
        return risks;
    }

    private Stream<String> destinations() {
        return shapes.values().stream()
                .flatMap(shape -> shape.arriving.keySet().stream())
                .distinct()
                .sorted();
    }

    private SortedMap<String, BigDecimal> neededOn(String cluster) {
        SortedMap<String, BigDecimal> needed = new TreeMap<>();
        for (Shape shape : shapes.values()) {
            Long replicas = shape.arriving.get(cluster);
            if (replicas != null) {
                shape.request.forEach((resource, each) ->
                        needed.merge(resource, each.multiply(BigDecimal.valueOf(replicas)), BigDecimal::add));
            }
        }
        return needed;
    }

    private Optional<String> shortage(String cluster, Map<String, BigDecimal> request) {
        String lacking = roomOn(cluster).stream()
                .filter(each -> each.isShort() && request.containsKey(each.resource()))
                .map(each -> Quantities.describe(each.resource(), each.needed()) + " arrive, and "
                        + Quantities.rounded(each.resource(), each.free()) + " are free")
                .collect(joining("; "));
        if (!lacking.isEmpty()) {
            return Optional.of(lacking);
        }
        return capacityOf(cluster)
                .filter(capacity -> !capacity.someNodeMayFit(request))
                .map(capacity -> "no node grade has room for a replica of "
                        + request.entrySet().stream()
                                .filter(need -> !need.getKey().equals(Quantities.PODS))
                                .map(need -> Quantities.describe(need.getKey(), need.getValue()))
                                .collect(joining(" and ")));
    }

    private List<Room> roomOn(String cluster) {
        return room.computeIfAbsent(cluster, unused -> {
            List<Room> all = new ArrayList<>();
            capacityOf(cluster)
                    .ifPresent(capacity -> neededOn(cluster)
                            .forEach((resource, needed) -> all.add(new Room(
                                    cluster,
                                    resource,
                                    capacity.allocatable(resource),
                                    capacity.free(resource),
                                    needed))));
            return all;
        });
    }

    private Optional<Capacity> capacityOf(String cluster) {
        return Optional.ofNullable(clusters.get(cluster))
                .map(MemberCluster::capacity)
                .filter(Capacity::isKnown);
    }

    private static Map<String, BigDecimal> perReplica(JsonNode request) {
        Map<String, BigDecimal> amounts = new TreeMap<>(Map.of(Quantities.PODS, BigDecimal.ONE));
        request.properties().forEach(need -> amounts.put(need.getKey(), Quantities.parse(need.getValue())));
        amounts.values().removeIf(amount -> amount.signum() <= 0);
        return amounts;
    }
}
