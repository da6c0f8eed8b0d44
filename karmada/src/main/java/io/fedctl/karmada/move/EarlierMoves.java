package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.PlacementRules;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Moves that were begun without a record of today's version. Each had written its placement already. */
final class EarlierMoves {
    private EarlierMoves() {}

    static Move fromVersion1(JsonNode json, Binding binding) {
        Placement before = Placement.fromJson(json.path("before"));
        boolean homeward = json.path("homeward").asBoolean();
        return new Move(
                idOf(binding),
                homeward ? Move.Direction.RESTORE : Move.Direction.DRAIN,
                Records.names(json.path("clusters")),
                origin(binding, before, Json.text(json, "affinity")),
                MovedFrom.fromJson(Json.tryParse(Json.text(json, "ifTakenBack"))),
                MovedFrom.fromJson(Json.tryParse(Json.text(json, "ifReleased"))),
                leg(binding, before),
                new Move.Progress(
                        homeward ? Move.Stage.RETURNING : Move.Stage.LEAVING,
                        Optional.empty(),
                        before,
                        Json.stringMap(json.path("statuses")),
                        Map.of()),
                Move.ReleaseHook.NONE);
    }

    /** The move of a workload whose annotation someone has removed; empty unless fedctl holds a copy of it. */
    static Optional<Move> fromHolds(Binding binding) {
        Placement held = Copies.held(binding);
        if (held.isEmpty() || binding.servesOthers()) {
            return Optional.empty();
        }
        Position origin = origin(binding, Copies.of(binding), binding.currentTerm());
        MovedFrom record = MovedFrom.of(binding);
        boolean recorded = record.left().containsAll(held.clusters());
        return Optional.of(new Move(
                idOf(binding),
                Move.Direction.DRAIN,
                new TreeSet<>(held.clusters()),
                origin,
                record.without(held.clusters()),
                recorded ? record : record.and(new MovedFrom.Departure(origin, held.clusters(), Set.of(), "")),
                leg(binding, held),
                new Move.Progress(Move.Stage.LEAVING, Optional.empty(), held, Map.of(), Map.of()),
                Move.ReleaseHook.NONE));
    }

    /** The replica count at the time was not recorded, but a placement that does not add up is known to be out of date. */
    private static Position origin(Binding binding, Placement before, String affinity) {
        boolean addsUp = PlacementRules.divides(binding.rules())
                ? before.total() == binding.replicas()
                : before.clusters().stream().allMatch(cluster -> before.on(cluster) == binding.replicas());
        return addsUp ? Position.of(binding, before, affinity) : new Position(before, affinity, 0, "");
    }

    private static Move.Leg leg(Binding binding, Placement before) {
        Goal goal = new Goal(Position.of(binding, binding.placed(), binding.currentTerm()), Goal.Route.SCHEDULED);
        return new Move.Leg(false, goal, Baseline.assumed(before), "", Optional.empty());
    }

    private static String idOf(Binding binding) {
        return "g" + binding.resource().text("metadata", "generation");
    }
}
