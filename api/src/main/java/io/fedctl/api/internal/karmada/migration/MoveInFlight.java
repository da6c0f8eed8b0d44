package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.text.Json;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION}: all that anyone needs to finish a move, or to take it back.
 *
 * @param homeward whether it fills its clusters, rather than empties them
 * @param clusters those that it is about
 * @param before the placement to go back to, under {@code affinity}
 * @param statuses a fingerprint of each copy's status at the start, to tell a newer status from it
 * @param ifReleased the text that {@link MovedFrom} is to have then; likewise {@code ifTakenBack}
 */
public record MoveInFlight(
        boolean homeward,
        Set<String> clusters,
        Map<String, Integer> before,
        String affinity,
        Map<String, String> statuses,
        String ifReleased,
        String ifTakenBack) {
    public static final String ANNOTATION = "fedctl.io/moving";
    private static final int VERSION = 1;

    static MoveInFlight starting(Binding binding, boolean homeward, Set<String> clusters, MovedFrom ifReleased) {
        return new MoveInFlight(
                homeward,
                clusters,
                binding.assigned(),
                binding.currentTerm(),
                Stream.concat(binding.assigned().keySet().stream(), binding.fading().stream())
                        .distinct()
                        .collect(toMap(
                                cluster -> cluster,
                                cluster -> binding.statusOn(cluster).fingerprint())),
                ifReleased.text(),
                binding.annotation(MovedFrom.ANNOTATION));
    }

    /** A binding's move. If its annotation was lost, its held tasks still say enough. */
    public static Optional<MoveInFlight> of(Binding binding) {
        String text = binding.annotation(ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        if (json.path("version").asInt() == VERSION) {
            return Optional.of(new MoveInFlight(
                    json.path("homeward").asBoolean(),
                    Set.copyOf(Json.strings(json.path("clusters"))),
                    Placements.fromJson(json.path("before")),
                    Json.text(json, "affinity"),
                    Json.stringMap(json.path("statuses")),
                    Json.text(json, "ifReleased"),
                    Json.text(json, "ifTakenBack")));
        }
        Map<String, Integer> held = binding.tasks().stream()
                .filter(task -> task.isFedctls() && task.isHeld() && task.keepsCopy())
                .collect(toMap(EvictionTask::cluster, EvictionTask::replicas, Math::max));
        if (held.isEmpty() || Holds.outlastTheMoveOf(binding)) {
            return Optional.empty();
        }
        Map<String, Integer> before = new HashMap<>(binding.assigned());
        before.putAll(held);
        String movedFrom = binding.annotation(MovedFrom.ANNOTATION);
        return Optional.of(
                new MoveInFlight(false, held.keySet(), before, binding.currentTerm(), Map.of(), movedFrom, movedFrom));
    }

    /** Whether this many replicas on a cluster are a new copy there, or a larger one. */
    public boolean gains(String cluster, int replicas) {
        return replicas > before.getOrDefault(cluster, -1);
    }

    /** Whether a cluster reports just what it did before the move. */
    public boolean hasOldStatus(Binding binding, String cluster) {
        return binding.statusOn(cluster).fingerprint().equals(statuses.get(cluster));
    }

    boolean isAbout(Set<String> names) {
        return !Collections.disjoint(clusters, names);
    }

    /** Whether a binding that no longer has this move was taken back, rather than released. */
    public boolean wasTakenBack(Binding binding) {
        return homeward
                ? binding.assigned().equals(before)
                        && !binding.annotation(MovedFrom.ANNOTATION).equals(ifReleased)
                : !Collections.disjoint(binding.assigned().keySet(), clusters);
    }

    String text() {
        ObjectNode json =
                Json.object().put("version", VERSION).put("homeward", homeward).put("affinity", affinity);
        json.set("clusters", Json.array(new TreeSet<>(clusters), TextNode::valueOf));
        json.set("before", Placements.toJson(before));
        new TreeMap<>(statuses).forEach(json.putObject("statuses")::put);
        return Json.compact(json.put("ifReleased", ifReleased).put("ifTakenBack", ifTakenBack));
    }
}
