package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION} on a Cluster: where workloads were before a roll had Karmada evict them from it. Karmada
 * keeps no such record, and never brings back the replicas that it has divided among other clusters.
 */
public final class EvictedPlacements {
    public static final String ANNOTATION = "fedctl.io/evicted";

    private static final int VERSION = 1;

    private EvictedPlacements() {}

    /** By binding key, those of the clusters that their roll has not brought back. */
    public static Map<String, Position> of(Stream<Resource> clusters) {
        return clusters.flatMap(cluster -> inForce(cluster).stream())
                .flatMap(json -> json.path("bindings").propertyStream())
                .collect(
                        toMap(Map.Entry::getKey, each -> Position.fromJson(each.getValue()), (first, second) -> first));
    }

    public static boolean isOn(Resource cluster) {
        return inForce(cluster).isPresent();
    }

    /** By binding key, where the workloads are that a drain is about to evict. What only follows others comes back with them. */
    public static Map<String, Position> ahead(Impact impact, FleetState state) {
        return evicted(impact)
                .flatMap(each -> state.binding(Binding.key(each.workload())).stream())
                .filter(binding -> !binding.onlyFollows())
                .collect(toMap(Binding::key, binding -> Position.of(binding, state)));
    }

    /** The clusters that a release which kept these only in its history has evicted from, and that a restore has yet to refill. */
    public static List<String> unnoted(Roll roll) {
        return roll.where(phase -> phase.isUnderWay() && phase != RollPhase.SOAKING).stream()
                .filter(name -> !isOn(roll.cluster(name))
                        && (roll.phase(name) != RollPhase.DRAINING
                                || Cluster.DRAIN.isAmong(roll.cluster(name).taints())))
                .toList();
    }

    /** As {@link #ahead} for a drain that is past, of which only the prediction is left. */
    public static Map<String, Position> asPredicted(Impact impact) {
        return evicted(impact)
                .collect(toMap(
                        each -> Binding.key(each.workload()),
                        each -> Position.bare(each.before()),
                        (first, second) -> first));
    }

    /** Notes those that are on a cluster. A drain that is taken up again changes none that is noted. */
    public static Resource noting(Map<String, Position> positions, String reason, Resource cluster) {
        ObjectNode json = inForce(cluster)
                .orElseGet(() -> Json.object().put("version", VERSION).put("reason", reason));
        ObjectNode bindings = json.withObjectProperty("bindings");
        new TreeMap<>(positions).forEach((key, position) -> {
            if (position.placement().has(cluster.name())) {
                bindings.putIfAbsent(key, position.toJson());
            }
        });
        return cluster.withAnnotation(ANNOTATION, Json.compact(json));
    }

    private static Stream<Prediction> evicted(Impact impact) {
        return impact.predictions().stream().filter(Prediction::isEvicted);
    }

    static Resource removedFrom(Resource cluster) {
        return cluster.annotations().containsKey(ANNOTATION) ? cluster.withAnnotation(ANNOTATION, null) : cluster;
    }

    /** The cluster without a record that a restore by hand has made stale. */
    static Resource keptIfInForce(Resource cluster) {
        return isOn(cluster) ? cluster : removedFrom(cluster);
    }

    private static Optional<ObjectNode> inForce(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        if (text.isEmpty()
                || !(Json.tryParse(text) instanceof ObjectNode json)
                || json.path("version").asInt() != VERSION
                || !json.path("bindings").isObject()) {
            return Optional.empty();
        }
        Stream<String> rolls = Stream.concat(
                Cordons.rollThatClosed(cluster).stream(),
                RollRecord.of(cluster).filter(record -> record.phase().isUnderWay()).map(RollRecord::reason).stream());
        return rolls.anyMatch(Json.text(json, "reason")::equals) ? Optional.of(json.deepCopy()) : Optional.empty();
    }
}
