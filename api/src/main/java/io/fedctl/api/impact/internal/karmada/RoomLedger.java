package io.fedctl.api.impact.internal.karmada;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.impact.internal.common.Quantities;
import io.fedctl.api.impact.internal.karmada.objects.Binding;
import io.fedctl.api.impact.internal.karmada.objects.Capacity;
import io.fedctl.api.impact.internal.karmada.objects.MemberCluster;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sums what arrives on each cluster. Karmada judges every workload against the same free room, or ignores room. */
final class RoomLedger {
    private final Map<String, MemberCluster> clusters;
    private final SortedMap<String, SortedMap<String, BigDecimal>> needed = new TreeMap<>();
    private final Map<Workload.Id, Map<String, BigDecimal>> requests = new HashMap<>();
    private final Map<JsonNode, Map<String, BigDecimal>> parsed = new HashMap<>();
    private final Map<String, List<Room>> room = new HashMap<>();

    RoomLedger(Map<String, MemberCluster> clusters) {
        this.clusters = clusters;
    }

    /** Counts a workload's arrivals. All are to be counted before anything is asked. */
    void add(Binding binding, Prediction prediction) {
        Predictions.arrivals(prediction).forEach((cluster, replicas) -> {
            if (replicas > 0) {
                Map<String, BigDecimal> request = parsed.computeIfAbsent(binding.request(), RoomLedger::perReplica);
                requests.put(prediction.workload(), request);
                request.forEach((resource, each) -> needed.computeIfAbsent(cluster, unused -> new TreeMap<>())
                        .merge(resource, each.multiply(BigDecimal.valueOf(replicas)), BigDecimal::add));
            }
        });
    }

    List<Room> room() {
        return needed.keySet().stream()
                .flatMap(cluster -> roomOn(cluster).stream())
                .toList();
    }

    /** The destinations that do not report their resources. */
    List<String> unreported() {
        return needed.keySet().stream()
                .filter(cluster -> capacityOf(cluster).isEmpty())
                .toList();
    }

    /** Any of the workloads that compete for too little room may be the one whose Pods stay Pending. */
    List<Risk> risks(Prediction prediction) {
        Map<String, BigDecimal> request = requests.get(prediction.workload());
        List<Risk> risks = new ArrayList<>();
        if (request != null) {
            Predictions.arrivals(prediction)
                    .forEach((cluster, replicas) -> shortage(cluster, request)
                            .filter(why -> replicas > 0)
                            .ifPresent(why -> risks.add(new Risk(Risk.Type.NO_ROOM, cluster, why))));
        }
        return risks;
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
        return room.computeIfAbsent(
                cluster,
                unused -> capacityOf(cluster).stream()
                        .flatMap(capacity -> needed.getOrDefault(cluster, new TreeMap<>()).entrySet().stream()
                                .map(need -> new Room(
                                        cluster,
                                        need.getKey(),
                                        capacity.allocatable(need.getKey()),
                                        capacity.free(need.getKey()),
                                        need.getValue())))
                        .toList());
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
