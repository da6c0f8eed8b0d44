package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION}: where a binding was before each drain that it has not come back from.
 *
 * @param departures the oldest first
 * @param returning whether a restore by an earlier release brought part of it back
 */
public record MovedFrom(List<Departure> departures, boolean returning) {
    public static final String ANNOTATION = "fedctl.io/moved-from";
    static final MovedFrom NOWHERE = new MovedFrom(List.of(), false);

    /**
     * A placement that was given up.
     *
     * @param left the clusters that it was drained from, and is still away from
     * @param unready the clusters where it did not run even then
     */
    public record Departure(Position home, Set<String> left, Set<String> unready, String run) {
        Departure without(Set<String> back) {
            return new Departure(
                    home,
                    left.stream().filter(cluster -> !back.contains(cluster)).collect(toSet()),
                    unready,
                    run);
        }

        private static Departure fromJson(JsonNode json) {
            return new Departure(
                    Position.fromJson(json),
                    Records.names(json.path("left")),
                    Records.names(json.path("unready")),
                    Json.text(json, "run"));
        }

        private ObjectNode toJson() {
            ObjectNode json = home.toJson().put("run", run).set("left", Records.names(left));
            return unready.isEmpty() ? json : json.set("unready", Records.names(unready));
        }
    }

    /** What a binding's annotation says; nothing if it has none, or one that is {@link Phase.Unreadable}. */
    public static MovedFrom of(Binding binding) {
        return fromJson(Records.read(binding, ANNOTATION));
    }

    static MovedFrom fromJson(JsonNode json) {
        return json.isObject()
                ? new MovedFrom(
                        all(json).map(Departure::fromJson).toList(),
                        json.path("returning").asBoolean())
                : NOWHERE;
    }

    static boolean isWhole(JsonNode json) {
        return all(json)
                .allMatch(each ->
                        each.path("clusters").isObject() && each.path("left").isArray());
    }

    /** The clusters that it was drained from, and that no restore has finished with. */
    public SortedSet<String> left() {
        return departures.stream().flatMap(each -> each.left().stream()).collect(toCollection(TreeSet::new));
    }

    public boolean hasLeft(Collection<String> clusters) {
        return !Collections.disjoint(left(), clusters);
    }

    /** With one more departure. Clusters that it has come back to by itself are forgotten. */
    MovedFrom and(Departure next) {
        if (returning && left().containsAll(next.left())) {
            return new MovedFrom(departures, false);
        }
        return new MovedFrom(
                Stream.concat(without(next.home().placement().clusters()).departures.stream(), Stream.of(next))
                        .toList(),
                false);
    }

    /** Once it is done with these clusters. An earlier departure stays for as long as a later one is open. */
    MovedFrom without(Set<String> clusters) {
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
                .without(departure.home().placement().clusters());
    }

    /** Missing if there is nothing to record. */
    JsonNode toJson() {
        if (departures.isEmpty()) {
            return MissingNode.getInstance();
        }
        ObjectNode json = Json.object()
                .put("version", Records.VERSION)
                .setAll(departures.get(0).toJson());
        if (departures.size() > 1) {
            json.set("later", Json.array(departures.subList(1, departures.size()), Departure::toJson));
        }
        return returning ? json.put("returning", true) : json;
    }

    private static Stream<JsonNode> all(JsonNode json) {
        return Stream.concat(Stream.of(json), json.path("later").valueStream());
    }
}
