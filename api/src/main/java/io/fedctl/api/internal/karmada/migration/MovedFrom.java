package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION}: where a binding was before each drain that it has not come back from.
 *
 * @param departures the oldest first
 * @param returning whether a restore has brought part of it back
 */
public record MovedFrom(List<Departure> departures, boolean returning) {
    public static final String ANNOTATION = "fedctl.io/moved-from";
    static final MovedFrom NOWHERE = new MovedFrom(List.of(), false);
    private static final int VERSION = 1;

    /**
     * A placement that was given up.
     *
     * @param left the clusters that it was drained from, and is still away from
     * @param policy a digest of the placement rules then; empty if they are not known
     */
    public record Departure(
            Map<String, Integer> clusters, String affinity, Set<String> left, int replicas, String policy, String run) {
        static Departure of(Binding binding, Set<String> left, String run) {
            return new Departure(
                    binding.assigned(), binding.currentTerm(), left, binding.replicas(), digest(binding), run);
        }

        /** Whether the binding still has the rules and the replica count that led to this placement. */
        boolean stillFits(Binding binding) {
            return replicas == binding.replicas() && policy.equals(digest(binding));
        }

        Departure without(Set<String> back) {
            return new Departure(
                    clusters,
                    affinity,
                    left.stream().filter(cluster -> !back.contains(cluster)).collect(toSet()),
                    replicas,
                    policy,
                    run);
        }

        private static String digest(Binding binding) {
            return UUID.nameUUIDFromBytes(Json.bytes(binding.rules())).toString();
        }

        private static Departure fromJson(JsonNode json) {
            return new Departure(
                    Placements.fromJson(json.path("clusters")),
                    Json.text(json, "affinity"),
                    Set.copyOf(Json.strings(json.path("left"))),
                    json.path("replicas").asInt(),
                    Json.text(json, "policy"),
                    Json.text(json, "run"));
        }

        private ObjectNode toJson() {
            ObjectNode json = Json.object()
                    .put("run", run)
                    .put("affinity", affinity)
                    .put("replicas", replicas)
                    .put("policy", policy);
            json.set("clusters", Placements.toJson(clusters));
            return json.set("left", Json.array(new TreeSet<>(left), TextNode::valueOf));
        }
    }

    /** What a binding's annotation says; nothing if it has none, or one that this release cannot read. */
    public static MovedFrom of(Binding binding) {
        String text = binding.annotation(ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        return json.path("version").asInt() != VERSION
                ? NOWHERE
                : new MovedFrom(
                        Stream.concat(Stream.of(json), json.path("later").valueStream())
                                .map(Departure::fromJson)
                                .toList(),
                        json.path("returning").asBoolean());
    }

    /** The clusters that it was drained from, and that no restore has finished with. */
    public SortedSet<String> left() {
        return departures.stream().flatMap(each -> each.left().stream()).collect(toCollection(TreeSet::new));
    }

    /** With one more departure. Clusters that it has come back to by itself are forgotten. */
    MovedFrom and(Departure next) {
        if (returning && left().containsAll(next.left())) {
            return new MovedFrom(departures, false);
        }
        return new MovedFrom(
                Stream.concat(back(next.clusters().keySet()).departures.stream(), Stream.of(next))
                        .toList(),
                false);
    }

    /** Once it is on these clusters again. An earlier departure stays for as long as a later one is open. */
    MovedFrom back(Set<String> clusters) {
        List<Departure> rest =
                departures.stream().map(each -> each.without(clusters)).collect(toCollection(ArrayList::new));
        while (!rest.isEmpty() && rest.get(rest.size() - 1).left().isEmpty()) {
            rest.remove(rest.size() - 1);
        }
        return new MovedFrom(rest, false);
    }

    /** Once it is exactly as it was before a departure, which settles the later ones too. */
    MovedFrom before(Departure departure) {
        return new MovedFrom(departures.subList(0, departures.indexOf(departure)), false)
                .back(departure.clusters().keySet());
    }

    /** The annotation's text; empty for none. */
    String text() {
        if (departures.isEmpty()) {
            return "";
        }
        ObjectNode json =
                Json.object().put("version", VERSION).setAll(departures.get(0).toJson());
        if (departures.size() > 1) {
            json.set("later", Json.array(departures.subList(1, departures.size()), Departure::toJson));
        }
        return Json.compact(returning ? json.put("returning", true) : json);
    }

    /** Whether a binding has an annotation from a later fedctl, which is never rewritten. */
    static boolean isFromLaterRelease(Binding binding) {
        return Stream.of(ANNOTATION, MoveInFlight.ANNOTATION)
                .map(binding::annotation)
                .anyMatch(text ->
                        !text.isEmpty() && Json.tryParse(text).path("version").asInt() > VERSION);
    }
}
